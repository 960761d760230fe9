package io.sstkit.compactor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.job.BackgroundCompactor;
import io.sstkit.compactor.job.Backlog;
import io.sstkit.compactor.job.Resources;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.core.model.Fact;
import io.sstkit.core.model.Model;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Damage;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundCompactorTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final FactDirectory table = FactDirectory.inMemory();
    private final List<RewriteResult> reports = Collections.synchronizedList(new ArrayList<>());

    private WriterSession open() {
        return WriterSession.open(table.folder(), WriterOptions.of("test"));
    }

    private List<Descriptor> flush(WriterSession session, int first, int count) {
        List<List<Fact>> sstables =
                IntStream.range(first, first + count)
                        .mapToObj(
                                i -> Model.parse("ada/" + i + " city=Oslo @1\nbob/1 city=Lima @1"))
                        .toList();
        return table.addAll(session, Version.NB, Lineage.NONE, sstables);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SizeTiered", "Leveled", "TimeWindow", "Unified"})
    void keepsTheNumberOfSSTablesLevelWhileOthersWrite(String strategy) {
        table.with("WITH compaction = {'class': '" + strategy + "CompactionStrategy'};");
        try (WriterSession session = open();
                BackgroundCompactor compactor =
                        BackgroundCompactor.start(
                                session,
                                Clock.systemUTC(),
                                Resources.DEFAULT,
                                new ReentrantLock(),
                                reports::add)) {
            for (int i = 0; i < 30; i++) {
                flush(session, i, 1);
                compactor.wake();
            }

            assertThat(compactor.awaitIdle(PATIENCE)).isTrue();
            assertThat(compactor.backlog().jobs()).isZero();
            assertThat(table.names()).hasSizeLessThan(4);
            assertThat(table.merged()).hasSize(31);
        }
    }

    @Test
    void tellsHowFarBehindItIsAndStopsInMidJob() {
        try (WriterSession session = open()) {
            flush(session, 0, 70);
            CountDownLatch never = new CountDownLatch(1);
            Resources stuck =
                    new Resources(1, 1L << 26, null, (done, total) -> awaitInterrupt(never));
            try (BackgroundCompactor compactor =
                    BackgroundCompactor.start(
                            session, Clock.systemUTC(), stuck, new ReentrantLock(), reports::add)) {
                Backlog backlog = compactor.backlog();

                assertThat(backlog.jobs()).isEqualTo(3);
                assertThat(backlog.isBehind()).isTrue();
                assertThat(compactor.awaitIdle(Duration.ofMillis(50))).isFalse();
            }
            assertThat(reports).isEmpty();
            assertThat(table.names()).hasSize(70);
        }
    }

    private static void awaitInterrupt(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Test
    void aFailureReachesTheWriter() {
        try (WriterSession session = open()) {
            Damage.replace(flush(session, 0, 4).get(0), Component.DATA, new byte[9]);
            try (BackgroundCompactor compactor =
                    BackgroundCompactor.start(
                            session,
                            Clock.systemUTC(),
                            Resources.DEFAULT,
                            new ReentrantLock(),
                            reports::add)) {
                assertThatThrownBy(() -> compactor.awaitIdle(PATIENCE))
                        .hasMessageContaining("nb-1-big");
                assertThatThrownBy(compactor::wake).hasMessageContaining("nb-1-big");
            }
        }
    }

    @Test
    void aTableCanTurnItOff() {
        table.with(
                "WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'enabled': false};");
        try (WriterSession session = open()) {
            flush(session, 0, 70);
            try (BackgroundCompactor compactor =
                    BackgroundCompactor.start(
                            session,
                            Clock.systemUTC(),
                            Resources.DEFAULT,
                            new ReentrantLock(),
                            reports::add)) {
                assertThat(compactor.awaitIdle(PATIENCE)).isTrue();
                assertThat(compactor.backlog()).isEqualTo(new Backlog(70, 0, 0, 0));
            }
        }
    }
}
