package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.work.Parallel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fetchers among which a topic's partitions are divided. The topic's thread owns them.
 *
 * <p>Invariant: a partition has one fetcher at a time, so its records are applied in order. And a
 * flush is sealed only while no fetcher is between reading a record and applying it, so that its
 * offsets name exactly its records.
 */
final class Fetchers implements AutoCloseable {
    /**
     * Beyond two, fetchers are added only while each can fetch over 4 MiB of bulky records at once.
     * The launcher's JVM leaves arrays of that size in place, but would copy smaller ones.
     */
    private static final long MEMORY_PER_FETCHER = 256 << 20;

    final FlushFiller filler;
    final AssignedPartitions assignment;
    final IdleCores idleCores;
    private final DaemonContext context;
    private final int threads;
    private final Thread owner = Thread.currentThread();

    /** Fetchers share it for each step, and a seal takes it alone. */
    private final ReadWriteLock gate = new ReentrantReadWriteLock();

    private final List<Fetcher> running = new ArrayList<>();
    private final AtomicReference<@Nullable RuntimeException> reported = new AtomicReference<>();
    private final AtomicReference<@Nullable Throwable> breakdown = new AtomicReference<>();
    private List<PartitionReader> beingRead = List.of();
    private volatile boolean isPaused;

    Fetchers(DaemonContext context, FlushFiller filler, AssignedPartitions assignment) {
        this.context = context;
        this.filler = filler;
        this.assignment = assignment;
        this.threads = context.threads();
        this.idleCores = new IdleCores(threads);
    }

    /** Has these partitions read on from where they stand, unless reading is to pause. */
    void read(Collection<PartitionReader> partitions, boolean pause) {
        isPaused = pause;
        List<PartitionReader> wanted = List.copyOf(partitions);
        if (!pause && !wanted.equals(beingRead)) {
            stop();
            start(wanted);
        }
        running.forEach(fetcher -> LockSupport.unpark(fetcher.thread));
    }

    private void start(List<PartitionReader> readers) {
        long memory = context.memory().getAsLong();
        long affordable = Math.max(2, memory / MEMORY_PER_FETCHER);
        int count = (int) Math.min(affordable, Math.min(threads, readers.size()));
        for (int first = 0; first < count; first++) {
            List<PartitionReader> share =
                    IntStream.iterate(first, i -> i < readers.size(), i -> i + count)
                            .mapToObj(readers::get)
                            .toList();
            running.add(new Fetcher(context, this, share, memory / count));
        }
        beingRead = readers;
        running.forEach(fetcher -> fetcher.thread.start());
    }

    /** Applies all that has been read, or all before a halt. Then nothing is read until asked. */
    void stop() {
        join();
        // The next fetchers meet that failure again, if it still matters.
        reported.set(null);
        Parallel.rethrow(breakdown.get());
    }

    private void join() {
        running.forEach(Fetcher::stop);
        running.forEach(fetcher -> Parallel.awaitEnd(fetcher.thread, () -> {}));
        running.clear();
        beingRead = List.of();
    }

    /** Applies all that has been read, or all before a halt, and runs the seal before any more. */
    void whileDrained(Runnable seal) {
        runHolding(
                gate.writeLock(),
                () -> {
                    running.forEach(fetcher -> fetcher.pipeline.drain());
                    seal.run();
                });
    }

    /**
     * What has kept a fetcher from getting records, if anything. Then all have been stopped, and
     * what they have applied is still good. A failure to apply records is thrown instead.
     */
    @Nullable RuntimeException failure() {
        RuntimeException failure = reported.get();
        if (failure != null || breakdown.get() != null) {
            stop();
        }
        return failure;
    }

    /** For a fetcher: whether to read more of this partition just now. */
    boolean mayRead(PartitionReader reader) {
        return !isPaused && filler.halt() == null && !filler.isFull() && !reader.needsFlush();
    }

    /** For a fetcher: runs a step that no seal may interrupt, nor follow if it fails. */
    void betweenSeals(Runnable step) {
        runHolding(gate.readLock(), step);
    }

    /** A failure is noted before the lock is released, so that no later step or seal misses it. */
    private void runHolding(Lock lock, Runnable step) {
        lock.lock();
        try {
            Parallel.rethrow(breakdown.get());
            step.run();
        } catch (RuntimeException | Error e) {
            breakDown(e);
            throw e;
        } finally {
            lock.unlock();
        }
    }

    /** For a fetcher: see {@link #failure}. */
    void report(RuntimeException failure) {
        reported.compareAndSet(null, failure);
        wakeOwner();
    }

    /** Notes that the filling flush may lack records that were read, and must not be published. */
    void breakDown(Throwable cause) {
        breakdown.compareAndSet(null, cause);
        wakeOwner();
    }

    void wakeOwner() {
        LockSupport.unpark(owner);
    }

    @Override
    public void close() {
        join();
        idleCores.close();
    }
}
