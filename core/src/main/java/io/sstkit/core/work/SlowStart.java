package io.sstkit.core.work;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Keeps a row loop on few threads while the JIT first compiles it. Until then the loop counts its
 * calls and branches in memory that all threads share, so more threads only take time from each
 * other and from the compiler. Keep one for each loop, for the life of the JVM.
 */
public final class SlowStart {
    /** How many threads run the loop meanwhile. */
    public static final int THREADS = 2;

    private static final long NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    private final Semaphore places = new Semaphore(THREADS);
    private boolean hasBegun;
    private long end;

    /** The first call of this or of {@link #run} begins it. */
    public boolean isOver() {
        return nanosLeft() <= 0;
    }

    /** Runs the task once a place is free or the slow start is over, whichever comes first. */
    public <T> T run(Supplier<T> task) {
        boolean hasPlace;
        try {
            hasPlace = places.tryAcquire(nanosLeft(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException forTheTask) {
            Thread.currentThread().interrupt();
            hasPlace = false;
        }
        try {
            return task.get();
        } finally {
            places.release(hasPlace ? 1 : 0);
        }
    }

    private synchronized long nanosLeft() {
        if (!hasBegun) {
            hasBegun = true;
            end = System.nanoTime() + NANOS;
        }
        return end - System.nanoTime();
    }
}
