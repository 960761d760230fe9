package io.sstkit.writer.sort;

import io.sstkit.core.row.RowCursor;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Parallel;
import io.sstkit.storage.Folder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The runs on disk, oldest first. Whenever {@code fanIn} runs have been merged equally often, the
 * oldest of them are merged into one, so that the final merge has few inputs however large the
 * load.
 */
final class SpilledRuns {
    /** Merging only some spares a load with a few runs too many from rewriting all its rows. */
    private static final int MAX_MERGED = 16;

    private record Run(List<RunFile> files, int level) {}

    private final Supplier<Folder> scratch;
    private final SortContext context;
    private final int threads;
    private final List<Run> runs = new ArrayList<>();
    private int runsWritten;

    SpilledRuns(Supplier<Folder> scratch, SortContext context, int threads) {
        this.scratch = scratch;
        this.context = context;
        this.threads = threads;
    }

    /** Writes a new run, a file and a thread for each of the ranges, which cover all tokens. */
    void add(List<TokenRange> ranges, Function<TokenRange, RowCursor> rows) {
        runs.add(write(ranges, rows, 0));
    }

    /** Merges runs where enough have piled up. */
    void consolidate(List<TokenRange> ranges, int fanIn) {
        for (int end = runs.size(); end >= fanIn; ) {
            int level = runs.get(end - 1).level();
            int start = end - 1;
            while (start > 0 && runs.get(start - 1).level() == level) {
                start--;
            }
            if (end - start < fanIn) {
                return;
            }
            List<Run> oldest = runs.subList(start, start + Math.min(fanIn, MAX_MERGED));
            Run merged = write(ranges, range -> context.merge(cursors(oldest, range)), level + 1);
            delete(oldest);
            runs.add(start, merged);
            end = start + 1;
        }
    }

    private Run write(List<TokenRange> ranges, Function<TokenRange, RowCursor> rows, int level) {
        Folder folder = scratch.get();
        String prefix = "run-" + runsWritten++ + "-from";
        Function<TokenRange, RunFile> task =
                range -> {
                    try (RowCursor cursor = rows.apply(range)) {
                        return RunFile.write(
                                folder, prefix + range.first(), range, cursor, context);
                    }
                };
        return new Run(Parallel.map(ranges, threads, task), level);
    }

    /** Cursors on the files that reach into the range, oldest first. */
    List<RowCursor> cursors(TokenRange range) {
        return cursors(runs, range);
    }

    private List<RowCursor> cursors(List<Run> chosen, TokenRange range) {
        List<RowCursor> cursors = new ArrayList<>();
        for (Run run : chosen) {
            for (RunFile file : run.files()) {
                if (file.tokens().overlaps(range)) {
                    cursors.add(file.cursor(range, context));
                }
            }
        }
        return cursors;
    }

    void deleteAll() {
        delete(runs);
    }

    private static void delete(List<Run> chosen) {
        for (Run run : chosen) {
            run.files().forEach(RunFile::delete);
        }
        chosen.clear();
    }
}
