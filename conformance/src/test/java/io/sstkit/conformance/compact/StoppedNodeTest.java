package io.sstkit.conformance.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sstkit.compactor.CompactionOptions;
import io.sstkit.conformance.cassandra.CassandraJvm;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeConfig;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Ports;
import io.sstkit.core.schema.CassandraRelease;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.table.node.NodeSchemas;
import io.sstkit.tools.Cli;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compacts the directories of a real node while it is stopped, and starts it again. */
class StoppedNodeTest {
    /** The log, eight new files, the commit, three times eight old files, and the log again. */
    private static final int STEPS_OF_A_SWAP = 35;

    private static final int COMMIT_STEP = 10;

    @TempDir static Path home;
    private static CassandraNode node;
    private static int jmxPort;

    @BeforeAll
    static void start() {
        jmxPort = Ports.free();
        node =
                CassandraNode.start(
                        NodeConfig.stock()
                                .withJvmOption("-Dcassandra.jmx.local.port=" + jmxPort)
                                .with("dynamic_data_masking_enabled", "true")
                                .with("materialized_views_enabled", "true"),
                        home);
        node.createKeyspace("shop");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    /** Three SSTables: key 1, its deletion long past grace, and key 2. */
    private static NodeTable tableWithADeletion(String name) {
        NodeTable table = node.table("shop", name);
        for (String statement :
                List.of(
                        "INSERT INTO shop.%s (k, v) VALUES (1, 'a') USING TIMESTAMP 1",
                        "DELETE FROM shop.%s USING TIMESTAMP 2 WHERE k = 1",
                        "INSERT INTO shop.%s (k, v) VALUES (2, 'b') USING TIMESTAMP 0")) {
            node.at(
                    Instant.parse("2020-01-01T00:00:00Z"),
                    () -> node.select(statement.formatted(name)));
            table.flush();
        }
        return table;
    }

    private static String definitionOf(String name) {
        return "CREATE TABLE shop." + name + " (k int PRIMARY KEY, v text)";
    }

    @Test
    void aNodeStartedOnAHalfFinishedSwapSeesTheStateBeforeOrAfter() {
        List<Integer> steps =
                Boolean.getBoolean("conformance.long")
                        ? IntStream.range(1, STEPS_OF_A_SWAP).boxed().toList()
                        : List.of(4, COMMIT_STEP - 1, COMMIT_STEP, 14, 24);
        Map<Integer, Path> directories = new TreeMap<>();
        for (int step : steps) {
            node.execute(definitionOf("t" + step));
            directories.put(step, tableWithADeletion("t" + step).directory());
        }
        node.drain();
        node.kill();

        directories.forEach(StoppedNodeTest::compactUntil);
        node.restart();

        for (int step : steps) {
            assertThat(node.select("SELECT k FROM shop.t" + step)).containsExactly("[2]");
            assertThat(node.table("shop", "t" + step).dataFiles())
                    .as("after step %d", step)
                    .hasSize(step < COMMIT_STEP ? 3 : 1);
        }
    }

    private static void compactUntil(int step, Path directory) {
        CompactionOptions options =
                new CompactionOptions().nodeStopped(true).wholeTable(true).graceSeconds(0);
        catchThrowable(
                () ->
                        options.toJob(
                                        CopyLocation.of(
                                                new DyingFolder(LocalFolder.of(directory), step)),
                                        null)
                                .run());
        assertThat(directory).as("after step %d", step).isDirectoryContaining("glob:**.log");
    }

    @Test
    void aRunningNodeIsSeenThoughTheUserSaysThatItIsStopped(@TempDir Path elsewhere)
            throws Exception {
        node.execute(definitionOf("busy"), definitionOf("empty"), definitionOf("moved"));
        Path busy = tableWithADeletion("busy").directory();
        Path moved = node.table("shop", "moved").directory();
        Path target = Files.move(moved, elsewhere.resolve("fast-disk"));
        Files.createSymbolicLink(moved, target);
        Path link = Files.createSymbolicLink(elsewhere.resolve("link"), busy);
        WriterOptions stopped = WriterOptions.of("test").withNodeStopped(true);

        for (Path path :
                List.of(busy, link, node.table("shop", "empty").directory(), moved, target)) {
            assertThat(catchThrowable(() -> WriterSession.open(LocalFolder.of(path), stopped)))
                    .as("%s", path)
                    .hasMessageContaining("seems to be running");
            assertThat(path.resolve(".sstkit")).doesNotExist();
        }
        assertThat(Cli.run("compact", busy, "--node-stopped").expect(2).err()).contains("running");
        node.execute("DROP TABLE shop.moved");
        Files.deleteIfExists(moved);

        node.drain();
        node.kill();
        try (WriterSession session = WriterSession.open(LocalFolder.of(busy), stopped);
                DirectorySnapshot before = session.snapshot();
                Staging staging = session.stage()) {
            node.restart();
            assertThat(catchThrowable(staging.change().remove(before.sstables())::commit))
                    .hasMessageContaining("seems to be running");
        }
        assertThat(node.select("SELECT k FROM shop.busy")).containsExactly("[2]");
    }

    @Test
    void itsOwnTablesGiveTheSchemaThatItDescribes() throws Exception {
        node.createKeyspace("Own");
        node.execute(
                """
                USE "Own";
                CREATE TYPE "Point" (x int, "Y" frozen<list<text>>);
                CREATE TABLE t (gone int PRIMARY KEY);
                DROP TABLE t;
                CREATE TABLE t (b text, a int, c int, d timeuuid, ssn text, old set<int> STATIC,
                  p "Point", "A m" map<text, int>, mail text MASKED WITH mask_inner(1, null, '#'),
                  pin blob MASKED WITH mask_replace(0xcafe), v vector<float, 2>,
                  PRIMARY KEY ((b, a), d, c)) WITH CLUSTERING ORDER BY (d DESC, c ASC)
                  AND gc_grace_seconds = 60 AND comment = 'it''s' AND bloom_filter_fp_chance = 0.0001;
                ALTER TABLE t DROP (ssn, old) USING TIMESTAMP 1700000000000000;
                ALTER TABLE t ADD ssn text;
                CREATE INDEX by_key ON t (KEYS("A m"));
                CREATE INDEX by_ssn ON t (ssn) USING 'sai' WITH OPTIONS = {'case_sensitive': 'false'};
                CREATE TABLE base (k int PRIMARY KEY, v int);
                CREATE MATERIALIZED VIEW by_v AS SELECT * FROM base
                  WHERE v IS NOT NULL AND k IS NOT NULL PRIMARY KEY (v, k);
                CREATE TABLE flat (k int PRIMARY KEY, v int) WITH COMPACT STORAGE;
                CREATE TABLE dense (k int, c int, PRIMARY KEY (k, c)) WITH COMPACT STORAGE"""
                        .split(";"));
        StringBuilder described = new StringBuilder();
        for (String row : node.select("DESCRIBE KEYSPACE \"Own\" WITH INTERNALS")) {
            described.append(new ObjectMapper().readTree(row).get(3).asText()).append('\n');
        }
        Path directory = node.table("Own", "t").directory();

        NodeSchemas schemas = NodeSchemas.above(LocalFolder.of(directory)).orElseThrow();
        List<String> names = schemas.tables("Own");
        TableSchema t = schemas.tableIn(LocalFolder.of(directory)).orElseThrow();
        Map<String, TableSchema> read = new TreeMap<>();
        names.forEach(name -> read.put(name, schemas.table("Own", name).orElseThrow()));
        schemas.tables("system").forEach(name -> schemas.table("system", name).orElseThrow());

        assertThat(schemas.keyspaces()).contains("Own", "shop");
        assertThat(names).containsExactly("base", "dense", "flat", "t", "by_v");
        assertThat(schemas.tableIn(LocalFolder.of(directory.resolveSibling("t-" + "0".repeat(32)))))
                .isEmpty();
        read.forEach(
                (name, ours) -> {
                    TableSchema theirs = SchemaParser.parse("d", described.toString(), null, name);
                    assertThat(ours.storedColumns()).isEqualTo(theirs.storedColumns());
                    assertThat(ours.indexes()).hasSameElementsAs(theirs.indexes());
                    assertThat(ours.replication()).isEqualTo(theirs.replication());
                });
        assertThat(t.options().gcGraceSeconds()).hasValue(60);

        String masks = "SELECT * FROM system_schema.column_masks WHERE keyspace_name = 'Own'";
        List<String> masksBefore = node.select(masks);
        node.execute("DROP TABLE \"Own\".t");
        node.execute(t.toCql(CassandraRelease.V3_0).replaceAll("AND id = .*", "").split(";\n"));
        assertThat(node.select(masks)).hasSize(2).isEqualTo(masksBefore);
    }

    @Test
    void droppedValuesStayDroppedWhereverTheNodesFilesAreRead(@TempDir Path elsewhere)
            throws Exception {
        node.execute(
                "CREATE TABLE shop.staff (k int PRIMARY KEY, ssn text, city text)",
                "CREATE INDEX by_city ON shop.staff (city)",
                "INSERT INTO shop.staff (k, ssn, city) VALUES (1, 'secret', 'Oslo') USING TIMESTAMP 5");
        NodeTable table = node.table("shop", "staff");
        table.flush();
        table.snapshot("before");
        node.execute("ALTER TABLE shop.staff DROP ssn", "ALTER TABLE shop.staff ADD ssn text");
        table.snapshot("after");
        Path directory = table.directory();
        Path backups = Files.createDirectories(directory.resolve("backups"));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*-big-*")) {
            for (Path file : files) {
                Files.copy(file, backups.resolve(file.getFileName()));
            }
        }
        Path after = directory.resolve("snapshots/after");
        Files.delete(after.resolve("schema.cql"));
        Path link = Files.createSymbolicLink(elsewhere.resolve("link"), directory);
        Path described =
                Files.writeString(
                        elsewhere.resolve("t.cql"),
                        "CREATE TABLE shop.staff (k int PRIMARY KEY, ssn text, city text)");
        String query = "SELECT k, ssn FROM staff";
        assertThat(node.select("SELECT k, ssn FROM shop.staff")).containsExactly("[1, null]");
        Cli.succeed("compact", directory, "--out", elsewhere.resolve("out"));

        for (Path path :
                List.of(
                        directory,
                        link,
                        backups,
                        after,
                        table.dataFiles().get(0),
                        elsewhere.resolve("out/shop/staff"))) {
            assertThat(Cli.succeed("query", path, query, "--format=csv").lines())
                    .as("%s", path)
                    .containsExactly("k,ssn", "1,");
            assertThat(
                            Cli.succeed("query", path, query, "--format=csv", "--schema", described)
                                    .lines())
                    .as("%s", path)
                    .containsExactly("k,ssn", "1,");
        }
        assertThat(Cli.succeed("dump", elsewhere.resolve("out/shop/staff")).out())
                .doesNotContain("secret");
        assertThat(Cli.succeed("query", directory.resolve("snapshots/before"), query).out())
                .contains("secret");

        // The node's snapshot lists its index too, whose files are sound but not ours to read.
        Cli.succeed("verify", after);
        for (String command : List.of("verify", "dump", "describe")) {
            Cli.Result declined = Cli.run(command, directory.resolve(".by_city")).expect(2);
            assertThat(declined.out() + declined.err())
                    .contains("legacy secondary index")
                    .doesNotContain("DAMAGED", "backup");
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(after, "*-big-*")) {
            for (Path file : files) {
                Files.delete(file);
            }
        }
        Cli.run("verify", after).expect(3);
        assertThat(Cli.run("query", after, query).expect(1).err())
                .contains("manifest.json lists it");
    }

