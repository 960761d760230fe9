package io.sstkit.compactor.job;

import io.sstkit.compactor.plan.Merge;
import io.sstkit.compactor.plan.MergePlan;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.Parallel;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterSession;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the strategy's minor compactions on a thread of its own, through a session that others are
 * writing to. Safe for use by many threads. Close it before the session.
 */
public final class BackgroundCompactor implements AutoCloseable {
    /** SSTables expire while nothing is written, so an idle table is looked at this often. */
    private static final long IDLE_MILLIS = 60_000;

    private final WriterSession session;
    private final RewriteJob job;
    private final Consumer<RewriteResult> onCompaction;
    private final Lock turn;
    private final Thread thread = Parallel.newThread(this::run, "compactor");

    // All guarded by this.
    private boolean due = true;
    private boolean working;
    private boolean closed;
    private @Nullable Throwable failure;

    private BackgroundCompactor(
            WriterSession session,
            RewriteJob job,
            Lock turn,
            Consumer<RewriteResult> onCompaction) {
        this.turn = turn;
        this.session = session;
        this.job = job;
        this.onCompaction = onCompaction;
    }

    /**
     * Starts by compacting what is due already.
     *
     * @param turn is held for each compaction, so that several tables can share the resources
     * @param onCompaction is called on the compactor's thread after each commit
     */
    public static BackgroundCompactor start(
            WriterSession session,
            Clock clock,
            Resources resources,
            Lock turn,
            Consumer<RewriteResult> onCompaction) {
        RewriteJob job = RewriteJob.through(session).purging(PurgeRule.at(clock)).using(resources);
        BackgroundCompactor compactor = new BackgroundCompactor(session, job, turn, onCompaction);

        compactor.thread.start();
        return compactor;
    }

    /** Call after each commit of new SSTables. Throws what stopped an earlier compaction. */
    public synchronized void wake() {
        throwIfFailed();
        due = true;
        notifyAll();
    }

    /** Reads every SSTable's statistics, so ask once a flush and not once a record. */
    public Backlog backlog() {
        throwIfFailed();
        try (DirectorySnapshot snapshot = session.snapshot()) {
            if (snapshot.files().isEmpty()) {
                return new Backlog(0, 0, 0, 0);
            }
            try (TableSource source = TableSource.of(snapshot, job.source().options());
                    RewriteInput input = new RewriteInput(job, source)) {
                Planner planner = input.planner();
                List<Merge> merges = planner.isAutomatic() ? planner.backlog() : List.of();
                return new Backlog(
                        snapshot.files().size(),
                        merges.size(),
                        merges.stream().mapToInt(merge -> merge.inputs().size()).sum(),
                        merges.stream().mapToLong(Merge::bytes).sum());
            }
        }
    }

    /** Waits until the strategy has nothing left to do; false if the time ran out first. */
    public synchronized boolean awaitIdle(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while ((due || working) && failure == null && !closed) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedWorkException(session.folder().location());
            }
        }
        throwIfFailed();
        return true;
    }

    private synchronized void throwIfFailed() {
        if (failure != null) {
            throw new SstkitException("Compaction failed: " + failure.getMessage(), failure);
        }
    }

    private void run() {
        try {
            while (awaitTurn()) {
                compactUntilSettled();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            stopWith(e);
        }
    }

    private synchronized boolean awaitTurn() throws InterruptedException {
        working = false;
        notifyAll();
        long deadline = System.currentTimeMillis() + IDLE_MILLIS;
        for (long left = IDLE_MILLIS; !due && !closed && left > 0; ) {
            wait(left);
            left = deadline - System.currentTimeMillis();
        }
        due = false;
        working = true;
        return !closed;
    }

    private synchronized void stopWith(Throwable cause) {
        failure = closed ? null : cause;
        notifyAll();
    }

    private void compactUntilSettled() throws InterruptedException {
        session.tidy();
        List<String> lastOutputs = List.of();
        while (hasSSTables()) {
            Set<String> justWritten = Set.copyOf(lastOutputs);
            RewriteResult report;
            turn.lockInterruptibly();
            try {
                report = job.selecting(planner -> next(planner, justWritten)).run();
            } finally {
                turn.unlock();
            }
            if (report.before().sstables().isEmpty()) {
                return;
            }
            onCompaction.accept(report);
            lastOutputs = report.after().sstables();
        }
    }

    private boolean hasSSTables() {
        try (DirectorySnapshot snapshot = session.snapshot()) {
            return !snapshot.files().isEmpty();
        }
    }

    /** One merge at a time, and never one that would only write again what was just written. */
    private static MergePlan next(Planner planner, Set<String> justWritten) {
        MergePlan nothing = new MergePlan(List.of(), List.of());
        MergePlan plan = planner.isAutomatic() ? planner.minor().firstMergeOnly() : nothing;
        boolean repeats =
                plan.expired().isEmpty()
                        && plan.merges().stream().allMatch(merge -> merge.repeats(justWritten));
        return repeats ? nothing : plan;
    }

    /** Abandons a running compaction, which leaves the directory as it was, and waits for that. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        thread.interrupt();
        Parallel.awaitEnd(thread, thread::interrupt);
    }
}
