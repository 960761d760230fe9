package io.sstkit.tools.cli;

import io.sstkit.core.display.Printable;
import io.sstkit.ingest.input.ProgressListener;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar over bytes, for one task after another. It shows only when standard error is a
 * terminal. For any number of threads.
 */
public final class Progress implements ProgressListener, AutoCloseable {
    private static final int COLUMNS = 79;
    private static final int REDRAW_MILLIS = 200;

    private final Console console;
    private final long hiddenUntil;
    private boolean mayShow;

    /** Null between tasks. */
    private @Nullable String task;

    private long total;
    private long done;
    private long bytesRead;
    private @Nullable ProgressBar bar;
    private volatile boolean isDrawing;

    /** Work that ends within the delay neither shows a bar nor pays for one. */
    Progress(Console console, Duration delay) {
        this.console = console;
        hiddenUntil = System.nanoTime() + delay.toNanos();
        mayShow = console.isTerminal(Console.Channel.ERR);
    }

    @Override
    public synchronized void start(String name, long totalBytes) {
        end();
        task = name;
        set(0, totalBytes);
    }

    @Override
    public synchronized void read(long bytes) {
        bytesRead += bytes;
        set(done + bytes, total);
    }

    /** The sum of all that {@link #read} was told, over all tasks. */
    public synchronized long bytesRead() {
        return bytesRead;
    }

    @Override
    public synchronized void set(long doneBytes, long totalBytes) {
        done = doneBytes;
        total = totalBytes;
        if (bar == null && mayShow && task != null && System.nanoTime() - hiddenUntil >= 0) {
            isDrawing = true;
            bar =
                    new ProgressBarBuilder()
                            .setTaskName(Printable.line(task))
                            .setInitialMax(total)
                            .setUnit(" MiB", 1 << 20)
                            .setStyle(ProgressBarStyle.ASCII)
                            .setUpdateIntervalMillis(REDRAW_MILLIS)
                            .setConsumer(new DelegatingProgressBarConsumer(this::draw, COLUMNS))
                            .build();
        }
        if (bar != null) {
            bar.maxHint(total).stepTo(total < 0 ? done : Math.min(done, total));
        }
    }

    /** The bar draws from a timer thread, which may fire once more after the task has ended. */
    private void draw(String line) {
        synchronized (console) {
            if (isDrawing) {
                console.showStatus(line);
            }
        }
    }

    /** Erases the bar until the next task starts. */
    @Override
    public synchronized void end() {
        task = null;
        if (bar != null) {
            isDrawing = false;
            console.clearStatus();
            bar.close();
            bar = null;
        }
    }

    /** Erases the bar for good. */
    @Override
    public synchronized void close() {
        end();
        mayShow = false;
    }
}
