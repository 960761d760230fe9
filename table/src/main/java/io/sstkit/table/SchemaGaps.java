package io.sstkit.table;

import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import java.util.List;
import java.util.Optional;

/** Says what a table's SSTables hold that its schema, if it has one, does not name. */
final class SchemaGaps {
    private SchemaGaps() {}

    static String madeUpKeyNames(TableSchema reading) {
        List<Column> key = reading.storedColumns().stream().filter(Column::isPrimaryKey).toList();
        return "There is no schema.cql, so the types come from the SSTables' headers, which"
                + " do not name the key columns. Here they are called "
                + withTypes(key)
                + "; --schema FILE gives them their own names.";
    }

    static Optional<String> unknownColumns(TableSchema declared, TableSchema reading) {
        List<Column> unknown = reading.columnsMissingFrom(declared);
        return unknown.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The SSTables hold columns that the schema lacks: "
                                + withTypes(unknown)
                                + ". Unless they were dropped, add them to the schema to query"
                                + " them.");
    }

    private static String withTypes(List<Column> columns) {
        return String.join(", ", columns.stream().map(it -> it + " (" + it.type() + ")").toList());
    }
}
