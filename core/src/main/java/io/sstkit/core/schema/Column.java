package io.sstkit.core.schema;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One stored column of a table. Its accessors are cheap enough to call per cell.
 *
 * @param type that of its values, in ascending order even if the column is descending
 * @param index its place among the stored columns of its kind: key order, or else storage order
 * @param isHidden whether it is stored and compacted, but neither selected nor loaded
 * @param droppedAt cells written at or before this time, in microseconds, are gone, even if the
 *     column was added again
 * @param isComplex whether it holds a cell per element: a collection or user type that is not
 *     frozen
 */
public record Column(
        String name,
        CqlType type,
        Kind kind,
        int index,
        boolean isDescending,
        boolean isHidden,
        long droppedAt,
        boolean isComplex,
        boolean isCounter) {
    /** The drop time of a column that was never dropped. No write time is this low. */
    public static final long NEVER_DROPPED = Long.MIN_VALUE;

    /** Where a column's values are stored. */
    public enum Kind {
        PARTITION_KEY,
        CLUSTERING,
        STATIC,
        REGULAR;

        boolean isPrimaryKey() {
            return this == PARTITION_KEY || this == CLUSTERING;
        }
    }

    static Column of(String name, CqlType type, Kind kind, boolean descending, boolean hidden) {
        boolean counter = type.equals(Types.COUNTER);
        return new Column(
                name,
                type,
                kind,
                0,
                descending,
                hidden,
                NEVER_DROPPED,
                type.isMultiCell(),
                counter);
    }

    /** Such as "a, b". */
    public static String names(List<Column> columns) {
        StringJoiner names = new StringJoiner(", ");
        for (Column column : columns) {
            names.add(column.cqlName());
        }
        return names.toString();
    }

    /**
     * The order of static or regular columns in a row: simple ones first, then by the name's UTF-8
     * bytes. Those compare unsigned but for the first, which Cassandra compares signed.
     */
    static int compareStorageOrder(String aName, boolean aComplex, String bName, boolean bComplex) {
        if (aComplex != bComplex) {
            return aComplex ? 1 : -1;
        }
        byte[] a = aName.getBytes(StandardCharsets.UTF_8);
        byte[] b = bName.getBytes(StandardCharsets.UTF_8);
        int byFirst = Byte.compare(a.length == 0 ? 0 : a[0], b.length == 0 ? 0 : b[0]);
        return byFirst != 0 ? byFirst : Arrays.compareUnsigned(a, b);
    }

    /** The name as CQL spells it: in quotes if need be. */
    public String cqlName() {
        return CqlText.name(name);
    }

    public boolean isStatic() {
        return kind == Kind.STATIC;
    }

    public boolean isPrimaryKey() {
        return kind.isPrimaryKey();
    }

    /** Whether it is dropped, or was dropped and added again. */
    public boolean wasDropped() {
        return droppedAt != NEVER_DROPPED;
    }

    Column at(int newIndex, long newDroppedAt) {
        return new Column(
                name,
                type,
                kind,
                newIndex,
                isDescending,
                isHidden,
                newDroppedAt,
                isComplex,
                isCounter);
    }

    // Written out because linking the generated ones would add to every start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column that
                && name.equals(that.name)
                && type.equals(that.type)
                && kind == that.kind
                && index == that.index
                && isDescending == that.isDescending
                && isHidden == that.isHidden
                && droppedAt == that.droppedAt;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, kind.ordinal(), index);
    }

    @Override
    public String toString() {
        return cqlName();
    }
}
