package io.sstkit.compactor.merge;

import io.sstkit.compactor.plan.Candidate;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.StoredRun;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Counts the partitions of one input, and turns them into progress. */
final class CountingCursor implements RowCursor {
    private static final long PROGRESS_STEP = 1 << 20;

    // Not a ForwardingCursor, whose calls see many cursor classes and so are not inlined.
    private final RowCursor source;
    private final double bytesPerPartition;
    private final LongConsumer progress;
    private final LongConsumer onClose;
    private long partitions;
    private double unreported;

    CountingCursor(RowCursor source, Candidate input, LongConsumer progress, LongConsumer onClose) {
        this.source = source;
        this.bytesPerPartition =
                (double) input.bytes()
                        / (double) Math.max(1, input.sstable().stats().partitionCount());
        this.progress = progress;
        this.onClose = onClose;
    }

    @Override
    public boolean nextPartition() {
        if (unreported >= PROGRESS_STEP) {
            report();
        }
        if (!source.nextPartition()) {
            return false;
        }
        partitions++;
        unreported += bytesPerPartition;
        return true;
    }

    private void report() {
        progress.accept((long) unreported);
        unreported = 0;
    }

    @Override
    public Partition partition() {
        return source.partition();
    }

    @Override
    public boolean nextRow() {
        return source.nextRow();
    }

    @Override
    public Row row() {
        return source.row();
    }

    @Override
    public @Nullable StoredRun run() {
        return source.run();
    }

    @Override
    public void close() {
        source.close();
        report();
        onClose.accept(partitions);
    }
}
