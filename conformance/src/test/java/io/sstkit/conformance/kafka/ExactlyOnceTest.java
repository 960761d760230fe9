package io.sstkit.conformance.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.storage.LocalFolder;
import io.sstkit.table.directory.Outbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever happens to the daemons and the broker, real Cassandra reads the topic applied in order.
 * With {@code -Dconformance.long=true}, each test kills 50 times.
 */
class ExactlyOnceTest {
    private static final int KILLS = Boolean.getBoolean("conformance.long") ? 50 : 2;
    private static final long SEED = Long.getLong("conformance.seed", 1);

    private final Random random = new Random(SEED);
    private Rig rig;
    private Traffic traffic;

    @BeforeEach
    void startTraffic(@TempDir Path home) {
        rig = new Rig(home);
        rig.useSchema(Traffic.SCHEMA);
        rig.topic.create(Traffic.PARTITIONS, Map.of());
        traffic = new Traffic(rig.topic, SEED, 20_000, 300);
    }

    @AfterEach
    void stop() {
        traffic.stop();
        rig.close();
    }

    @Test
    void aLoneDaemonSurvivesKillsAndARestartOfTheBroker(@TempDir Path outbox) {
        for (int kill = 0; kill < KILLS; kill++) {
            Rig.Running daemon = rig.start("out", "--flush-interval", "50ms", "--outbox", outbox);
            if (kill == KILLS / 2) {
                daemon.awaitLog("Published");
                restartBroker();
            }
            killAtRandom(daemon);
        }
        int sent = traffic.stop();
        rig.drain("out", "--outbox", outbox).expect(0);

        assertThat(rig.rows("*", "out")).isNotEmpty().isEqualTo(traffic.expected());
        assertThat(rig.rowsIn("*", batchesIn(outbox))).isEqualTo(traffic.expected());
        assertThat(rig.committedBy("sstkit-sstkit.t")).isEqualTo(sent);
    }

    @Test
    void twoDaemonsSurviveKillsAndRebalances() {
        String group = rig.topic.name();
        Path settings =
                rig.file("client.properties", "session.timeout.ms=2000\nheartbeat.interval.ms=200");
        Object[] options = {
            "--group", group, "--consumer-config", settings, "--flush-interval", "50ms"
        };
        String[] outs = {"a", "b"};
        Rig.Running[] daemons = {rig.start(outs[0], options), rig.start(outs[1], options)};
        daemons[0].awaitLog("Published");
        daemons[1].awaitLog("Published");

        daemons[0].signal("STOP");
        Rig.await(() -> hasAllPartitions(daemons[1]), daemons[1]::log);
        daemons[0].signal("CONT");

        for (int kill = 0; kill < KILLS; kill++) {
            if (KILLS > 2 && kill == KILLS / 2) {
                restartBroker();
            }
            int victim = random.nextInt(2);
            killAtRandom(daemons[victim]);
            daemons[victim] = rig.start(outs[victim], options);
        }
        Stream.of(daemons).forEach(daemon -> daemon.awaitLog("Published"));
        int sent = traffic.stop();
        Rig.await(() -> rig.committedBy(group) == sent, () -> daemons[0].log() + daemons[1].log());
        Stream.of(daemons).forEach(Rig.Running::stop);

        assertThat(rig.rows("*", outs)).isNotEmpty().isEqualTo(traffic.expected());
    }

    private static boolean hasAllPartitions(Rig.Running daemon) {
        String log = daemon.log();
        return log.startsWith("Took over partitions [0, 1, 2, 3]", log.lastIndexOf("Took over"));
    }

    /** Mostly while it is publishing and compacting, and now and then while it starts. */
    private void killAtRandom(Rig.Running daemon) {
        if (random.nextInt(5) > 0) {
            daemon.awaitLog("Published");
        }
        Rig.sleep(random.nextInt(1_000));
        daemon.kill();
    }

    private static void restartBroker() {
        Services.broker().goAway();
        Services.broker().comeBack();
    }

    private static List<Path> batchesIn(Path outbox) {
        return new Outbox(LocalFolder.of(outbox))
                .batches().stream().map(batch -> Path.of(batch.location(), "sstkit", "t")).toList();
    }
}
