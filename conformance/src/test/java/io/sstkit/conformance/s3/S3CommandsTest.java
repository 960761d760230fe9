package io.sstkit.conformance.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.s3.Relay.Fate;
import io.sstkit.conformance.support.Folders;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands on S3Proxy: as source, as input and as output. */
class S3CommandsTest {
    private static final String TABLE = "CREATE TABLE in_s3.t (k int PRIMARY KEY, v text)";

    private final S3Server server = S3Server.shared();
    private final Relay relay = server.relay();
    private final String bucket = server.newBucket();
    private final String table = bucket + "/out/in_s3/t";

    @TempDir private Path work;
    private Path schema;

    @BeforeEach
    void writeSchema() throws IOException {
        schema = Files.writeString(work.resolve("t.cql"), TABLE);
    }

    @AfterEach
    void mendTheNetwork() {
        relay.reset();
    }

    private Cli.Result load(String rows, Object out) {
        return Cli.runWithInput(
                ("k,v\n" + rows).getBytes(UTF_8), "load", "-", "--schema", schema, "--out", out);
    }

    /** Loads locally, which is quicker, and uploads the result. */
    private Path put(String rows) {
        load(rows, work.resolve("local")).expect(0);
        server.upload(work.resolve("local"), bucket + "/out");
        relay.reset();
        return work.resolve("local/in_s3/t");
    }

    private static String randomRows(int count) {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder();
        byte[] value = new byte[200];
        for (int k = 0; k < count; k++) {
            random.nextBytes(value);
            rows.append(k).append(',').append(HexFormat.of().formatHex(value)).append('\n');
        }
        return rows.toString();
    }

    private static List<String> rows(Object source) {
        return Cli.succeed("query", source, "SELECT * FROM t", "--format", "csv").lines().stream()
                .skip(1)
                .sorted()
                .toList();
    }

    @Test
    void aDropFolderIsLoadedIntoABucketThatCassandraCanImport() {
        Folder drop = Locations.folder(bucket + "/drop");
        drop.writeAll("2026-01-01.csv", "k,v\n1,old\n2,kept\n".getBytes(UTF_8));
        drop.writeAll("2026-01-02.csv", "k,v\n1,new\n".getBytes(UTF_8));
        drop.writeAll("_SUCCESS", new byte[0]);
        Locations.folder(bucket).writeAll("t.cql", TABLE.getBytes(UTF_8));
        Object[] load = {
            "load", drop, "--schema", bucket + "/t.cql", "--out", bucket + "/out", "--skip-loaded"
        };
        assertThat(Cli.succeed(load).out()).contains(table).doesNotContain("s3:/b");

        drop.writeAll("2026-01-03.csv", "k,v\n3,late\n".getBytes(UTF_8));
        relay.reset();
        Cli.succeed(load);
        assertThat(relay.requests()).noneMatch(request -> request.contains("/drop/2026-01-01"));
        Cli.succeed("compact", table);
        assertThat(rows(table)).containsExactly("1,new", "2,kept", "3,late");
        assertThat(Folders.dataFiles(server.directoryOf(table))).hasSize(1);

        CassandraNode node = CassandraNode.shared();
        node.createKeyspace("in_s3");
        node.execute(TABLE);
        node.table("in_s3", "t").importFrom(server.directoryOf(table));
        assertThat(node.select("SELECT v FROM in_s3.t"))
                .containsExactlyInAnyOrder("[\"new\"]", "[\"kept\"]", "[\"late\"]");
    }

    @Test
    void aKeyFetchesKilobytesAndAScanEachByteAboutOnceAndNeitherWrites() {
        Path local = put(randomRows(30_000));
        Cli.succeed("get", table, "77");
        assertThat(relay.bytesSent()).isLessThan(150_000);
        assertThat(relay.requests()).hasSizeLessThan(45).allMatch(S3CommandsTest::onlyReads);

        relay.reset();
        assertThat(rows(table).equals(rows(local))).isTrue();
        assertThat(relay.bytesSent()).isLessThan(Folders.size(local) * 5 / 4);
        assertThat(relay.requests()).hasSizeLessThan(150).allMatch(S3CommandsTest::onlyReads);
    }

