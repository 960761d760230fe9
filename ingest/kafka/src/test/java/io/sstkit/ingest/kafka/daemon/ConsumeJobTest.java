package io.sstkit.ingest.kafka.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.compactor.CompactionOptions;
import io.sstkit.compactor.Compactor;
import io.sstkit.format.directory.Provenance;
import io.sstkit.ingest.FieldOptions;
import io.sstkit.ingest.kafka.ConsumeJob;
import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.ingest.kafka.ConsumeResult;
import io.sstkit.inspector.TableReader;
import io.sstkit.inspector.query.Results;
import io.sstkit.storage.LocalFolder;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.table.purge.PurgeHorizon;
import io.sstkit.table.purge.TopicBound;
import io.sstkit.writer.BulkWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole job, on a topic in memory and by a clock that the test moves. */
class ConsumeJobTest {
    private static final String SCHEMA =
            "CREATE TABLE t (k int PRIMARY KEY, v text) WITH gc_grace_seconds = 0";
    private static final long MINUTE = 60_000;

    private volatile long now = 1_700_000_000_000L;
    private volatile CountDownLatch compactorMayGo = new CountDownLatch(0);
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Clock clock = ((InstantSource) this::readClock).withZone(ZoneOffset.UTC);
    private final MemoryTopic topic = new MemoryTopic(2, clock);
    @TempDir private Path out;

    private Instant readClock() {
        if (Thread.currentThread().getName().equals("sstkit-compactor")) {
            assertThatCode(compactorMayGo::await).doesNotThrowAnyException();
        }
        return Instant.ofEpochMilli(now);
    }

    private ConsumeOptions.Builder options() {
        return topic.options(SCHEMA).log(log::add, log::add);
    }

    private ConsumeResult consume() {
        return consume(options());
    }

    private ConsumeResult consume(ConsumeOptions.Builder options) {
        now += 1000;
        return topic.consume(out, options);
    }

    private long put(int partition, long millis, int k) {
        return topic.append(partition, millis, "" + k, "{\"v\": \"a\"}");
    }

    private void load(String statement) {
        now += 1000;
        try (BulkWriter writer = BulkWriter.builder(SCHEMA).threads(1).clock(clock).open(out)) {
            writer.prepare(statement).write();
            writer.finish();
        }
    }

    private Path table() {
        return out.resolve("sstkit/t");
    }

    /** Returns how many tombstones it purged. */
    private long compact() {
        now += 2000;
        return Compactor.inPlace(table(), new CompactionOptions().clock(clock))
                .tombstones()
                .purged();
    }

    private List<Object> keys() {
        List<Object> keys = new ArrayList<>();
        try (TableReader reader = TableReader.open(table());
                Results rows = reader.select("SELECT k FROM t")) {
            while (rows.next()) {
                keys.add(rows.get("k"));
            }
        }
        return keys;
    }

    private Map<String, String> state() {
        try (DirectorySnapshot directory = DirectorySnapshot.of(table())) {
            return directory.state();
        }
    }

    @Test
    void keysThatRoundToOneStopEveryRunUntilTheUserChooses() {
        topic.append(0, now, "", "{\"at\": \"2026-01-01T00:00:00.0001Z\"}");
        topic.append(0, now, "", "{\"at\": \"2026-01-01T00:00:00.0002Z\"}");
        String schema = "CREATE TABLE t (at timestamp PRIMARY KEY)";
        for (int run = 0; run < 2; run++) {
            assertThatThrownBy(() -> consume(topic.options(schema)))
                    .hasMessageContaining("--set 'at = at'");
        }
        assertThat(consume(topic.options(schema).set("at = at")).records()).isEqualTo(2);
    }

    private long bound() {
        return TopicBound.of(state()).writeTime();
    }

