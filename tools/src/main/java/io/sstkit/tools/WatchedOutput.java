package io.sstkit.tools;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.concurrent.TimeUnit;

/** A standard stream that can tell when its reader has stopped reading. */
final class WatchedOutput extends OutputStream {
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    private final OutputStream sink;
    private volatile long writingSince;
    private volatile boolean writing;

    private WatchedOutput(OutputStream sink) {
        this.sink = sink;
    }

    /** A write that blocks goes on blocking. */
    static WatchedOutput of(FileDescriptor descriptor) {
        return new WatchedOutput(new FileOutputStream(descriptor));
    }

    /** A write that blocks fails once the stream is closed or the thread is interrupted. */
    static WatchedOutput breakable(FileDescriptor descriptor) {
        return new WatchedOutput(
                Channels.newOutputStream(new FileOutputStream(descriptor).getChannel()));
    }

    boolean isStalled() {
        return writing && System.nanoTime() - writingSince > STALL_NANOS;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        // An earlier interrupt would close a channel, and lose the summary of work that was done.
        boolean interrupted = Thread.interrupted();
        writingSince = System.nanoTime();
        writing = true;
        try {
            sink.write(bytes, offset, length);
        } finally {
            writing = false;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() throws IOException {
        sink.close();
    }
}
