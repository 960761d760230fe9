package io.sstkit.storage;

import java.util.concurrent.locks.LockSupport;

/** One budget of bytes a second, shared by all the folders that it decorates and all threads. */
public final class Throttle {
    /** Idle time earns credit only up to this much, so that a pause is not followed by a flood. */
    private static final long MAX_CREDIT_NANOS = 100_000_000;

    private final double nanosPerByte;
    private long paidUntil = System.nanoTime();

    public Throttle(long bytesPerSecond) {
        this.nanosPerByte = 1e9 / (double) bytesPerSecond;
    }

    /** The same folder, with every byte that is read from its files counted. */
    public Folder limit(Folder folder) {
        return new MeteredFolder(folder, this::await);
    }

    /** Books a transfer at {@code now}, and gives the time at which it will have been paid for. */
    synchronized long book(int bytes, long now) {
        if (now - paidUntil > MAX_CREDIT_NANOS) {
            paidUntil = now - MAX_CREDIT_NANOS;
        }
        paidUntil += (long) (bytes * nanosPerByte);
        return paidUntil;
    }

    private void await(String location, int bytes) {
        long now = System.nanoTime();
        for (long until = book(bytes, now); until - now > 0; now = System.nanoTime()) {
            InterruptedWorkException.check(location);
            LockSupport.parkNanos(until - now);
        }
    }
}
