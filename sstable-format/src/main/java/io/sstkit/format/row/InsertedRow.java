package io.sstkit.format.row;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;

/**
 * The row that the usual INSERT makes, as its values and not yet as cells. Reused.
 *
 * <p>Every value has the times of the row's liveness. A set or map is in its frozen serialization,
 * and what its column held before is deleted as of one microsecond earlier.
 */
public final class InsertedRow {
    private final Clustering clustering = new Clustering();
    private final Liveness liveness = new Liveness();
    byte[] values = Bytes.EMPTY;
    long deletedAt;

    // For each value, in the order of the columns.
    final int[] columnIndexes;
    final int[] offsets;
    final int[] lengths;
    int count;
    int collections;

    public InsertedRow(TableSchema schema) {
        columnIndexes = new int[schema.regulars().size()];
        offsets = new int[columnIndexes.length];
        lengths = new int[columnIndexes.length];
    }

    /**
     * Starts a row without values.
     *
     * @param array where they will lie
     * @param deletionTime the second in which the old contents of its collections are deleted
     */
    public void reset(byte[] array, long deletionTime) {
        if (values != array) {
            values = array;
        }
        deletedAt = deletionTime;
        count = 0;
        collections = 0;
    }

    /**
     * Adds the value of the next regular column. Returns false for what takes cells of other kinds:
     * a list or user type that is not frozen, and a set or map without elements.
     */
    public boolean add(Column column, int offset, int length) {
        if (column.isComplex()) {
            CqlType.Kind kind = column.type().kind();
            if ((kind != CqlType.Kind.SET && kind != CqlType.Kind.MAP) || length <= Integer.BYTES) {
                return false;
            }
            collections++;
        }
        columnIndexes[count] = column.index();
        offsets[count] = offset;
        lengths[count++] = length;
        return true;
    }

    public Clustering clustering() {
        return clustering;
    }

    public Liveness liveness() {
        return liveness;
    }

    /** How many of the values are sets or maps that are not frozen. */
    public int collections() {
        return collections;
    }
}
