package io.sstkit.format.row;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.PartitionKeys;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.Utf8;
import io.sstkit.core.token.PartitionKey;

/**
 * Checks that decoded bytes are values of their types, which decoding does not. Each method throws
 * a {@link MalformedValueException} that names the column.
 */
public final class StoredValues {
    private StoredValues() {}

    public static void checkKey(TableSchema schema, PartitionKey key) {
        try {
            PartitionKeys.checkLength(key.length());
            schema.partitionKeyType().validate(key.bytes(), 0, key.length());
        } catch (MalformedValueException e) {
            throw in("the partition key", e);
        }
    }

    public static void checkItem(TableSchema schema, Row item) {
        checkPlace(schema, item.clustering());
        for (int i = 0; i < item.cellCount(); i++) {
            checkCell(item.cell(i));
        }
    }

    private static void checkPlace(TableSchema schema, Clustering place) {
        for (int i = 0; i < place.size(); i++) {
            Column column = schema.clustering().get(i);
            try {
                if (place.length(i) != Clustering.NULL) {
                    column.type().validate(place.bytes(), place.offset(i), place.length(i));
                }
            } catch (MalformedValueException e) {
                throw in(column, e);
            }
        }
    }

    private static void checkCell(Cell cell) {
        try {
            if (cell.hasPath()) {
                cell.pathType().validate(cell.bytes(), cell.pathOffset(), cell.pathLength());
            }
            CqlType type = cell.valueType();
            if (!cell.isTombstone()) {
                type.validate(cell.bytes(), cell.valueOffset(), cell.valueLength());
            }
        } catch (MalformedValueException e) {
            throw in(cell.column(), e);
        }
    }

    /** The same failure, naming the column in which it was met. */
    public static MalformedValueException in(Column column, MalformedValueException cause) {
        return in("column " + column.cqlName(), cause);
    }

    /** The same failure, naming the place in which it was met. */
    public static MalformedValueException in(String place, MalformedValueException cause) {
        return new MalformedValueException(
                place + ": " + cause.getMessage().replace(Utf8.ENCODING_ADVICE, ""), cause);
    }
}
