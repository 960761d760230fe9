package io.sstkit.core.history;

import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;
import org.jspecify.annotations.Nullable;

/**
 * Lends the writes and deletions that a subclass chooses by their times. It passes over the rows
 * and partitions of which nothing is left.
 */
public abstract class VersionFilter extends ForwardingCursor {
    private static final int MICROS_PER_MILLI = 1000;

    /** Whether the source already stands on the item that {@link #nextRow} is to lend. */
    private boolean peeked;

    /** Kept here, so that {@link #row} need not ask down the chain of cursors again. */
    private Row item = new Row();

    protected VersionFilter(RowCursor source) {
        super(source);
    }

    /** Asked of each value and each row's liveness. The expiry is {@code NEVER} without a TTL. */
    protected abstract boolean keepsWrite(long timestamp, long expiry);

    /** Asked of every kind of deletion, with the write time of the statement that made it. */
    protected abstract boolean keepsDeletion(long timestamp);

    /**
     * Asked of the deletion of a whole collection or user type.
     *
     * <p>A DELETE dates it at the statement's write time. An assignment dates it one microsecond
     * earlier, to spare the new elements. Taken at its word, it would make the collection look
     * empty just before each assignment.
     */
    protected boolean keepsColumnDeletion(Row row, int index) {
        long timestamp = row.cell(index).timestamp();
        boolean asDelete = keepsDeletion(timestamp);
        boolean asAssignment = keepsDeletion(timestamp + 1);
        return asDelete != asAssignment && isStatementTime(row, timestamp + 1)
                ? asAssignment
                : asDelete;
    }

    /** Asked of the tombstone of one cell or element, while its row is still as it is stored. */
    protected boolean keepsCellDeletion(Row row, Cell tombstone) {
        return keepsDeletion(tombstone.timestamp());
    }

    /** An assignment of null leaves no element to show its time, but most clocks tick in millis. */
    private static boolean isStatementTime(Row row, long timestamp) {
        boolean found =
                timestamp % MICROS_PER_MILLI == 0 || row.liveness().timestamp() == timestamp;
        for (int i = 0; !found && i < row.cellCount(); i++) {
            found = row.cell(i).timestamp() == timestamp && !row.cell(i).isColumnDeletion();
        }
        return found;
    }

    @Override
    public final boolean nextPartition() {
        return enterPartition(null);
    }

    /** With a sieve, for a subclass that would keep whole every row that it passes over. */
    final boolean enterPartition(@Nullable RowSieve sieve) {
        peeked = false;
        while (sieve == null ? source.nextPartition() : source.nextPartition(sieve)) {
            Partition partition = source.partition();
            filter(partition.deletion());
            filterRow(partition.staticRow());
            if (!partition.isEmpty()) {
                return true;
            }
            peeked = advance(sieve);
            if (peeked) {
                return true;
            }
        }
        return false;
    }

    @Override
    public final boolean nextRow() {
        return enterRow(null);
    }

    final boolean enterRow(@Nullable RowSieve sieve) {
        boolean found = peeked || advance(sieve);
        peeked = false;
        return found;
    }

    @Override
    public final Row row() {
        return item;
    }

    private boolean advance(@Nullable RowSieve sieve) {
        while (sieve == null ? source.nextRow() : source.nextRow(sieve)) {
            item = source.row();
            if (item.isMarker()) {
                filter(item.rangeBefore());
                filter(item.rangeAfter());
            } else {
                filterRow(item);
            }
            if (!item.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void filter(Deletion deletion) {
        if (deletion.exists() && !keepsDeletion(deletion.timestamp())) {
            deletion.clear();
        }
    }

    private void filterRow(Row row) {
        // Cells go first, since a column deletion is judged by the row as it is stored.
        if (!row.isPackedWithoutDeletions()) {
            filterCells(row);
        } else if (!keeps(row.packedCells().times())) {
            row.truncateCells(0);
        }
        if (row.liveness().exists() && !keeps(row.liveness())) {
            row.liveness().clear();
        }
        filter(row.deletion());
        row.setDeletionShadowable(row.isDeletionShadowable() && row.deletion().exists());
    }

    private boolean keeps(Liveness times) {
        return keepsWrite(times.timestamp(), times.expiry());
    }

    private void filterCells(Row row) {
        int kept = 0;
        for (int i = 0; i < row.cellCount(); i++) {
            if (keepsCell(row, i)) {
                row.keepCell(i, kept++);
            }
        }
        row.truncateCells(kept);
    }

    private boolean keepsCell(Row row, int index) {
        Cell cell = row.cell(index);
        if (!cell.isTombstone()) {
            return keepsWrite(cell.timestamp(), cell.localTime());
        }
        return cell.isColumnDeletion()
                ? keepsColumnDeletion(row, index)
                : keepsCellDeletion(row, cell);
    }
}
