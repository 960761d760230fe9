package io.sstkit.conformance.kafka;

import static io.sstkit.conformance.kafka.Rig.MILLIS;
import static io.sstkit.conformance.kafka.Rig.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import io.sstkit.format.directory.Provenance;
import io.sstkit.ingest.kafka.registry.LoopbackRegistry;
import io.sstkit.table.directory.DirectorySnapshot;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code sstkit consume} against a real broker, judged by real Cassandra. */
class ConsumeTest {
    private static final String AVRO =
            "{'type':'record','name':'R','fields':[{'name':'k','type':'int'},{'name':'v','type':'string'}]}"
                    .replace('\'', '"');

    @TempDir private Path home;
    private Rig rig;

    @BeforeEach
    void open() {
        rig = new Rig(home);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private void put(int partition, int k, String v) {
        rig.send(partition, "" + k, v == null ? null : "{'k':" + k + ",'v':'" + v + "'}");
    }

    /** A record of {@link #AVRO} with a small key and one letter. */
    private static byte[] avro(int k, char v) {
        return new byte[] {(byte) (2 * k), 2, (byte) v};
    }

    @Test
    void theLaterOffsetWinsWithinAMillisecondHoweverItIsFlushed() {
        rig.topic.create(1, Map.of());
        for (int i = 0; i < 998; i++) {
            rig.topic.send(0, MILLIS, null, json("{'k':1,'v':'zz'}"));
        }
        for (String v : Arrays.asList("z", null, "a")) {
            put(0, 1, v);
            rig.drain("each").expect(0);
        }
        rig.drain("once").expect(0);
        List<String> expected = List.of("{'v': 'a', 'w': " + (MILLIS * 1000 + 1000) + "}");
        assertThat(rig.rows("v, writetime(v) AS w", "each")).isEqualTo(expected);
        assertThat(rig.rows("v, writetime(v) AS w", "once")).isEqualTo(expected);
        assertThat(rig.committedBy("sstkit-sstkit.t")).isEqualTo(1001);
        assertThat(rig.drain("once").expect(0).out()).contains("0 records");
    }

    @Test
    void aNullValueDeletesWhatItsKeyNamesAndAReplayDoublesNoList() {
        rig.useSchema("CREATE TABLE t (k int, a int, b int, l list<int>, PRIMARY KEY (k, a, b))");
        rig.topic.create(1, Map.of());
        for (int i = 0; i < 8; i++) {
            rig.send(0, "{'k':%d,'a':%d,'b':%d}".formatted(i / 4, i / 2 % 2, i % 2), "{'l':[4,5]}");
        }
        rig.drain("first").expect(0);
        Stream.of("{'k':0}", "{'k':1,'a':0}", "{'k':1,'a':1,'b':0}")
                .forEach(key -> rig.send(0, key, null));
        rig.drain("second").expect(0);
        assertThat(rig.rows("*", "first", "second"))
                .containsExactly("{'k': 1, 'a': 1, 'b': 1, 'l': [4, 5]}");
    }

    @Test
    void aBadRecordStopsTheWorkJustBeforeItUnlessErrorsAreAllowed() throws IOException {
        rig.topic.create(1, Map.of());
        put(0, 1, "a");
        rig.send(0, "2", "{'k':2,'colour':'red'}");
        put(0, 3, "c");
        rig.send(0, "4", "{");
        put(0, 5, "e");
        for (int i = 0; i < 2; i++) {
            assertThat(rig.drain("out").expect(1).err())
                    .contains(rig.topic.name(), "partition 0, offset 1", "colour", "--max-errors");
        }
        assertThat(rig.rows("k", "out")).containsExactly("{'k': 1}");
        assertThat(rig.drain("out", "--max-errors", 1).expect(1).err()).contains("offset 3");
        rig.drain("out", "--max-errors", "unlimited").expect(3);
        assertThat(rig.rows("k", "out")).hasSize(3);

        File[] files = rig.table("out").resolve(".sstkit/attachments").toFile().listFiles();
        assertThat(files).hasSize(2);
        JsonNode reject = new ObjectMapper().readTree(Collections.min(List.of(files)));
        assertThat(reject.get("offset").asLong()).isOne();
        assertThat(reject.get("value").binaryValue()).isEqualTo(json("{'k':2,'colour':'red'}"));
    }

    @Test
    void theErrorLimitHoldsAcrossThreadsAndFlushes() {
        rig.topic.create(1, Map.of());
        for (int k = 0; k < 100_000; k++) {
            rig.topic.send(0, MILLIS, null, json(k % 10_000 == 9_999 ? "?" : "{'k':" + k + "}"));
        }
        rig.topic.flush();
        assertThat(
                        rig.drain("out", "--max-errors", 6, "--threads", 4, "--memory", "2M")
                                .expect(1)
                                .err())
                .contains("offset 69999");
        assertThat(rig.rows("count(*) AS n, max(k) AS k", "out"))
                .containsExactly("{'n': 69993, 'k': 69998}");
    }

    @Test
    void onlyCommittedRecordsAreReadAndTheirMarkersArePassed() {
        rig.topic.create(1, Map.of());
        try (KafkaProducer<byte[], byte[]> producer =
                rig.topic.newProducer(Map.of("transactional.id", rig.topic.name()))) {
            producer.initTransactions();
            for (int k = 1; k <= 3; k++) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(rig.topic.name(), json("{'k':" + k + "}")));
                producer.flush();
                if (k == 1) {
                    producer.commitTransaction();
                } else if (k == 2) {
                    producer.abortTransaction();
                }
            }
            Path settings =
                    rig.file("c.properties", "isolation.level=read_uncommitted\ngroup.id=mine");
            assertThat(rig.drain("out", "--consumer-config", settings).expect(0).err())
                    .contains("isolation.level is ignored");
        }
        assertThat(rig.rows("k", "out")).containsExactly("{'k': 1}");
        assertThat(rig.committedBy("mine")).isEqualTo(4);
    }

    @Test
    void fromCountsOnlyForANewDirectory() {
        rig.topic.create(1, Map.of());
        put(0, 1, "a");
        rig.topic.send(0, MILLIS + 5_000, null, json("{'k':2}"));
        rig.topic.flush();
        rig.drain("latest", "--from", "latest").expect(0);
        put(0, 3, "c");
        rig.drain("latest", "--from", "latest").expect(0);
        rig.drain("dated", "--from", Instant.ofEpochMilli(MILLIS + 1)).expect(0);
        assertThat(rig.rows("k", "latest")).containsExactly("{'k': 3}");
        assertThat(rig.rows("k", "dated")).containsExactly("{'k': 2}", "{'k': 3}");
    }

    @Test
    void aRedeployedGroupMemberReplaysNothingAndItsWriteTimesCarryOn() {
        rig.topic.create(1, Map.of());
        put(0, 1, "z");
        put(0, 2, "z");
        rig.drain("old", "--group", rig.topic.name()).expect(0);
        put(0, 1, "a");
        rig.drain("new", "--group", rig.topic.name()).expect(0);
        assertThat(rig.drain("old", "--group", rig.topic.name()).expect(0).out())
                .contains("0 records");
        assertThat(rig.rows("*", "new")).containsExactly("{'k': 1, 'v': 'a'}");
        assertThat(rig.rows("*", "old", "new"))
                .containsExactly("{'k': 1, 'v': 'a'}", "{'k': 2, 'v': 'z'}");
        try (DirectorySnapshot directory = DirectorySnapshot.of(rig.table("new"))) {
            assertThat(directory.provenance()).isEqualTo(Provenance.SHARE);
        }
    }

    @Test
    void aSchemaMayGainColumnsAndNothingElse() {
        rig.topic.create(1, Map.of());
        put(0, 1, "a");
        rig.drain("out").expect(0);
        rig.send(0, null, "{'k':1,'n':7}");
        rig.useSchema("CREATE TABLE t (k int PRIMARY KEY, v int, n int)");
        assertThat(rig.drain("out").expect(2).err()).contains("column v was text");
        rig.useSchema("CREATE TABLE t (k int PRIMARY KEY, v text, n int)");
        rig.drain("out").expect(0);
        assertThat(rig.rows("*", "out")).containsExactly("{'k': 1, 'n': 7, 'v': 'a'}");
    }

    @Test
    void offsetsLostToRetentionStopTheWork() {
        rig.topic.create(1, Map.of());
        put(0, 1, "a");
        rig.drain("out").expect(0);
        put(0, 2, "b");
        put(0, 3, "c");
        rig.topic.deleteBefore(0, 2);
        assertThat(rig.drain("out").expect(1).err())
                .contains("offsets 1 to 1 were deleted", "--accept-loss");
        rig.drain("out", "--accept-loss").expect(3);
        rig.drain("out").expect(0);
        assertThat(rig.rows("k", "out")).containsExactly("{'k': 1}", "{'k': 3}");
        rig.drain("new").expect(0);
    }

    @Test
    void aTopicThatIsMissingOrRecreatedStopsTheWork() {
        assertThat(rig.drain("out").expect(2).err()).contains("does not exist");
        assertThat(rig.table("out")).doesNotExist();
        rig.topic.create(1, Map.of());
        put(0, 1, "z");
        rig.drain("out").expect(0);
        rig.topic.delete();
        try (Topic again = new Topic(Services.broker(), rig.topic.name()).create(1, Map.of())) {
            again.send(0, MILLIS, null, json("{'k':1,'v':'a'}"));
            again.send(0, MILLIS, null, json("{'k':2,'v':'b'}"));
            again.flush();
        }
        assertThat(rig.drain("out").expect(1).err()).contains("deleted and recreated");
        rig.drain("out", "--accept-loss").expect(3);
        assertThat(rig.rows("v", "out")).containsExactly("{'v': 'a'}", "{'v': 'b'}");
    }

    @Test
    void aCompactedTopicLeftUnreadForTooLongStopsTheWork() {
        rig.topic.create(1, Map.of("cleanup.policy", "compact", "delete.retention.ms", "300"));
        put(0, 1, "a");
        rig.drain("out").expect(0);
        Rig.sleep(400);
        rig.drain("out").expect(0);
        put(0, 1, null);
        Rig.sleep(400);
        assertThat(rig.drain("out").expect(1).err()).contains("delete.retention.ms");
        rig.drain("out", "--accept-loss").expect(3);
        assertThat(rig.rows("k", "out")).isEmpty();
    }

    @Test
    void aDaemonOutlastsTheRegistryFindsNewPartitionsAndFlushesOnSigterm() throws Exception {
        rig.topic.create(1, Map.of());
        try (LoopbackRegistry registry = new LoopbackRegistry()) {
            int id = registry.register("value", AVRO);
            registry.failWith(503);
            rig.topic.send(0, MILLIS, null, LoopbackRegistry.withId(id, avro(1, 'a')));
            Rig.Running daemon =
                    rig.start(
                            "out",
                            "--schema-registry",
                            registry.url(),
                            "--max-errors",
                            "unlimited",
                            "--flush-interval",
                            "1h",
                            "--metrics-port",
                            0);
            daemon.awaitLog("is unavailable");
            String server =
                    daemon.log().replaceFirst("(?s).*(http://127.0.0.1:\\d+)/metrics.*", "$1");
            assertThat(get(server + "/health").statusCode()).isEqualTo(503);

            String topic = "topic=\"" + rig.topic.name() + "\"";
            registry.failWith(0);
            rig.topic.growTo(2);
            rig.topic.send(
                    1,
                    MILLIS,
                    null,
                    avro(2, 'b'),
                    new RecordHeader(
                            "__value_schema_id", LoopbackRegistry.withGuid(id, new byte[0])));
            Rig.await(
                    () ->
                            get(server + "/metrics")
                                    .body()
                                    .contains("sstkit_records_total{" + topic + "} 2.0"),
                    daemon::log);
            assertThat(get(server + "/metrics").body())
                    .contains(
                            "sstkit_rejects_total{" + topic + "} 0.0",
                            "sstkit_lag{partition=\"0\"," + topic + "} 1.0",
                            "sstkit_compactions_total",
                            "sstkit_tombstones_total{");
            // The fetchers count records at once, and the topic's thread ends the outage a step
            // later. A slow start may have logged the end of another outage.
            int outage = daemon.log().lastIndexOf("is unavailable");
            Rig.await(() -> daemon.log().indexOf("The outage is over", outage) >= 0, daemon::log);
            assertThat(get(server + "/health").statusCode()).isEqualTo(200);
            daemon.stop();
        }
        assertThat(rig.rows("v", "out")).containsExactly("{'v': 'a'}", "{'v': 'b'}");
    }

    static HttpResponse<String> get(String url) {
        return Unchecked.get(
                () ->
                        HttpClient.newHttpClient()
                                .send(
                                        HttpRequest.newBuilder(URI.create(url)).build(),
                                        HttpResponse.BodyHandlers.ofString()));
    }

    @Test
    void aJobGivesUpOnAnOutageAndRejectsNothing() {
        rig.topic.create(1, Map.of());
        try (LoopbackRegistry registry = new LoopbackRegistry()) {
            rig.topic.send(
                    0,
                    MILLIS,
                    null,
                    LoopbackRegistry.withId(registry.register("value", AVRO), avro(1, 'a')));
            rig.topic.flush();
            Object[] options = {"--schema-registry", registry.url(), "--max-errors", "unlimited"};
            registry.failWith(500);
            // Only this run is impatient, or a slow answer of the broker would end the others.
            Object[] impatient =
                    Stream.concat(Stream.of(options), Stream.of("--max-outage", "300ms")).toArray();
            assertThat(rig.drain("out", impatient).expect(1).err()).contains("Giving up");
            registry.failWith(401);
            assertThat(rig.drain("out", options).expect(1).err())
                    .contains("HTTP 401")
                    .doesNotContain("Giving up");
            registry.failWith(0);
            rig.drain("out", options).expect(0);
        }
        assertThat(rig.rows("v", "out")).containsExactly("{'v': 'a'}");
    }

    @Test
    void saslWorksAndItsPasswordIsNeverShown() {
        assumeTrue(Services.broker() instanceof BrokerProcess);
        String address = ((BrokerProcess) Services.broker()).saslAddress();
        rig.topic.create(1, Map.of());
        put(0, 1, "a");
        Function<String, Object[]> login =
                password ->
                        new Object[] {
                            "--bootstrap-server",
                            address,
                            "--debug",
                            "--consumer-config",
                            rig.file(
                                    "c.properties",
                                    "security.protocol=SASL_PLAINTEXT\n"
                                            + "sasl.mechanism=PLAIN\n"
                                            + "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule"
                                            + " required username=\"ada\" password="
                                            + password
                                            + ";")
                        };
        Rig.Running refused = rig.start("out", login.apply("\"hunter2\""));
        assertThat(refused.awaitExit()).isOne();
        assertThat(refused.log()).contains("Check the credentials").doesNotContain("hunter2");
        Rig.Running garbled = rig.start("out", login.apply("\"a\"hunter2\""));
        assertThat(garbled.awaitExit()).isEqualTo(2);
        assertThat(garbled.log()).contains("sasl.jaas.config is not").doesNotContain("hunter2");
        assertThat(rig.drain("out", login.apply("\"lovelace\"")).expect(0).out())
                .contains("1 record");
    }

    @Test
    void eachFlushIsShippedOnce() {
        rig.topic.create(1, Map.of());
        Path received = Folders.create(home.resolve("received"));
        Path script =
                rig.file("receive.sh", "cp -r \"$1\" \"$(mktemp -d '" + received + "/XXXXXX')/t\"");
        for (int k = 1; k <= 2; k++) {
            put(0, k, "a");
            String summary =
                    rig.drain(
                                    "out",
                                    "--outbox",
                                    home.resolve("outbox"),
                                    "--ship-only",
                                    "--on-publish",
                                    "bash " + script)
                            .expect(0)
                            .out();
            assertThat(summary).endsWith("Batches sent with --on-publish: 1.\n");
        }
        assertThat(Folders.dataFiles(rig.table("out"))).isEmpty();
        assertThat(Folders.dataFiles(home.resolve("outbox"))).isEmpty();
        assertThat(Folders.dataFiles(received)).hasSize(2);
        assertThat(
                        rig.rowsIn(
                                "k",
                                Folders.dataFiles(received).stream().map(Path::getParent).toList()))
                .hasSize(2);
    }

    @Test
    void scheduledRunsAreCompacted() {
        rig.topic.create(1, Map.of());
        for (int k = 0; k < 4; k++) {
            put(0, k, "a");
            rig.drain("out").expect(0);
        }
        assertThat(Folders.dataFiles(rig.table("out"))).hasSize(1);
        assertThat(rig.rows("k", "out")).hasSize(4);
    }
}
