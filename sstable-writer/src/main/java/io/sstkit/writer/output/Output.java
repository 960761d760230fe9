package io.sstkit.writer.output;

import io.sstkit.core.row.RowCursor;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Parallel;
import io.sstkit.core.work.SlowStart;
import io.sstkit.format.sstable.SSTableWriter;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.sstable.WrittenSSTable;
import io.sstkit.format.version.Version;
import io.sstkit.table.directory.Staging;
import io.sstkit.writer.sort.RowSource;
import java.util.ArrayList;
import java.util.List;

/**
 * Where and how SSTables are written. They stay in the staging area until the caller commits them.
 *
 * @param targetSize the size of Data.db at which an SSTable ends, after the partition at hand
 */
public record Output(Staging staging, Version version, WriteSpec spec, long targetSize) {
    public static final long DEFAULT_TARGET_SIZE = 1L << 30;

    private static final SlowStart SLOW_START = new SlowStart();

    /** Writes all of a source, a token range to a thread. The SSTables come back in key order. */
    public List<WrittenSSTable> write(RowSource source, int threads) {
        return write(source, threads, threads);
    }

    /** The same in at most so many ranges. The threads that are left over help to compress. */
    public List<WrittenSSTable> write(RowSource source, int maxRanges, int threads) {
        List<WrittenSSTable> all = new ArrayList<>();
        for (List<WrittenSSTable> part :
                Parallel.map(
                        source.split(maxRanges),
                        threads,
                        range -> SLOW_START.run(() -> write(source, range)))) {
            all.addAll(part);
        }
        return all;
    }

    private List<WrittenSSTable> write(RowSource source, TokenRange range) {
        try (SSTableSeries series = newSeries()) {
            try (RowCursor rows = source.open(range)) {
                series.appendAll(rows);
            }
            return series.finish();
        }
    }

    public SSTableSeries newSeries() {
        return new SSTableSeries(this);
    }

    SSTableWriter newWriter() {
        return new SSTableWriter(staging.newSSTable(version), spec);
    }
}