    @Test
    void aLegacyIndexIsRebuiltAsARewriteAdvises() throws IOException {
        node.execute(definitionOf("mail"), "CREATE INDEX by_mail ON shop.mail (v)");
        node.execute(
                "INSERT INTO shop.mail (k, v) VALUES (1, 'a')",
                "INSERT INTO shop.mail (k, v) VALUES (2, 'b')");
        Path directory = node.table("shop", "mail").directory();
        node.drain();
        node.kill();

        Cli.Result result =
                Cli.run(
                        "rewrite",
                        directory,
                        "--in-place",
                        "--node-stopped",
                        "--set",
                        "v = 'masked'");
        LocalFolder.of(directory.resolve(".by_mail")).deleteRecursively();
        node.restart();

        assertThat(result.expect(0).out() + result.err())
                .contains(".by_mail", "Delete that folder", "nodetool rebuild_index");
        CassandraJvm.run(
                "org.apache.cassandra.tools.NodeTool",
                "--host",
                "127.0.0.1",
                "--port",
                jmxPort,
                "rebuild_index",
                "shop",
                "mail",
                "by_mail");
        assertThat(node.select("SELECT k FROM shop.mail WHERE v = 'masked'"))
                .containsExactlyInAnyOrder("[1]", "[2]");
    }