    @Test
    void aWholeBucketIsASourceAndAnOutputAndAPrefixMayHaveAnEqualsSign() {
        put("1,one\n");
        String other = server.newBucket();
        assertThat(Cli.succeed("restore", bucket + "/out", "--out", other).out())
                .contains("first copy folders such as " + other + "/in_s3/t");
        Cli.succeed("survey", other);
        Cli.succeed("restore", other, "--out", bucket + "/day=1");
        assertThat(rows(bucket + "/day=1")).containsExactly("1,one");
        assertThat(rows("node=" + bucket + "/day=1")).containsExactly("1,one");
    }

    private static boolean onlyReads(String request) {
        return request.startsWith("GET ") || request.startsWith("HEAD ");
    }

    @Test
    void aPolicyForOnePrefixIsEnough() {
        put("1,a\n");
        relay.decide(
                request ->
                        request.matches(".*(/out/|prefix=out%2F).*") ? Fate.PASSES : Fate.DENIED);
        Cli.succeed("convert", table, "--out", bucket + "/out/copy", "--sstable-version", "ea");
        assertThat(rows(bucket + "/out/copy/in_s3/t")).containsExactly("1,a");
    }

    @Test
    void aSecondWriterIsToldWhoHoldsTheTable() {
        try (WriterSession first =
                WriterSession.open(Locations.folder(table), WriterOptions.of("the first"))) {
            assertThat(load("1,a\n", bucket + "/out").expect(1).err())
                    .contains("the first", first.folder().location());
        }
    }

    @Test
    void aWriterCutOffBeforeItsDataFileHasPublishedNothing() {
        put("1,old\n");
        AtomicBoolean gone = new AtomicBoolean();
        relay.decide(
                request -> {
                    gone.compareAndSet(false, request.matches("PUT .*/t/nb-2-big-Data.db"));
                    return gone.get() ? Fate.DENIED : Fate.PASSES;
                });
        load("1,new\n", bucket + "/out").expect(1);
        relay.reset();
        assertThat(server.directoryOf(table).resolve("nb-2-big-Statistics.db")).exists();
        assertThat(rows(table)).containsExactly("1,old");
    }

    /** As if the writer were killed at each of its changes in turn. */
    @Test
    @EnabledIfSystemProperty(named = "conformance.long", matches = "true")
    void aWriterCutOffAnywhereLeavesTheStateBeforeOrAfter() throws IOException {
        load("1,old\n", work.resolve("before")).expect(0);
        for (int allowed = 0, status = 1; status != 0; allowed++) {
            String out = server.newBucket();
            Folders.copy(work.resolve("before"), server.directoryOf(out + "/out"));
            AtomicInteger left = new AtomicInteger(allowed);
            relay.decide(
                    request ->
                            (onlyReads(request) ? left.get() : left.decrementAndGet()) < 0
                                    ? Fate.DENIED
                                    : Fate.PASSES);
            status = load("1,new\n2,new\n", out + "/out").status();
            relay.reset();
            List<String> seen = rows(out + "/out/in_s3/t");
            assertThat(seen)
                    .as("after %s changes", allowed)
                    .isIn(List.of("1,new", "2,new"), status == 0 ? List.of() : List.of("1,old"));

            // In place of waiting for the leases to run out.
            Folder own = Locations.folder(out + "/out/in_s3/t/.sstkit");
            own.list().fileNames().stream()
                    .filter(name -> name.startsWith("lease."))
                    .forEach(own::delete);
            load("3,next\n", out + "/out").expect(0);
            assertThat(rows(out + "/out/in_s3/t")).containsAll(seen).hasSize(seen.size() + 1);
        }
    }

