package io.sstkit.tools.cli;

import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Tells the user what a table's SSTables hold that its schema, if it has one, does not name. */
final class SchemaGaps {
    private SchemaGaps() {}

    /** {@code reading} is the given schema with all that the SSTables' headers add to it. */
    static void tell(@Nullable TableSchema given, TableSchema reading, Console console) {
        if (given == null) {
            explainHeaderSchema(reading, console);
        } else {
            warnOfUnknownColumns(given, reading, console);
        }
    }

    private static void explainHeaderSchema(TableSchema schema, Console console) {
        StringJoiner names = new StringJoiner(", ");
        for (Column column : schema.storedColumns()) {
            if (column.isPrimaryKey()) {
                names.add(column + " (" + column.type() + ")");
            }
        }
        console.note(
                "note: There is no schema.cql, so the types come from the SSTables' headers, which"
                        + " do not name the key columns. Here they are called "
                        + names
                        + "; --schema FILE gives them their own names.");
    }

    private static void warnOfUnknownColumns(
            TableSchema given, TableSchema reading, Console console) {
        StringJoiner names = new StringJoiner(", ");
        for (Column column : reading.storedColumns()) {
            if (!column.isPrimaryKey()
                    && given.storedColumn(column.name(), column.isStatic()) == null) {
                names.add(column + " (" + column.type() + ")");
            }
        }
        if (names.length() > 0) {
            console.warn(
                    "The SSTables hold columns that the schema lacks: "
                            + names
                            + ". Unless they were dropped, add them to the schema to query them.");
        }
    }
}