    @Test
    void debeziumsNullHidesNoLaterInsertButStandsInForACompactedDelete() {
        String event = "{\"op\": \"%s\", \"%s\": {\"v\": \"a\", \"at\": %d}}";
        long source = (now - MINUTE) * 1000;
        ConsumeOptions.Builder options =
                options().valueFormat("debezium").mapping("__timestamp = value.at");
        topic.append(0, now, "1", event.formatted("c", "after", source));
        topic.append(0, now, "2", event.formatted("c", "after", source));
        topic.append(0, now, "3", event.formatted("c", "after", source));
        topic.append(0, now, "3", event.formatted("d", "before", source));
        topic.append(0, now, "3", null);
        topic.append(0, now, "1", event.formatted("d", "before", source));
        consume(options);

        topic.append(0, now, "1", null);
        topic.append(0, now, "1", event.formatted("c", "after", source + 1));
        topic.clean(0, topic.append(0, now, "2", event.formatted("d", "before", source)));
        topic.append(0, now, "2", null);
        topic.hideSettings();
        consume(options);

        assertThat(keys()).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void debeziumsNullAfterAGapHidesNoLaterInsert(boolean isCompacted) {
        String event = "{\"op\": \"%s\", \"%s\": {\"v\": \"a\", \"at\": %d}}";
        long source = (now - MINUTE) * 1000;
        ConsumeOptions.Builder options =
                options().valueFormat("debezium").mapping("__timestamp = value.at");
        topic.append(0, now, "1", event.formatted("c", "after", source));
        consume(options);

        topic.append(0, now, "1", event.formatted("d", "before", source));
        topic.clean(0, topic.append(0, now, null, null));
        topic.append(0, now, "1", null);
        topic.append(0, now, "1", event.formatted("c", "after", source + 1));
        if (isCompacted) {
            topic.setDeleteRetention(Duration.ofDays(1));
            assertThatThrownBy(() -> consume(options))
                    .hasMessageContainingAll("offset 3", "min.compaction.lag.ms");
            topic.setCompactionLag(Duration.ofHours(1));
        }
        consume(options);

        assertThat(keys()).containsExactly(1);
    }

    private static void await(BooleanSupplier condition) {
        for (long start = System.nanoTime();
                !condition.getAsBoolean();
                LockSupport.parkNanos(5_000_000)) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .isLessThan(Duration.ofMinutes(1));
        }
    }

    private void awaitSteps(int count) {
        long goal = topic.steps.get() + count;
        await(() -> topic.steps.get() >= goal);
    }

    /** Runs a daemon for as long as the steps take. */
    private ConsumeResult whileRunning(ConsumeOptions.Builder options, Runnable steps) {
        ConsumeJob job =
                new ConsumeJob(
                        out,
                        options.untilCaughtUp(false).flushInterval(Duration.ofMillis(10)).build());
        CompletableFuture<ConsumeResult> running =
                CompletableFuture.supplyAsync(
                        () -> job.runAll(topic).get(0), task -> new Thread(task).start());
        try {
            steps.run();
        } finally {
            job.stop();
            compactorMayGo.countDown();
            running.join();
        }
        return running.join();
    }

