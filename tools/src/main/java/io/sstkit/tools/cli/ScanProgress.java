package io.sstkit.tools.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The progress bar of a command that reads tables and prints results. It appears only once the work
 * has gone on for a moment, so a lookup neither shows one nor pays for it.
 */
public final class ScanProgress {
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    private final Console console;
    private final long created = System.nanoTime();
    private @Nullable Progress bar;
    private long done;
    private boolean ended;

    ScanProgress(Console console) {
        this.console = console;
    }

    /** Replaces any earlier task. Returns what any thread tells of the bytes that it has read. */
    public synchronized LongConsumer start(String task, long totalBytes) {
        closeBar();
        done = 0;
        return bytes -> advance(task, totalBytes, bytes);
    }

    private synchronized void advance(String task, long totalBytes, long bytes) {
        done += bytes;
        if (bar == null && !ended && System.nanoTime() - created > PATIENCE_NANOS) {
            bar = console.progress(task, totalBytes);
        }
        if (bar != null) {
            bar.set(Math.min(done, totalBytes), totalBytes);
        }
    }

    /** Results that reach a terminal or a pager would be torn by a bar. Those in a file are not. */
    synchronized void beforeResults() {
        if (!ended && !Files.isRegularFile(Path.of("/dev/stdout"))) {
            end();
        }
    }

    synchronized void end() {
        closeBar();
        ended = true;
    }

    private void closeBar() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