    @Test
    void aRefusedExportOrRestoreLeavesNoObject() {
        Path local = put("1,a\n");
        String file = bucket + "/new/t.parquet";
        relay.decide(
                request ->
                        request.matches("PUT .*(parquet|Data.db).*")
                                ? Relay.Fate.DENIED
                                : Relay.Fate.PASSES);

        assertThat(Cli.run("query", local, "SELECT * FROM t", "--output", file).expect(1).err())
                .contains("S3 refused");
        assertThat(Cli.run("restore", local, "--out", bucket + "/new").expect(1).err())
                .contains("S3 refused");
        assertThat(server.directoryOf(bucket))
                .satisfies(
                        all -> {
                            try (Stream<Path> found = Files.walk(all)) {
                                assertThat(found.filter(Files::isRegularFile))
                                        .noneMatch(it -> it.startsWith(all.resolve("new")));
                            }
                        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"PUT .*writer.lock", "PUT .*lease\\..*", "PUT .*Data.db.*"})
    void anInterruptLeavesNoLeaseToKeepTheNextRunOut(String at) throws IOException {
        load("1,a\n", work.resolve("local")).expect(0);
        Thread command = Thread.currentThread();
        AtomicBoolean due = new AtomicBoolean(true);
        relay.decide(
                request -> {
                    if (request.matches(at) && due.getAndSet(false)) {
                        command.interrupt();
                    }
                    return Relay.Fate.PASSES;
                });

        Cli.Result stopped = Cli.run("restore", work.resolve("local"), "--out", bucket + "/out");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(stopped.expect(1).err()).contains("interrupted");
        try (Stream<Path> all = Files.walk(server.directoryOf(bucket))) {
            assertThat(all.filter(Files::isRegularFile)).isEmpty();
        }
    }

    @Test
    void aMissingOrShortObjectIsNamed() {
        put(randomRows(100));
        Folder folder = Locations.folder(table);
        folder.delete("nb-1-big-Data.db");
        Cli.Result missing = Cli.run("query", table, "SELECT * FROM t").expect(1);
        folder.writeAll("nb-1-big-Data.db", new byte[100]);
        Cli.Result cut = Cli.run("query", table, "SELECT * FROM t").expect(1);
        for (Cli.Result result : List.of(missing, cut)) {
            assertThat(result.err()).contains(table + "/nb-1-big-Data.db");
            assertThat(result.out()).isEmpty();
        }
    }

    @Test
    void aRefusalIsNotTakenForDamage() {
        put(randomRows(1000));
        relay.decide(request -> request.endsWith("Data.db") ? Fate.DENIED : Fate.PASSES);
        assertThat(Cli.run("verify", table).expect(1).err())
                .contains("AccessDenied", "nb-1-big-Data.db");
    }

    @ParameterizedTest
    @CsvSource({
        "s3://no-such-bucket/t, 1, 's3://no-such-bucket/t: there is no such bucket'",
        "s3://key:hush@bucket/t, 2, is not the name of a bucket",
        "s3://bucket/a/../t, 2, does not lead to another folder",
        "https://key:hush@localhost/t, 2, Give a local path or s3://bucket/prefix"
    })
    void aWrongLocationIsExplained(String location, int status, String message) {
        assertThat(Cli.run("describe", location).expect(status).err())
                .contains(message)
                .doesNotContain("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "AWS_SECRET_ACCESS_KEY, hush, S3 refused the credentials (403 SignatureDoesNotMatch)",
        "AWS_SECRET_ACCESS_KEY, '', no AWS credentials were found"
    })
    void credentialsComeFromTheEnvironmentAndAreNeverShown(
            String variable, String value, String message) throws Exception {
        ProcessBuilder command =
                Cli.process("describe", table, "--debug").redirectErrorStream(true);
        Map<String, String> environment = command.environment();
        environment.keySet().removeIf(name -> name.startsWith("AWS_"));
        environment.putAll(server.environment());
        environment.put("AWS_SHARED_CREDENTIALS_FILE", work.resolve("none").toString());
        environment.put("AWS_CONFIG_FILE", work.resolve("none").toString());
        environment.put(variable, value);
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(output).contains(message, table).doesNotContain("hush", S3Server.ACCESS_KEY);
    }

    @Test
    void aLocalCommandLoadsNoneOfTheSdk() throws Exception {
        load("1,a\n", work).expect(0);
        ProcessBuilder command = Cli.process("get", work.resolve("in_s3/t"), "1");
        command.command().add(1, "-verbose:class");
        String loaded = new String(command.start().getInputStream().readAllBytes(), UTF_8);
        assertThat(loaded)
                .contains("io.sstkit.storage.LocalFolder")
                .doesNotContain("software.amazon", "io.sstkit.s3");
    }
}
