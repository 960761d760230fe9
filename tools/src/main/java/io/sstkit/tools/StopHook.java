package io.sstkit.tools;

import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Gives a command time to clean up when Ctrl-C or SIGTERM begins the JVM's shutdown.
 *
 * <p>Invariant: the exit status tells what happened. A command that finishes its work in spite of
 * the signal exits with its own status; one that is cut short exits with the signal's.
 */
final class StopHook extends Thread {
    /** A command that ignores its interrupt for this long is abandoned, as a crash would. */
    private static final long CLEAN_UP_SECONDS = 5;

    private static final long POLL_MILLIS = 50;

    private final Thread command;
    private final Console console;
    private final WatchedOutput out;
    private final WatchedOutput err;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile ExitStatus status = ExitStatus.FAILED;

    StopHook(Thread command, Console console, WatchedOutput out, WatchedOutput err) {
        super("sstkit-stop");
        this.out = out;
        this.err = err;
        this.command = command;
        this.console = console;
    }

    /**
     * Ends the process after the command. After a signal it only returns: an exit that came just as
     * the JVM's hooks ended would replace the signal's status.
     */
    void exit(ExitStatus status) {
        boolean isSignalled = getState() != State.NEW;
        this.status = status;
        ended.countDown();
        if (!isSignalled) {
            System.exit(status.code());
        }
    }

    @Override
    public void run() {
        if (ended.getCount() == 0) {
            return;
        }
        try {
            if (stopCommand()) {
                Runtime.getRuntime().halt(status.code());
            }
        } catch (InterruptedException e) {
            interrupt();
        }
    }

    /** Returns true if the command finished its work, so that its own exit status counts. */
    private boolean stopCommand() throws InterruptedException {
        Optional<Runnable> orderlyStop = console.orderlyStop();
        if (orderlyStop.isPresent()) {
            orderlyStop.get().run();
            while (!endsSoon()) {
                breakStalledOutput();
            }
            return true;
        }
        command.interrupt();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(CLEAN_UP_SECONDS);
        while (!endsSoon()) {
            if (err.isStalled() || System.nanoTime() - deadline > 0) {
                return false;
            }
            breakStalledOutput();
        }
        return status != ExitStatus.FAILED;
    }

    private boolean endsSoon() throws InterruptedException {
        return ended.await(POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Fails a write that waits for a pager or a stuck pipe, so that the command can clean up. */
    private void breakStalledOutput() {
        try {
            if (out.isStalled()) {
                out.close();
            }
        } catch (IOException e) {
            console.warn("cannot close standard output: " + e.getMessage());
        }
    }
}
