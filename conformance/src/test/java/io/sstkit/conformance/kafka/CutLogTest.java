package io.sstkit.conformance.kafka;

import static io.sstkit.conformance.kafka.Rig.MILLIS;
import static io.sstkit.conformance.kafka.Rig.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sstkit.core.schema.SchemaParser;
import io.sstkit.ingest.kafka.position.Checkpoint;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.publish.Publication;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteOptions;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A log that no longer has what was read from it stops {@code sstkit consume}. */
class CutLogTest {
    @TempDir private Path home;
    private Rig rig;
    private String group;

    @BeforeEach
    void open() {
        rig = new Rig(home);
        rig.topic.create(1, Map.of());
        group = rig.topic.name();
    }

    @AfterEach
    void close() {
        rig.close();
    }

    /** With a new producer, since a cut log has forgotten the old one's sequence numbers. */
    private void put(int... keys) {
        try (Topic topic = new Topic(Services.broker(), rig.topic.name())) {
            for (int k : keys) {
                topic.send(0, MILLIS, null, json("{'k':" + k + "}"));
            }
            topic.flush();
        }
    }

    private void assertStops(String reason, String out, Object... options) {
        assertThat(rig.drain(out, options).expect(1).err()).contains(reason, "--accept-loss");
    }

    /** A lone broker that restarts without its log's tail is as a leader elected uncleanly. */
    @Test
    void aLogThatWasCutAndHasGrownAgainIsNoticed() throws IOException {
        assumeTrue(Services.broker() instanceof BrokerProcess);
        BrokerProcess broker = (BrokerProcess) Services.broker();
        Path segment = broker.firstSegment(rig.topic.name(), 0);
        put(0, 1);
        long intactBytes = Files.size(segment);
        rig.drain("before").expect(0);
        put(2, 3);
        rig.drain("lone").expect(0);
        rig.drain("member", "--group", group).expect(0);
        rig.drain("idle", "--from", "latest").expect(0);
        Rig.Running daemon = rig.start("running", "--flush-interval", "100ms");
        daemon.awaitLog("Published");

        broker.goAway();
        try (FileChannel log = FileChannel.open(segment, StandardOpenOption.WRITE)) {
            log.truncate(intactBytes);
        } finally {
            broker.comeBack();
        }

        // Shorter than it was, as long, and longer.
        for (int k = 12; k <= 14; k++) {
            put(k);
            assertStops("cut back to offset 2", "lone");
        }
        assertThat(daemon.awaitExit()).as(daemon.log()).isOne();
        assertThat(daemon.log()).contains("cut back to offset 2");
        assertStops("cut back to offset 2", "running");
        assertStops("cut back to offset 2", "idle");
        Path newProtocol = rig.file("c.properties", "group.protocol=consumer");
        assertStops("cut back to offset 2", "lone", "--consumer-config", newProtocol);
        assertStops("cut back to offset 2", "member", "--group", group);
        assertStops("cut back to offset 2", "redeployed", "--group", group);
        assertThat(rig.drain("before").expect(0).out()).contains("3 records");

        rig.drain("lone", "--accept-loss").expect(3);
        rig.drain("lone").expect(0);
        assertThat(rig.rows("k", "lone")).hasSize(7);
        rig.drain("redeployed", "--group", group, "--accept-loss").expect(3);
        rig.drain("member", "--group", group).expect(0);
        assertThat(rig.rows("k", "member", "redeployed")).isEqualTo(rig.rows("k", "lone"));
    }

    @Test
    void aDirectoryWithoutEpochsResumesAndGainsThem() {
        put(0, 1);
        rig.drain("out").expect(0);
        storeEpoch("");
        put(2);
        assertThat(rig.drain("out").expect(0).out()).contains("1 record");
        assertThat(rig.rows("k", "out")).hasSize(3);
        assertThat(storeEpoch("")).matches("[^,]+,0:3:\\d+:\\d+:\\d+");
    }

    @Test
    void aLogFromBeforeTheStoredEpochIsReadAgain() {
        put(0, 1);
        rig.drain("out").expect(0);
        storeEpoch(":1000");
        assertStops("restore from a backup", "out");
        assertThat(rig.drain("out", "--accept-loss").expect(3).out()).contains("2 records");
        rig.drain("out").expect(0);
    }

    /** Replaces the epoch in the checkpoint of "out", and returns the entry as it was. */
    private String storeEpoch(String suffix) {
        String name = Checkpoint.entryName(rig.topic.name());
        try (TableWriter table =
                        TableWriter.open(
                                LocalFolder.of(home.resolve("out")),
                                SchemaParser.parse(Rig.KV),
                                WriteOptions.defaults(),
                                WriterOptions.of("test"));
                Publication publication =
                        table.begin(new WriteClock(1, 1), table.options().memory())) {
            String entry = table.state().get(name);
            publication.publish(change -> change.state(name, entry.replaceFirst(":\\d+$", suffix)));
            return entry;
        }
    }

    @Test
    void aGroupOffsetInAnOpenTransactionIsNoLoss() {
        put(0);
        try (KafkaProducer<byte[], byte[]> producer =
                rig.topic.newProducer(Map.of("transactional.id", group))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(rig.topic.name(), json("{'k':1}")));
            producer.flush();
            rig.topic.commit(group, 0, 2);
            rig.drain("out", "--group", group).expect(0);
        }
    }

    @Test
    void aGroupOffsetPastTheEndIsNotCaughtUp() {
        put(0, 1);
        rig.topic.commit(group, 0, 100);
        assertStops("read up to 100", "out", "--group", group);

        rig.drain("out", "--group", group, "--accept-loss").expect(3);
        put(2);
        rig.drain("out", "--group", group).expect(0);
        assertThat(rig.rows("k", "out")).containsExactly("{'k': 2}");
    }
}