    @Test
    void theGuideRidsATableOfItsTombstones() throws Exception {
        node.execute(definitionOf("orders"), "CREATE INDEX by_v ON shop.orders (v) USING 'sai'");
        node.execute("ALTER TABLE shop.orders WITH gc_grace_seconds = 630720000");
        NodeTable table = tableWithADeletion("orders");
        Path directory = table.directory();
        String page = Files.readString(Checkout.root().resolve("docs/guides/tombstones.md"));
        StringBuilder output = new StringBuilder();

        for (String line : page.substring(page.indexOf("## On a node")).lines().toList()) {
            if (line.matches(" *(sstkit|nodetool|systemctl) .*")) {
                output.append(
                        run(
                                line.strip()
                                        .replace("$TABLE", directory.toString())
                                        .replace("$GRACE", "3600"),
                                table));
            }
        }

        assertThat(output).contains("To remove 1 tombstone", "index components");
        assertThat(output)
                .containsSubsequence(
                        "Dry run", "purged  1 tombstone", "Compacted", "purged  1 tombstone");
        assertThat(table.dataFiles()).hasSize(1);
        assertThat(CassandraJvm.dump(table.dataFiles().get(0), "-l"))
                .doesNotContain("deletion_info");
        assertThat(node.select("SELECT k FROM shop.orders")).containsExactly("[2]");
        assertThat(selectOnceIndexed("SELECT k FROM shop.orders WHERE v = 'b'"))
                .containsExactly("[2]");
        Cli.succeed("verify", directory.resolve("snapshots/before"));
    }

    /** The harness asks of the node what nodetool would, without a JVM for each command. */
    private static String run(String command, NodeTable table) {
        switch (command) {
            case "nodetool snapshot --tag before --table orders shop" -> table.snapshot("before");
            case "nodetool repair --full shop orders" -> table.repair();
            case "nodetool drain" -> node.drain();
            case "systemctl stop cassandra" -> node.kill();
            case "systemctl start cassandra" -> node.restart();
            default -> {
                assertThat(command).startsWith("sstkit ");
                Cli.Result result = Cli.succeed((Object[]) command.substring(7).split(" "));
                return result.out() + result.err();
            }
        }
        return "";
    }

    private static List<String> selectOnceIndexed(String query) throws InterruptedException {
        for (int tries = 0;
                tries < 100 && catchThrowable(() -> node.select(query)) != null;
                tries++) {
            Thread.sleep(200);
        }
        return node.select(query);
    }
}
