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
    /** The length of a column that has no value. */
    public static final int ABSENT = -1;

    private final Clustering clustering = new Clustering();
    private final Liveness liveness = new Liveness();

    /** The regular columns. The simple ones come first. */
    final Column[] columns;

    final int simpleColumns;
    byte[] values = Bytes.EMPTY;
    int[] offsets = {};
    int[] lengths = {};
    long deletedAt;
    int collections;

    public InsertedRow(TableSchema schema) {
        columns = schema.regulars().toArray(new Column[0]);
        simpleColumns = (int) schema.regulars().stream().filter(each -> !each.isComplex()).count();
    }

    /**
     * Borrows the values. Returns false if one takes cells of other kinds: a list or user type that
     * is not frozen, or a set or map without elements.
     *
     * @param valueOffsets by the index of the regular column, as are the lengths
     * @param deletionTime the second in which the old contents of the collections are deleted
     */
    public boolean set(byte[] array, int[] valueOffsets, int[] valueLengths, long deletionTime) {
        if (values != array || offsets != valueOffsets || lengths != valueLengths) {
            values = array;
            offsets = valueOffsets;
            lengths = valueLengths;
        }
        deletedAt = deletionTime;
        collections = 0;
        for (int i = simpleColumns; i < columns.length; i++) {
            if (lengths[i] != ABSENT) {
                CqlType.Kind kind = columns[i].type().kind();
                if ((kind != CqlType.Kind.SET && kind != CqlType.Kind.MAP)
                        || lengths[i] <= Integer.BYTES) {
                    return false;
                }
                collections++;
            }
        }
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
