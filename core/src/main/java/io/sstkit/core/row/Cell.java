package io.sstkit.core.row;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.MultiCellType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.schema.Column;

/**
 * A reusable slot of a {@link Row}: a value or tombstone of one column, or of one element of a
 * complex column. Path and value point into bytes that the slot does not own.
 *
 * <p>The deletion of a whole complex column is a cell too: a tombstone without a path, which comes
 * before the column's other cells.
 */
public final class Cell {
    private static final int NO_PATH = -1;

    private Column column;
    private long timestamp;
    private long localTime;
    private int ttl;
    private byte[] bytes = Bytes.EMPTY;
    private int pathOffset;
    private int pathLength;
    private int valueOffset;
    private int valueLength;

    Cell(Column column) {
        this.column = column;
    }

    public Column column() {
        return column;
    }

    public long timestamp() {
        return timestamp;
    }

    /** When a tombstone was made or a value expires; otherwise {@link Times#NEVER}. */
    public long localTime() {
        return localTime;
    }

    public int ttl() {
        return ttl;
    }

    public boolean isTombstone() {
        return localTime != Times.NEVER && ttl == Times.NO_TTL;
    }

    public boolean isExpiring() {
        return ttl != Times.NO_TTL;
    }

    /** A value is dead from the second of its expiry; a tombstone is dead whatever the time. */
    public boolean isLive(long now) {
        return localTime == Times.NEVER || (isExpiring() && now < localTime);
    }

    /** Whether this deletes all older elements of a complex column. */
    public boolean isColumnDeletion() {
        return pathLength == NO_PATH && column.isComplex();
    }

    public boolean hasPath() {
        return pathLength != NO_PATH;
    }

    /** The array that holds both path and value. */
    public byte[] bytes() {
        return bytes;
    }

    public int pathOffset() {
        return pathOffset;
    }

    public int pathLength() {
        return pathLength;
    }

    public int valueOffset() {
        return valueOffset;
    }

    public int valueLength() {
        return valueLength;
    }

    /** The type of the path, in a complex column. */
    public CqlType pathType() {
        return ((MultiCellType) column.type()).pathType();
    }

    /** The column's type or, with a path, that of the element or field. */
    public CqlType valueType() {
        return hasPath()
                ? ((MultiCellType) column.type()).cellType(bytes, pathOffset, pathLength)
                : column.type();
    }

    /** The index of the field that the path names, in a column of a user type. */
    public int field() {
        return ((UserType) column.type()).fieldIndex(bytes, pathOffset, pathLength);
    }

    public boolean hasValueOf(Cell other) {
        return Bytes.equal(
                bytes, valueOffset, valueLength, other.bytes, other.valueOffset, other.valueLength);
    }

    public Cell setTimes(long newTimestamp, int newTtl, long newLocalTime) {
        timestamp = newTimestamp;
        ttl = newTtl;
        localTime = newLocalTime;
        return this;
    }

    public void setTimestamp(long newTimestamp) {
        timestamp = newTimestamp;
    }

    public Cell setValue(byte[] source, int offset, int length) {
        pointInto(source);
        valueOffset = offset;
        valueLength = length;
        return this;
    }

    /** The path must lie in the same array as the value. */
    public Cell setPath(byte[] source, int offset, int length) {
        pointInto(source);
        pathOffset = offset;
        pathLength = length;
        return this;
    }

    /** Makes this a tombstone for the same column and path. */
    public Cell delete(long newTimestamp, long deletedAt) {
        valueLength = 0;
        return setTimes(newTimestamp, Times.NO_TTL, deletedAt);
    }

    private void pointInto(byte[] source) {
        if (bytes != source) {
            bytes = source;
        }
    }

    public void setColumn(Column newColumn) {
        if (column != newColumn) {
            column = newColumn;
        }
    }

    void reset(Column newColumn) {
        setColumn(newColumn);
        pathLength = NO_PATH;
        valueOffset = 0;
        valueLength = 0;
    }

    /** Becomes the other cell, sharing its bytes. */
    public void set(Cell other) {
        setColumn(other.column);
        setTimes(other.timestamp, other.ttl, other.localTime);
        setPath(other.bytes, other.pathOffset, other.pathLength);
        valueOffset = other.valueOffset;
        valueLength = other.valueLength;
    }

    /** Storage order within a row: by column, a column's deletion first, then by path. */
    public static int compare(Cell a, Cell b) {
        if (a.column != b.column) {
            return Integer.compare(a.column.index(), b.column.index());
        }
        return comparePaths(a, b);
    }

    /** The same for two cells whose columns have one type. */
    public static int comparePaths(Cell a, Cell b) {
        if (!a.hasPath() || !b.hasPath()) {
            return Boolean.compare(a.hasPath(), b.hasPath());
        }
        return a.pathType()
                .compare(a.bytes, a.pathOffset, a.pathLength, b.bytes, b.pathOffset, b.pathLength);
    }
}