    private long flushes() {
        return log.stream().filter(line -> line.startsWith("Published")).count();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeletionWithoutAUsableTimeBeatsARowLoadedBeforeIt(boolean isDated) {
        put(0, now - 10 * MINUTE, 2);
        consume();
        load("INSERT INTO t (k, v) VALUES (1, 'a')");
        topic.append(0, isDated ? now + 2 * MINUTE : -1, "1", null);
        assertThat(consume().datedAhead()).isEqualTo(isDated ? 1 : 0);
        assertThat(keys()).containsExactly(2);
    }

    @Test
    void aDeletionIsKeptUntilTheTopicIsReadPastItThoughAPartitionIsIdle() {
        put(0, now, 2);
        consume();
        put(0, now + 1, 1);
        load("DELETE FROM t WHERE k = 1");
        assertThat(compact()).isZero();
        consume();
        assertThat(keys()).containsExactly(2);
        assertThat(compact()).isOne();
        assertThat(keys()).containsExactly(2);
    }

    @Test
    void anOpenTransactionHoldsPurgingBack() {
        put(0, now, 2);
        topic.hideFrom(1, put(1, now, 1));
        consume();
        load("DELETE FROM t WHERE k = 1");
        now += 10 * MINUTE;
        consume();
        assertThat(compact()).isZero();
        topic.showAll();
        assertThat(consume().records()).isOne();
        assertThat(compact()).isOne();
        assertThat(keys()).containsExactly(2);
    }

    @Test
    void theFirstRunPurgesNoLoadedDeletionBeforeItHasReadTheTopic() {
        put(0, now, 1);
        load("INSERT INTO t (k, v) VALUES (2, 'a')");
        for (int i = 0; i < 3; i++) {
            load("DELETE FROM t WHERE k = 1");
        }
        assertThat(consume().compactions()).isPositive();
        assertThat(keys()).containsExactly(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 9})
    void aFirstFlushThatDeletesARowItDidNotWriteKeepsItsTombstones(int deleted) {
        put(0, now, 1);
        topic.append(0, now, "" + deleted, null);
        consume();
        try (DirectorySnapshot directory = DirectorySnapshot.of(table())) {
            assertThat(directory.provenance())
                    .isEqualTo(deleted == 1 ? Provenance.WHOLE : Provenance.DELETIONS);
        }
    }

    @Test
    void anIdleDaemonMovesTheBoundButLeavesRoomForLateRecords() {
        put(0, now, 1);
        whileRunning(
                options(),
                () -> {
                    await(() -> flushes() == 1);
                    now += 60 * MINUTE;
                    await(() -> bound() > (now - 4 * MINUTE) * 1000);
                    assertThat(bound()).isLessThan((now - 2 * MINUTE) * 1000);
                });
        assertThat(bound()).isEqualTo(now * 1000 - 1);
    }

    @Test
    void aDirectoryThatStoredNoBoundCarriesOnAndPurgesOnceItIsConsumed() {
        put(0, now, 1);
        put(0, now, 2);
        load("INSERT INTO t (k, v) VALUES (3, 'a')");
        load("DELETE FROM t WHERE k = 4");
        try (WriterSession session =
                        WriterSession.open(LocalFolder.of(table()), WriterOptions.of("test"));
                Staging staging = session.stage()) {
            staging.change()
                    .state("kafka.memory", "memory,0:1:5:" + now + ":0,1:0:0:" + now + ":0")
                    .commit();
        }
        assertThat(compact()).isZero();
        assertThat(consume().records()).isOne();
        assertThat(compact()).isOne();
        assertThat(keys()).containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void readingWaitsForCompactionAndPurgingWaitsForReading() {
        // One SSTable short of a backlog, so that the first flush comes however slow the start is.
        for (int k = 0; k < 67; k++) {
            load("INSERT INTO t (k, v) VALUES (" + k + ", 'a')");
        }
        compactorMayGo = new CountDownLatch(1);
        long produced = now - 10 * MINUTE;
        put(0, produced, 67);
        ConsumeResult result =
                whileRunning(
                        options(),
                        () -> {
                            await(
                                    () ->
                                            flushes() == 1
                                                    && log.toString()
                                                            .contains("Waiting for compaction"));
                            // The step that logs it has yet to pause the fetchers.
                            awaitSteps(1);
                            long before = bound();
                            put(0, produced, 68);
                            now += 60 * MINUTE;
                            await(() -> topic.describedAt == now);
                            // Enough to act on the record and the time, if it were going to.
                            awaitSteps(6);
                            assertThat(flushes()).isOne();
                            assertThat(bound()).isLessThanOrEqualTo(before);
                            compactorMayGo.countDown();
                            await(() -> flushes() == 2 && bound() > (now - 4 * MINUTE) * 1000);
                        });
        assertThat(result.records()).isEqualTo(2);
        assertThat(keys()).hasSize(69);
    }

    @Test
    void aRecordOlderThanAPurgedDeletionIsBadUnlessTheUserVouchesForIt() {
        put(0, now, 2);
        consume();
        long slowClock = now;
        load("DELETE FROM t WHERE k = 1");
        consume();
        compact();
        put(1, slowClock, 1);
        assertThatThrownBy(this::consume)
                .hasMessageContainingAll("partition 1, offset 0", "--allow-old-writes");
        assertThat(keys()).containsExactly(2);
        assertThat(consume(options().allowOldWrites()).hasFindings()).isFalse();
        assertThat(keys()).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aRecordOlderThanWhatTheDaemonItselfHasJustPurgedIsRejected() {
        long slowClock = now;
        load("INSERT INTO t (k, v) VALUES (2, 'a')");
        for (int i = 0; i < 3; i++) {
            load("DELETE FROM t WHERE k = 1");
        }
        now += 10 * MINUTE;
        ConsumeResult result =
                whileRunning(
                        options().maxErrors(1),
                        () -> {
                            await(() -> PurgeHorizon.of(state()).timestamp() >= slowClock * 1000);
                            put(0, slowClock, 1);
                            put(0, now, 3);
                            await(() -> log.toString().contains("Published 1 record"));
                        });
        assertThat(result.rejects()).isOne();
        assertThat(keys()).containsExactlyInAnyOrder(2, 3);
    }

    @Test
    void aFirstRunThatPublishesNothingLeavesTheStartOpen() {
        load("INSERT INTO t (k, v) VALUES (1, 'a')");
        topic.append(0, now, "2", "not JSON");
        assertThatThrownBy(this::consume).hasMessageContaining("offset 0");
        assertThat(consume(options().from("latest")).hasFindings()).isFalse();
    }

    @Test
    void theApiHasTheOptionsThatABadRecordAdvises() {
        topic.append(0, now, null, "NULL;a");
        topic.append(0, now, null, "1.000;b");
        FieldOptions fields =
                FieldOptions.DEFAULT.locale(Locale.GERMANY).dialect("dsbulk").delimiter(";");
        assertThat(consume(options().valueFormat("csv").fields(fields).maxErrors(1)).rejects())
                .isOne();
        assertThat(keys()).containsExactly(1000);
    }

    @Test
    void aStartBeforeWhatTheLogStillHasStopsTheWork() {
        String from = Instant.ofEpochMilli(now + 10).toString();
        put(0, now, 1);
        put(0, now + 20, 2);
        put(0, now + 30, 3);
        topic.deleteBefore(0, 2);
        assertThatThrownBy(() -> consume(options().from(from)))
                .hasMessageContainingAll("before offset 2", "--accept-loss");
        assertThat(table()).doesNotExist();
        assertThat(consume(options().from(from).acceptLoss(true)).losses()).isOne();
        assertThat(consume(options().from(from)).hasFindings()).isFalse();
        assertThat(keys()).containsExactly(3);
    }

    @Test
    void aStartOverLoadedDataMustBeWithinTheTopicsDeleteRetention() {
        topic.setDeleteRetention(Duration.ofHours(1));
        load("INSERT INTO t (k, v) VALUES (1, 'a')");
        String from = clock.instant().toString();
        now += 61 * MINUTE;
        assertThatThrownBy(() -> consume(options().from(from)))
                .hasMessageContaining("keeps deletions for");
        put(0, now, 2);
        assertThat(consume(options().from(clock.instant().minusSeconds(60).toString())).records())
                .isOne();
    }

    @Test
    void jobsThatAlwaysFindRecordsKeepUpWithACompactedTopic() {
        topic.setDeleteRetention(Duration.ofHours(1));
        for (int k = 0; k < 3; k++) {
            put(0, now, k);
            assertThat(consume().records()).isOne();
            now += 40 * MINUTE;
        }
    }

    @Test
    void withoutTheTopicsSettingsOnlyAGapAfterALongPauseStopsTheWork() {
        topic.hideSettings();
        put(0, now, 1);
        consume();
        now += 60 * MINUTE;
        put(0, now, 2);
        assertThat(consume().records()).isOne();
        assertThat(log).isEmpty();

        topic.clean(0, topic.append(0, now, "1", null));
        put(0, now, 3);
        now += 60 * MINUTE;
        assertThatThrownBy(this::consume)
                .hasMessageContainingAll("DescribeConfigs", "--delete-retention");
        assertThatThrownBy(() -> consume(options().deleteRetention(Duration.ofMinutes(30))))
                .hasMessageContaining("--accept-loss");
        assertThat(keys()).containsExactlyInAnyOrder(1, 2);
        assertThat(consume(options().deleteRetention(Duration.ofDays(1))).records()).isOne();
    }

    @Test
    void aMisspeltSettingIsNamedAndAStrayLineIsNotShown() {
        consume(
                options()
                        .consumerConfig(
                                Map.of(
                                        "security.protocl",
                                        "SSL",
                                        "MIIEvSecret",
                                        "",
                                        "fetch.min.bytes",
                                        "1",
                                        "schema.registry.ssl.truststore.location",
                                        "x",
                                        "schema.registry.basic.auth.user.info",
                                        "a:b")));
        assertThat(log).hasSize(2);
        assertThat(log.toString()).contains("security.protocl").doesNotContain("Secret");
        assertThat(ClientFailures.adviceFor(new SslAuthenticationException("SSL handshake failed")))
                .contains("ssl.truststore.location");
    }

    @Test
    void aJobThatIsStoppedBeforeItRunsWritesNothing() {
        put(0, now, 1);
        ConsumeJob job = new ConsumeJob(out, options().build());
        job.stop();
        assertThat(job.runAll(topic).get(0).records()).isZero();
        assertThat(table()).doesNotExist();
    }
}
