package io.sstkit.compactor.step;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.display.Printable;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import java.util.List;
import java.util.StringJoiner;

/** Spells keys and rows for messages. */
public final class RowText {
    private static final int MAX_VALUE_LENGTH = 60;

    private RowText() {}

    /** Such as {@code id = 7 AND day = '2026-01-31'}. */
    public static String key(TableSchema schema, RowValues row) {
        return of(schema.primaryKey(), row, " AND ");
    }

    /** Those of the columns that are not null. Long values are cut short. */
    public static String of(List<Column> columns, RowValues row, String separator) {
        StringJoiner text = new StringJoiner(separator);
        ValueSlot value = new ValueSlot();
        for (Column column : columns) {
            if (!row.read(column, value).isNull()) {
                CqlType type = column.isCounter() ? Types.BIGINT : column.type();
                String literal = value.format(type, Spelling.LITERAL);
                text.add(
                        column
                                + " = "
                                + (literal.length() > MAX_VALUE_LENGTH
                                        ? literal.substring(0, MAX_VALUE_LENGTH) + "..."
                                        : literal));
            }
        }
        return Printable.line(text.toString());
    }
}
