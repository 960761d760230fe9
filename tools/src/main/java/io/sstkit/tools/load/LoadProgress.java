package io.sstkit.tools.load;

import io.sstkit.ingest.input.ProgressListener;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.Progress;
import java.util.concurrent.atomic.AtomicLong;

/** Shows the phases of a load, and counts the bytes that it reads. */
public final class LoadProgress implements ProgressListener {
    private final Console console;
    private final AtomicLong bytesRead = new AtomicLong();
    private volatile Progress bar = Progress.HIDDEN;

    public LoadProgress(Console console) {
        this.console = console;
    }

    @Override
    public void start(String phase, long totalBytes) {
        end();
        bar = console.progress(phase, totalBytes);
    }

    @Override
    public void read(long bytes) {
        bytesRead.addAndGet(bytes);
        bar.advance(bytes);
    }

    @Override
    public void set(long doneBytes, long totalBytes) {
        bar.set(doneBytes, totalBytes);
    }

    long bytesRead() {
        return bytesRead.get();
    }

    @Override
    public void end() {
        bar.close();
        bar = Progress.HIDDEN;
    }
}
