package io.sstkit.writer.mutation;

import io.sstkit.core.merge.ActiveDeletion;
import io.sstkit.core.merge.RowMerger;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.PackedCells;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.StoredRun;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns provisional timestamps into real ones, as {@link WriteClock} explains.
 *
 * <p>Deletions that differed only in order of arrival become equal, so that one inside another says
 * nothing any more. Those are dropped, which keeps the cursor in merged form.
 */
final class SettlingCursor extends ForwardingCursor {
    private final WriteClock clock;
    private final LongUnaryOperator settleWrite;
    private final ActiveDeletion active = new ActiveDeletion(false);
    private final RowMerger merger = new RowMerger(TieBreak.CASSANDRA);
    private final Row tidied = new Row();
    private Row current = tidied;

    SettlingCursor(RowCursor source, WriteClock clock) {
        super(source);
        this.clock = clock;
        this.settleWrite = clock::settleWrite;
    }

    @Override
    public boolean nextPartition() {
        if (!source.nextPartition()) {
            return false;
        }
        Partition partition = source.partition();
        settle(partition.deletion());
        active.startPartition(partition.deletion());
        if (settle(partition.staticRow())) {
            tidy(partition.staticRow());
            partition.staticRow().set(tidied);
        }
        return true;
    }

    @Override
    public boolean nextRow() {
        while (source.nextRow()) {
            Row item = source.row();
            Row result = tidied;
            if (item.isMarker()) {
                settle(item.rangeAfter());
                active.pass(item.clustering(), item.rangeAfter(), tidied);
            } else if (settle(item)) {
                tidy(item);
            } else {
                result = item;
            }
            if (current != result) {
                current = result; // Comparing a reference costs less than storing it.
            }
            if (!result.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Row row() {
        return current;
    }

    @Override
    public @Nullable StoredRun run() {
        StoredRun run = active.current().exists() ? null : source.run();
        if (run != null) {
            run.retime(settleWrite);
        }
        return run;
    }

    private void tidy(Row row) {
        merger.add(row);
        merger.mergeInto(tidied, active.current());
    }

    /** Returns whether one deletion might now cover another. */
    private boolean settle(Row row) {
        Liveness liveness = row.liveness();
        liveness.set(clock.settleWrite(liveness.timestamp()), liveness.ttl(), liveness.expiry());
        settle(row.deletion());
        boolean nested = row.deletion().exists() || active.current().exists();
        if (row.isPacked()) {
            PackedCells cells = row.packedCells();
            cells.setTimestamp(clock.settleWrite(cells.times().timestamp()));
            if (cells.deletionCount() > 0) {
                settle(cells.columnDeletion());
            }
            return nested;
        }
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            if (cell.isTombstone()) {
                cell.setTimestamp(clock.settleDeletion(cell.timestamp()));
                nested |= cell.hasPath();
            } else {
                cell.setTimestamp(clock.settleWrite(cell.timestamp()));
            }
        }
        return nested;
    }

    private void settle(Deletion deletion) {
        deletion.set(clock.settleDeletion(deletion.timestamp()), deletion.localTime());
    }
}
