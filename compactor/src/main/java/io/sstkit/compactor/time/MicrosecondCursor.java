package io.sstkit.compactor.time;

import io.sstkit.core.merge.ActiveDeletion;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;

/**
 * Settles the merge's provisional times in microseconds, as {@link WriteTimeFix} explains.
 *
 * <p>Invariant: what survived the merge stays visible. A write that lands in the same microsecond
 * as the deletion under it is dated one later; a collection's deletion gives way instead.
 */
final class MicrosecondCursor extends ForwardingCursor {
    private final WriteTimeFix fix;
    private final ActiveDeletion active = new ActiveDeletion(false);
    private final Row marker = new Row();
    private Row current = marker;

    MicrosecondCursor(RowCursor source, WriteTimeFix fix) {
        super(source);
        this.fix = fix;
    }

    @Override
    public boolean nextPartition() {
        boolean found = source.nextPartition();
        if (found) {
            active.startPartition(settled(source.partition().deletion()));
            settle(source.partition().staticRow());
        }
        return found;
    }

    @Override
    public boolean nextRow() {
        while (source.nextRow()) {
            current = source.row();
            if (current.isMarker()) {
                active.pass(current.clustering(), settled(current.rangeAfter()), marker);
                current = marker;
            } else {
                settle(current);
            }
            if (!current.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Row row() {
        return current;
    }

    private Deletion settled(Deletion deletion) {
        deletion.set(fix.settleDeletion(deletion.timestamp()), deletion.localTime());
        return deletion;
    }

    private void settle(Row row) {
        if (!settled(row.deletion()).supersedes(active.current())) {
            row.deletion().clear();
        }
        long cover = Math.max(row.deletion().timestamp(), active.current().timestamp());
        Liveness liveness = row.liveness();
        if (liveness.exists()) {
            liveness.set(above(cover, liveness.timestamp()), liveness.ttl(), liveness.expiry());
        }
        if (row.isPackedWithoutDeletions()) {
            row.packedCells().setTimestamp(above(cover, row.packedCells().times().timestamp()));
        } else {
            settleCells(row, cover);
        }
    }

    private void settleCells(Row row, long cover) {
        int kept = 0;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            if (cell.isColumnDeletion()) {
                long time = fix.settleDeletion(cell.timestamp());
                for (int element = i + 1, end = row.endOfColumn(i); element < end; element++) {
                    time = Math.min(time, above(cover, row.cell(element).timestamp()) - 1);
                }
                cell.setTimestamp(time);
            } else {
                cell.setTimestamp(above(cover, cell.timestamp()));
            }
            if (cell.timestamp() > cover) {
                row.keepCell(i, kept++);
            }
        }
        row.truncateCells(kept);
    }

    private long above(long cover, long provisional) {
        return Math.max(cover + 1, fix.settleWrite(provisional));
    }
}
