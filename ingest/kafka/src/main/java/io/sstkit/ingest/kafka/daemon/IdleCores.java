package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.work.Parallel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * The cores that no fetcher keeps busy, because the topic has few partitions or some have nothing
 * to read. They decode for the fetchers that have work. Safe for use by many threads.
 */
final class IdleCores implements AutoCloseable {
    private final ExecutorService helpers;
    private final int threads;
    private final AtomicInteger busyFetchers = new AtomicInteger();
    private final AtomicInteger handedOver = new AtomicInteger();

    IdleCores(int threads) {
        this.threads = threads;
        this.helpers =
                Executors.newFixedThreadPool(
                        Math.max(1, threads - 1), work -> Parallel.newThread(work, "decoder"));
    }

    /** Counts a fetcher in with 1, and out with -1. */
    void addBusy(int fetchers) {
        busyFetchers.addAndGet(fetchers);
    }

    /** Runs the task on the calling thread, unless an idle core can take it. */
    <T> CompletableFuture<T> runOrHandOver(Supplier<T> task) {
        int busy = Math.max(1, busyFetchers.get());
        int idle = threads - busy;
        // A task may wait for each fetcher, so that a core has one to go on with during a poll.
        int room = idle + Math.min(idle, busy);
        if (handedOver.getAndUpdate(count -> count < room ? count + 1 : count) >= room) {
            return CompletableFuture.completedFuture(task.get());
        }
        return CompletableFuture.supplyAsync(task, helpers)
                .whenComplete((result, failure) -> handedOver.decrementAndGet());
    }

    /** How many of a fetcher's tasks may wait for their turn, which bounds their memory. */
    int maxPending() {
        return threads / Math.max(1, busyFetchers.get()) + 1;
    }

    @Override
    public void close() {
        helpers.shutdownNow();
    }
}
