package io.sstkit.core.work;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The threads that a {@link Parallel} run was allowed and has no task for. Its tasks may hand them
 * chores, so that work which cannot be cut by token, such as one giant partition, still has help.
 *
 * <p>Invariant: tasks and chores together never keep more threads busy than the run was allowed.
 */
public final class SpareThreads {
    private static final ThreadLocal<SpareThreads> OF_CURRENT_TASK = new ThreadLocal<>();

    private final Semaphore idle;
    private @Nullable ExecutorService threads;

    /** A chore under way. Whoever started it must wait for it before their task ends. */
    public static final class Chore {
        private final CompletableFuture<@Nullable Throwable> outcome = new CompletableFuture<>();

        private Chore() {}

        /** Waits for the end, even if interrupted, and throws what the chore threw. */
        public void await() {
            Parallel.rethrow(outcome.join());
        }
    }

    SpareThreads(int count) {
        idle = new Semaphore(count);
    }

    /** Null, with nothing done, unless the caller is a task of a run that has a thread to spare. */
    public static @Nullable Chore tryStart(Runnable work) {
        SpareThreads spare = OF_CURRENT_TASK.get();
        if (spare == null || !spare.idle.tryAcquire()) {
            return null;
        }
        Chore chore = new Chore();
        spare.threads().execute(() -> chore.outcome.complete(spare.failureOf(work)));
        return chore;
    }

    private @Nullable Throwable failureOf(Runnable work) {
        try {
            work.run();
            return null;
        } catch (RuntimeException | Error e) {
            return e;
        } finally {
            idle.release();
        }
    }

    private synchronized ExecutorService threads() {
        if (threads == null) {
            threads = Executors.newCachedThreadPool(work -> Parallel.newThread(work, "spare"));
        }
        return threads;
    }

    /** Runs a worker's tasks on this thread. Once they are done, it counts as spare. */
    void serve(Runnable tasks) {
        SpareThreads outer = OF_CURRENT_TASK.get();
        OF_CURRENT_TASK.set(this);
        try {
            tasks.run();
        } finally {
            OF_CURRENT_TASK.set(outer);
            idle.release();
        }
    }

    synchronized void dismiss() {
        if (threads != null) {
            threads.shutdown();
        }
    }
}
