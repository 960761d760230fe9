package io.sstkit.core.row;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.schema.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A row's cells as they are stored, not yet decoded. Most rows are only counted or written out
 * again, and for that the bytes are enough.
 *
 * <p>Invariant: the cells are those that one INSERT leaves. All values have the same times. Either
 * no complex column has a deletion, or all have the same one. Times and deletion are kept here, so
 * a change to the row's liveness does not reach them. Unpacking is for the decoder's thread.
 */
public final class PackedCells {
    /** The decoder that left them packed. */
    public interface Source {
        /** One and the same object for all codecs that agree on these bytes. */
        Object encoding();

        /**
         * Adds the cells to the row. They were checked when they were packed, so it cannot fail.
         */
        void unpack(PackedCells cells, Row into);
    }

    private final Liveness times = new Liveness();
    private final Deletion columnDeletion = new Deletion();
    private @Nullable Source source;
    private @Nullable Object encoding;
    private byte[] bytes = Bytes.EMPTY;
    private int offset;
    private int length;
    private int columns;
    private boolean allColumns;
    private int placeOffset;
    private int placeLength;
    private Column[] deletedColumns = new Column[0];
    private int[] deletionOffsets = new int[0];
    private int deletionCount;
    private int deletionLength;

    PackedCells() {}

    void set(Source newSource, byte[] array, int start, int size, int columnCount, boolean all) {
        if (source != newSource || bytes != array) {
            source = newSource;
            encoding = newSource.encoding();
            bytes = array;
        }
        offset = start;
        length = size;
        columns = columnCount;
        allColumns = all;
        placeLength = -1;
        deletionCount = 0;
    }

    void addDeletion(Column column, int fieldOffset) {
        if (deletionCount == deletedColumns.length) {
            deletedColumns = Arrays.copyOf(deletedColumns, 2 * deletionCount + 2);
            deletionOffsets = Arrays.copyOf(deletionOffsets, deletedColumns.length);
        }
        if (deletedColumns[deletionCount] != column) {
            deletedColumns[deletionCount] = column;
        }
        deletionOffsets[deletionCount++] = fieldOffset;
    }

    void release() {
        bytes = Bytes.EMPTY;
    }

    public Source source() {
        return requireNonNull(source);
    }

    void unpackInto(Row row) {
        source().unpack(this, row);
    }

    /** Whether these bytes, after that liveness and in the wanted encoding, mean these cells. */
    public boolean fit(Liveness liveness, Object wanted) {
        return liveness.timestamp() == times.timestamp()
                && liveness.ttl() == times.ttl()
                && liveness.expiry() == times.expiry()
                && encoding == wanted;
    }

    /** The timestamp, TTL and expiry of every value. */
    public Liveness times() {
        return times;
    }

    /** Changes the timestamp of every value, and not that of the {@link #columnDeletion}. */
    public void setTimestamp(long timestamp) {
        times.set(timestamp, times.ttl(), times.expiry());
    }

    /** How many columns have the {@link #columnDeletion}. */
    public int deletionCount() {
        return deletionCount;
    }

    /** Meaningless if no column has it. It may be changed, but not cleared. */
    public Deletion columnDeletion() {
        return columnDeletion;
    }

    /** Gives the deletion, and the length of each field that holds it in the bytes. */
    public void setColumnDeletion(long timestamp, long localTime, int fieldLength) {
        columnDeletion.set(timestamp, localTime);
        deletionLength = fieldLength;
    }

    public Column deletedColumn(int index) {
        return deletedColumns[index];
    }

    /** Where a deletion's field starts. Its bytes depend on the file, so an encoder skips them. */
    public int deletionOffset(int index) {
        return deletionOffsets[index];
    }

    public int deletionLength() {
        return deletionLength;
    }

    /** Says that the array also holds the row's place, in the same encoding. */
    public void setPlace(int start, int size) {
        placeOffset = start;
        placeLength = size;
    }

    public int placeOffset() {
        return placeOffset;
    }

    /** -1 if the array does not hold the row's place. */
    public int placeLength() {
        return placeLength;
    }

    /** How many columns have a value. */
    public int columnCount() {
        return columns;
    }

    /** Whether every column of the encoding is there, so that the bytes start with no subset. */
    public boolean hasAllColumns() {
        return allColumns;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }
}
