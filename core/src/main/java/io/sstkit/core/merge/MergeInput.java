package io.sstkit.core.merge;

import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;

/** One input of a merge, with what the merge remembers about it. */
final class MergeInput {
    final RowCursor cursor;

    /** The range deletion that this input has open in the current partition. */
    final Deletion openRange = new Deletion();

    /** The partition at which the cursor stands. */
    Partition head = new Partition();

    /** The item at which the cursor stands, while a partition is being merged. */
    Row item = new Row();

    MergeInput(RowCursor cursor) {
        this.cursor = cursor;
    }

    /**
     * A cursor mostly lends the same object, and comparing a reference is cheaper than storing it.
     */
    void setItem(Row row) {
        if (item != row) {
            item = row;
        }
    }
}
