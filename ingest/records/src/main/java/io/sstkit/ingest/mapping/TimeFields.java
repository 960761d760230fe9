package io.sstkit.ingest.mapping;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.writer.mutation.Mutation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one record that hold times, and what they say together once all are read.
 *
 * <p>A row has a write time and a TTL apart from those of its cells. After {@code INSERT (k)} and
 * {@code UPDATE USING TTL 25 SET v}, the row outlives v. After {@code INSERT (k, v) USING TTL 25}
 * it does not. The cells' times are the same in both, so an export needs the row's own as well.
 */
final class TimeFields {
    /** The record has a field for the write time, even if that is null. */
    private static final int WRITE_TIME = 1;

    private static final int TTL = 2;

    /** The field was found by its name, as in an export, and not through a mapping. */
    private static final int EXPORTED = 4;

    /** The export gives the column's value, or some of its elements, a TTL. */
    private static final int EXPIRES = 8;

    private final TableSchema schema;
    private final Mutation mutation;
    private final Column[] columns;

    /** The flags above for the regular columns, the static ones and, last, the row. */
    private final int[] fields;

    private int allFields;
    private boolean infersRowTimes;
    private long rowWriteTime = Times.NO_TIMESTAMP;
    private long rowTtl;

    TimeFields(TableSchema schema, Mutation mutation) {
        this.schema = schema;
        this.mutation = mutation;
        columns =
                schema.selectAllColumns().stream()
                        .filter(c -> !c.isPrimaryKey())
                        .toArray(Column[]::new);
        fields = new int[schema.regulars().size() + schema.statics().size() + 1];
    }

    void clear() {
        if (allFields != 0) {
            Arrays.fill(fields, 0);
            allFields = 0;
            rowWriteTime = Times.NO_TIMESTAMP;
        }
    }

    /** Notes that the record has this field. */
    void note(TimeTarget field) {
        int flags =
                (field.role() == Mapping.Role.TTL ? TTL : WRITE_TIME)
                        | (field.isExported() ? EXPORTED : 0);
        fields[slot(field.column)] |= flags;
        allFields |= flags;
        infersRowTimes |= field.origin == TimeTarget.Origin.EXPORT_WITHOUT_ROW_TIMES;
    }

    /** Notes a time in a field that has been noted. */
    void noteValue(TimeTarget field, long time) {
        if (field.role() == Mapping.Role.TTL && time != Times.NO_TTL) {
            fields[slot(field.column)] |= EXPIRES;
        }
    }

    /** Keeps the row's exported time aside, since a deletion of the row must not take it. */
    void setRowTime(Mapping.Role role, long time) {
        if (role == Mapping.Role.TTL) {
            rowTtl = time;
        } else {
            rowWriteTime = time;
        }
    }

    /** Leaves the columns alone whose value and write time are both null, and counts them. */
    int unsetAbsentColumns() {
        if (allFields == 0) {
            return 0;
        }
        int count = 0;
        for (Column column : columns) {
            boolean isTimed = has(column, WRITE_TIME) || has(null, WRITE_TIME);
            if (isTimed && mutation.isNull(column) && !mutation.hasWriteTime(column)) {
                mutation.unset(column);
                count++;
            }
        }
        return count;
    }

    /**
     * Completes the mutation of a write, and returns whether its row exists apart from its cells.
     *
     * @throws MalformedValueException if the record is from an export that says too little
     */
    boolean complete() {
        if ((allFields & EXPORTED) == 0) {
            return true;
        }
        for (Column column : columns) {
            if (has(column, EXPORTED | WRITE_TIME) && isList(column) && mutation.hasValue(column)) {
                mutation.replaceOriginalList(column);
            }
        }
        if (!has(null, EXPORTED)) {
            if (!infersRowTimes && !mutation.hasWriteTime() && isBareRow()) {
                throw new MalformedValueException(
                        "the record has no value and lacks the times of its row, so nothing tells when the"
                                + " row was written or how long it lives. Export writetime(*) and ttl(*) too. A load of files gives such rows its own times with --infer-row-times");
            }
            // The row may outlive its values. An expiry that we made up for it would, on import,
            // replace the original's own times and take the row away.
            return infersRowTimes || mutation.hasWriteTime() || !allValuesExpire();
        }
        requireEveryTime();
        if (rowWriteTime == Times.NO_TIMESTAMP) {
            return false;
        }
        mutation.setWriteTime(rowWriteTime);
        if (has(null, TTL)) {
            mutation.setTtl(rowTtl);
        }
        mutation.dateRowByRecord();
        return true;
    }

    static boolean isList(Column column) {
        return column.isComplex() && column.type().kind() == CqlType.Kind.LIST;
    }

    /** Whether the record is an exported row with no cell to take times from. */
    private boolean isBareRow() {
        List<Column> clustering = schema.clustering();
        if (schema.isCompactStorage()
                || (!clustering.isEmpty() && !mutation.hasValue(clustering.get(0)))) {
            return false;
        }
        boolean isExport = false;
        for (Column column : columns) {
            if (column.isStatic()) {
                continue;
            }
            if (mutation.hasValue(column) || mutation.hasWriteTime(column)) {
                return false;
            }
            isExport |= has(column, EXPORTED);
        }
        return isExport;
    }

    /** Whether the row has values, and each has an exported TTL. */
    private boolean allValuesExpire() {
        boolean hasValues = false;
        for (Column column : columns) {
            if (!column.isStatic() && mutation.hasValue(column)) {
                if (!has(column, EXPORTED | EXPIRES)) {
                    return false;
                }
                hasValues = true;
            }
        }
        return hasValues;
    }

    /** The row's times are not its cells', so neither may stand in for the other. */
    private void requireEveryTime() {
        boolean hasTtls = (allFields & TTL) != 0;
        if (!has(null, WRITE_TIME) || (hasTtls && !has(null, TTL))) {
            throw lacking(has(null, TTL) ? "writetime(*)" : "ttl(*)");
        }
        for (Column column : columns) {
            if (mutation.hasValue(column) && !mutation.hasWriteTime(column)) {
                throw lacking("writetime(" + column.cqlName() + ")");
            }
            if (mutation.hasValue(column) && hasTtls && !has(column, TTL)) {
                throw lacking("ttl(" + column.cqlName() + ")");
            }
        }
    }

    private static MalformedValueException lacking(String field) {
        return new MalformedValueException(
                "the record has only some of its times, and "
                        + field
                        + " cannot be told from them. Export that too");
    }

    /** A null column stands for the row. */
    private boolean has(@Nullable Column column, int flags) {
        return (fields[slot(column)] & flags) == flags;
    }

    private int slot(@Nullable Column column) {
        if (column == null) {
            return fields.length - 1;
        }
        return column.index() + (column.isStatic() ? schema.regulars().size() : 0);
    }
}
