package io.sstkit.core.work;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task for each item of a list on a few threads.
 *
 * <p>Invariant: no task is still running when the call ends, however it ends. Only then may the
 * caller delete the files that the tasks write.
 */
public final class Parallel<T, R> {
    private final List<T> items;
    private final Function<T, R> task;
    private final AtomicReferenceArray<R> results;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final List<Thread> workers = new ArrayList<>();

    private Parallel(List<T> items, Function<T, R> task) {
        this.items = items;
        this.task = task;
        this.results = new AtomicReferenceArray<>(items.size());
    }

    /**
     * Returns the results in the order of the items, which is also the order in which tasks start.
     * The first failure interrupts the other tasks and is then thrown here; an interrupt of the
     * caller is passed on to them.
     */
    public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> task) {
        Parallel<T, R> run = new Parallel<>(items, task);
        int workers = Math.min(threads, items.size());
        SpareThreads spare = new SpareThreads(threads - workers);
        Runnable work = () -> spare.serve(run::work);
        if (workers <= 1) {
            work.run();
        } else {
            run.startWorkers(workers, work);
            run.awaitWorkers();
        }
        spare.dismiss();
        return run.resultsOrFailure();
    }

    private void startWorkers(int count, Runnable work) {
        for (int i = 0; i < count; i++) {
            workers.add(newThread(work, "worker-" + i));
        }
        // Holding the lock keeps an early failure from missing a worker that has yet to start.
        synchronized (workers) {
            workers.forEach(Thread::start);
        }
    }

    /** A daemon thread that has yet to be started. */
    public static Thread newThread(Runnable work, String role) {
        Thread thread = new Thread(work, "sstkit-" + role);
        thread.setDaemon(true);
        return thread;
    }

    private void work() {
        try {
            int index = next.getAndIncrement();
            while (index < items.size() && failure.get() == null) {
                results.set(index, task.apply(items.get(index)));
                index = next.getAndIncrement();
            }
        } catch (RuntimeException | Error e) {
            if (failure.compareAndSet(null, e)) {
                interruptWorkers();
            }
        }
    }

    private void interruptWorkers() {
        synchronized (workers) {
            workers.forEach(Thread::interrupt);
        }
    }

    private void awaitWorkers() {
        for (Thread worker : workers) {
            awaitEnd(worker, this::interruptWorkers);
        }
    }

    /**
     * Waits for a thread to end, even if interrupted. An interrupt runs the action, and is kept.
     */
    public static void awaitEnd(Thread thread, Runnable onInterrupt) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                onInterrupt.run();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Runs a short step to its end on another thread, out of the reach of an interrupt, which is
     * kept. A request that is cut off may leave something on a server that nobody knows to remove.
     */
    public static <T> T uninterrupted(Supplier<T> step) {
        Parallel<Supplier<T>, T> run = new Parallel<>(List.of(step), Supplier::get);
        Thread thread = newThread(run::work, "step");
        thread.start();
        awaitEnd(thread, () -> {});
        return run.resultsOrFailure().get(0);
    }

    /** Throws what another thread has thrown, if it is unchecked. */
    public static void rethrow(@Nullable Throwable thrown) {
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        }
        if (thrown instanceof Error error) {
            throw error;
        }
    }

    private List<R> resultsOrFailure() {
        rethrow(failure.get());
        List<R> list = new ArrayList<>(results.length());
        for (int i = 0; i < results.length(); i++) {
            list.add(Objects.requireNonNull(results.get(i)));
        }
        return list;
    }
}
