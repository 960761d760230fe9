package io.sstkit.compactor.merge;

import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.schema.Column;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.SSTable;

/**
 * Tells whether an SSTable still has cells of a column.
 *
 * <p>A node refuses an SSTable whose header names a column that its table never had. So a rewrite
 * leaves a dropped column out of the header, once the drop has left it no cells.
 */
public final class ColumnUse {
    private static final int READ_AHEAD = 256 << 10;

    private ColumnUse() {}

    /** Reads no rows, and so may be true of a column that has no cells. */
    public static boolean mayHaveCells(SSTable sstable, Column column) {
        return (!column.wasDropped() || column.droppedAt() < sstable.stats().maxTimestamp())
                && sstable.statistics().header().has(column);
    }

    /** For a column that was dropped or that the schema lacks, reads up to its first cell. */
    public static boolean hasCells(SSTable sstable, Column column, TokenRange range) {
        if (!mayHaveCells(sstable, column)) {
            return false;
        }
        if (!column.isHidden() && !column.wasDropped()) {
            return true;
        }
        try (RowCursor rows = sstable.wholePartitions(Scan.of(range), READ_AHEAD)) {
            boolean found = false;
            while (!found && rows.nextPartition()) {
                found = hasCell(rows.partition().staticRow(), column);
                while (!found && !column.isStatic() && rows.nextRow()) {
                    found = hasCell(rows.row(), column);
                }
            }
            return found;
        }
    }

    private static boolean hasCell(Row row, Column column) {
        for (int i = 0; i < row.cellCount(); i++) {
            if (row.cell(i).column().equals(column)) {
                return true;
            }
        }
        return false;
    }
}
