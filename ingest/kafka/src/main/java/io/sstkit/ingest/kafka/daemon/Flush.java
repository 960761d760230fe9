package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.work.Closing;
import io.sstkit.core.work.Parallel;
import io.sstkit.writer.sort.MutationBatch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The records that are published together, in every table. Closing it drops what was not. */
final class Flush implements AutoCloseable {
    final List<TableFlush> tables = new ArrayList<>();
    private final int threads;
    private CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
    private long records;
    private long rejects;

    Flush(DaemonContext context) {
        threads = context.feeds().get(0).table.writer.options().threads();
        Instant now = context.options().clock().instant();
        long memory = context.memory().getAsLong() / context.feeds().size();
        context.feeds().forEach(feed -> tables.add(new TableFlush(feed.table, now, memory)));
    }

    MutationBatch[] newBatches() {
        return tables.stream().map(TableFlush::newBatch).toArray(MutationBatch[]::new);
    }

    /** Takes a decoded chunk, and returns how many records that applied or rejected. */
    int add(RecordChunk chunk, MutationBatch[] batches) {
        for (int place = 0; place < batches.length; place++) {
            tables.get(place).add(chunk, place, batches[place]);
        }
        int applied = chunk.markApplied();
        records += applied;
        rejects += chunk.rejected().size();
        return applied;
    }

    long memoryUsed() {
        return tables.stream().mapToLong(TableFlush::memoryUsed).sum();
    }

    long records() {
        return records;
    }

    long rejects() {
        return rejects;
    }

    /** Starts writing the SSTables on other threads, and says when that has ended. */
    void startWriting(Runnable onEnd) {
        // A small table cannot keep all threads busy, and a large one ends by waiting for the disk.
        int busy = tables.stream().mapToInt(table -> table.ranges(threads)).max().orElseThrow();
        int tablesAtOnce = Math.min(threads, Math.max(2, threads / busy));
        written =
                CompletableFuture.runAsync(
                        () -> Parallel.map(tables, tablesAtOnce, TableFlush::write),
                        task -> new Thread(task, "sstkit-flush").start());
        CompletableFuture<Void> unused = written.whenComplete((done, failure) -> onEnd.run());
    }

    boolean isWritten() {
        return written.isDone();
    }

    void awaitWritten() {
        try {
            written.join();
        } catch (CompletionException e) {
            Parallel.rethrow(e.getCause());
            throw e;
        }
    }

    @Override
    public void close() {
        // The files may be deleted only once nothing writes to them.
        written.exceptionally(failure -> null).join();
        Closing.all(tables, TableFlush::close);
    }
}
