package io.sstkit.compactor.merge;

import io.sstkit.compactor.plan.Merge;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Parallel;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.table.directory.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Shares threads and memory among the merges of a plan. */
public final class MergeScheduler {
    /** A thread of its own is not worth another SSTable for less input than this. */
    static final long MIN_BYTES_PER_RANGE = 4 << 20;

    /** Each writer keeps a few files open, and together they must fit under a limit of 1024. */
    private static final int MAX_THREADS = 64;

    private record Task(MergeWriter writer, TokenRange range) {}

    private final List<Task> tasks = new ArrayList<>();
    private final int threads;
    private final long memoryPerThread;
    private final boolean needsScratch;

    /**
     * If memory is short, use fewer threads. Merge in passes only if one thread still does not fit.
     */
    public MergeScheduler(List<MergeWriter> writers, int maxThreads, long jobMemory) {
        long memory = jobMemory - MemoryBudget.forFilters(jobMemory);
        long onePass = 1;
        long totalBytes = 1;
        for (MergeWriter writer : writers) {
            onePass = Math.max(onePass, writer.memoryForOnePass());
            totalBytes += writer.merge().bytes();
        }
        long affordable = Math.min(Math.min(maxThreads, MAX_THREADS), memory / onePass);
        threads = (int) Math.max(1, affordable);
        memoryPerThread = memory / threads;
        needsScratch = affordable == 0;
        for (MergeWriter writer : writers) {
            for (TokenRange range : writer.split(partsOf(writer.merge(), totalBytes))) {
                tasks.add(new Task(writer, range));
            }
        }
    }

    private int partsOf(Merge merge, long totalBytes) {
        if (merge.targetSize() == Merge.UNSPLIT) {
            return 1;
        }
        long share = (long) Math.ceil((double) merge.bytes() / (double) totalBytes * threads);
        return (int) Math.max(1, Math.min(share, merge.bytes() / MIN_BYTES_PER_RANGE));
    }

    /** About how large the SSTables would be that so many threads write for this merge alone. */
    public static long outputSize(Merge merge, int threads) {
        long share = merge.bytes() / Math.min(threads, MAX_THREADS);
        return Math.min(merge.targetSize(), Math.max(MIN_BYTES_PER_RANGE, share));
    }

    /** Whether some merge may be merged in passes, whose files need room beside the outputs. */
    public boolean needsScratch() {
        return needsScratch;
    }

    /** The outputs come in the order of merges, and of keys within a merge. */
    public List<MergeOutput> run(Staging staging, LongConsumer progress) {
        return Parallel.map(
                tasks,
                threads,
                task -> task.writer().write(task.range(), staging, memoryPerThread, progress));
    }
}
