package io.sstkit.ingest.kafka.daemon;

import io.sstkit.compactor.job.BackgroundCompactor;
import io.sstkit.compactor.job.Backlog;
import io.sstkit.compactor.job.Resources;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.core.display.Human;
import io.sstkit.format.version.Descriptor;
import io.sstkit.ingest.ship.BatchSender;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.Commit;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.purge.TopicBound;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.publish.Publication;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A table that the daemon holds, with the compaction of its directory and the sending of its
 * batches. The threads of all its topics share it.
 */
public final class OpenTable implements AutoCloseable {
    private static final long RECHECK_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long MAX_COMPACTION_MEMORY = 256 << 20;
    private static final Duration STOP_CHECK = Duration.ofMillis(100);

    public final TableWriter writer;
    public final Optional<BatchSender> sender;
    public final List<TableFeed> feeds = new ArrayList<>();
    public final AtomicLong compactions = new AtomicLong();
    final AtomicLong compactedBytes = new AtomicLong();
    final AtomicLong purged = new AtomicLong();
    volatile Backlog backlog = new Backlog(0, 0, 0, 0);
    public long unsentBatches;

    private final DaemonOptions options;
    private final Lock compactionTurn;
    private volatile Optional<BackgroundCompactor> compactor = Optional.empty();
    private volatile boolean hasChanged = true;
    private long checkedAt = System.nanoTime();
    private int boundsStored;

    /** Closes the writer and the sender in the end. Tables that share the lock compact in turn. */
    public OpenTable(
            TableWriter writer,
            Optional<BatchSender> sender,
            DaemonOptions options,
            Lock compactionTurn) {
        this.writer = writer;
        this.sender = sender;
        this.options = options;
        this.compactionTurn = compactionTurn;
        sender.ifPresent(BatchSender::start);
    }

    public String name() {
        return writer.schema().cqlName();
    }

    synchronized TableFeed feedFrom(String topic, TopicMetrics source) {
        TableFeed feed = new TableFeed(topic, source, this);
        feeds.add(feed);
        return feed;
    }

    synchronized Publication begin(WriteClock clock, long memory) {
        return writer.begin(clock, memory);
    }

    /** One at a time, since each commit builds on what the directory knows of write times. */
    synchronized Commit commit(
            Publication publication, List<Descriptor> staged, Consumer<Change> extras) {
        return publication.commit(staged, extras);
    }

    /**
     * Records how far a topic is read. Compaction starts once every topic has done so, so that no
     * deletion is purged ahead of any.
     */
    synchronized void startCompacting(TopicBound bound) {
        if (feeds.size() > 1 || writer.hasSSTables()) {
            store(bound);
        }
        if (++boundsStored == feeds.size() && compactor.isEmpty()) {
            WriteOptions means = writer.options();
            Resources resources =
                    Resources.of(means.threads(), Math.min(means.memory(), MAX_COMPACTION_MEMORY));
            compactor =
                    Optional.of(
                            BackgroundCompactor.start(
                                    writer.session(),
                                    options.clock(),
                                    resources,
                                    compactionTurn,
                                    this::count));
        }
    }

    private void count(RewriteResult compaction) {
        compactedBytes.addAndGet(compaction.before().bytes());
        purged.addAndGet(compaction.tombstones().purged());
        compactions.incrementAndGet();
        hasChanged = true;
    }

    /** New SSTables have been published, so there may be something to compact or send. */
    void wake() {
        hasChanged = true;
        sender.ifPresent(BatchSender::wake);
        compactor.ifPresent(BackgroundCompactor::wake);
    }

    /** Whether reading should wait for compaction. Throws what has stopped either thread. */
    synchronized boolean isBehind() {
        boolean wasBehind = backlog.isBehind();
        if ((hasChanged || wasBehind)
                && compactor.isPresent()
                && System.nanoTime() - checkedAt > RECHECK_NANOS) {
            hasChanged = false;
            backlog = compactor.orElseThrow().backlog();
            checkedAt = System.nanoTime();
            if (backlog.isBehind() && !wasBehind) {
                String waiting = Human.count(backlog.waitingSSTables(), "SSTable");
                options.note(
                        "Waiting for compaction of "
                                + name()
                                + ", which is "
                                + waiting
                                + " behind.");
            }
        }
        sender.ifPresent(BatchSender::throwIfFailed);
        return backlog.isBehind();
    }

    /** Does the compactions that are due, unless it is told to stop first. */
    void finishCompacting(BooleanSupplier stopRequested) {
        compactor.ifPresent(
                running -> {
                    try (running) {
                        boolean idle = false;
                        while (!idle && !stopRequested.getAsBoolean()) {
                            idle = running.awaitIdle(STOP_CHECK);
                        }
                    }
                });
    }

    /** Sends what is left, and tries each batch for so long. */
    void finishSending(Duration patience, BooleanSupplier stopRequested) {
        unsentBatches = sender.map(last -> last.finish(patience, stopRequested)).orElse(0L);
    }

    synchronized void store(TopicBound bound) {
        try (Staging staging = writer.session().stage()) {
            Change change = staging.change();
            bound.recordIn(change);
            change.commit();
        }
    }

    @Override
    public void close() {
        try (writer) {
            try {
                sender.ifPresent(BatchSender::close);
            } finally {
                compactor.ifPresent(BackgroundCompactor::close);
            }
        }
    }
}
