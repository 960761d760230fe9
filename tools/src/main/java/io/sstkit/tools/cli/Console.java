package io.sstkit.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.display.Printable;
import io.sstkit.core.error.SstkitException;
import io.sstkit.table.TableSource;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A command's streams and signals. Notes, warnings and progress may come from any thread. */
public final class Console {
    /** The three standard streams, in the order of their file descriptors. */
    public enum Channel {
        IN,
        OUT,
        ERR
    }

    private static final String ERASE_LINE = "\r\u001b[K";

    /** A lookup ends sooner than this, and so shows no bar. */
    private static final Duration SCAN_DELAY = Duration.ofMillis(300);

    private final InputStream in;
    private final StandardOutput out;
    private final PrintStream err;
    private final Set<Channel> terminals;
    private boolean statusLineShown;
    private boolean summaryLost;
    private volatile @Nullable Progress scan;
    private volatile boolean isLog;
    private volatile @Nullable Runnable orderlyStop;

    public Console(InputStream in, OutputStream out, OutputStream err, Set<Channel> terminals) {
        this.in = in;
        this.out = new StandardOutput(out);
        this.err = new PrintStream(err, true, UTF_8);
        this.terminals = Set.copyOf(terminals);
    }

    public InputStream in() {
        return in;
    }

    /** Where results go. It is flushed when the command ends. */
    public StandardOutput out() {
        return out;
    }

    /**
     * Flushes the summary of work that has been published. A full log disk only warns, since a
     * failure would tell the caller that nothing was published.
     */
    public void flushSummary() {
        try {
            out.flush();
        } catch (SstkitException e) {
            if (!summaryLost) {
                warn("the work is done, but its summary is lost. " + e.getMessage());
            }
            summaryLost = true;
        }
    }

    public boolean isTerminal(Channel channel) {
        return terminals.contains(channel);
    }

    /** Prints lines on standard error, with their control characters spelled out. */
    public void note(String text) {
        print("INFO", "", text);
    }

    public void warn(String message) {
        print("WARN", "warning: ", message);
    }

    public void error(String message) {
        print("ERROR", "error: ", message);
    }

    /** From now on, each line on standard error starts with the time in UTC and a level. */
    public void startLog() {
        isLog = true;
    }

    private synchronized void print(String level, String label, String text) {
        showStatus("");
        String start =
                isLog
                        ? String.format(
                                Locale.ROOT,
                                "%1$tFT%1$tT.%1$tLZ %2$-5s ",
                                OffsetDateTime.now(ZoneOffset.UTC),
                                level)
                        : "";
        err.print(
                (isLog ? start : label)
                        + Printable.lines(SstkitException.forCommand(text))
                                .replace("\n", "\n" + start)
                        + "\n");
    }

    /** A progress bar that has no task yet. */
    public Progress progress() {
        return new Progress(this, Duration.ZERO);
    }

    /** Starts a progress bar over so many bytes, or over an unknown number if it is negative. */
    public Progress progress(String task, long totalBytes) {
        Progress progress = progress();
        progress.start(task, totalBytes);
        return progress;
    }

    /**
     * Starts the bar for reading a table, and returns what takes the bytes read. The bar lasts
     * until results flow, or the command ends.
     */
    public LongConsumer scan(String task, long totalBytes) {
        Progress progress = scanBar();
        progress.start(task, totalBytes);
        return progress::read;
    }

    private synchronized Progress scanBar() {
        if (scan == null) {
            scan = new Progress(this, SCAN_DELAY);
            // A bar would tear results that reach a terminal or a pager, but not those in a file.
            if (isTerminal(Channel.ERR) && !Files.isRegularFile(Path.of("/dev/stdout"))) {
                out.before(this::endScan);
            }
        }
        return scan;
    }

    /** Shows how much of a source has been read. Its table must not be open yet. */
    public TableSource watch(TableSource source) {
        if (isTerminal(Channel.ERR)) {
            source.reportReadsTo(scan("Reading", source.dataBytes()));
        }
        return source;
    }

    /** Erases what is left of {@link #scan}. */
    public void endScan() {
        Progress current = scan;
        if (current != null) {
            current.close();
        }
    }

    /**
     * Has Ctrl-C and SIGTERM run the action, on another thread, and then wait for the command to
     * end. Without this they interrupt the command's thread.
     */
    public void onStop(Runnable action) {
        orderlyStop = action;
    }

    /** The action given to {@link #onStop}, if any. */
    public Optional<Runnable> orderlyStop() {
        return Optional.ofNullable(orderlyStop);
    }

    /** Erases a progress bar, so that a result printed next starts on a clean line. */
    public void clearStatus() {
        showStatus("");
    }

    /** Replaces the last line of the terminal, which the next note or status erases. */
    synchronized void showStatus(String line) {
        if (statusLineShown || !line.isEmpty()) {
            err.print(ERASE_LINE + line);
        }
        statusLineShown = !line.isEmpty();
    }
}
