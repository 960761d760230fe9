package io.sstkit.format.sstable;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaBuilder;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.row.SerializationHeader.ClusteringColumn;
import io.sstkit.format.row.SerializationHeader.StoredColumn;
import io.sstkit.format.version.Descriptor;
import java.util.List;
import java.util.Map;

/** Fits a schema to the headers of the SSTables that it is to read. */
record SchemaFit(TableSchema schema, Descriptor sstable) {

    /**
     * Adds a hidden column for each that only the files know, so that a rewrite keeps its cells. A
     * dropped column takes the files' type: Cassandra records a dropped UDT as a mere tuple.
     */
    static TableSchema withStoredColumns(TableSchema schema, HeaderSchema stored) {
        SchemaBuilder builder = schema.toBuilder();
        boolean changed = false;
        for (boolean isStatic : List.of(true, false)) {
            for (Map.Entry<String, CqlType> column : stored.columns(isStatic).entrySet()) {
                Column known = schema.storedColumn(column.getKey(), isStatic);
                boolean isUnknown = known == null && schema.column(column.getKey()) == null;
                if (isUnknown
                        || (known != null && isDroppedAsOtherType(known, column.getValue()))) {
                    builder.hidden(column.getKey(), column.getValue(), isStatic);
                    changed = true;
                }
            }
        }
        return changed ? builder.build() : schema;
    }

    private static boolean isDroppedAsOtherType(Column column, CqlType stored) {
        return column.isHidden() && column.wasDropped() && !column.type().canRead(stored);
    }

    /** Throws, naming the column, if the schema would misread the SSTable. */
    static void check(TableSchema schema, Descriptor sstable, SerializationHeader header) {
        SchemaFit fit = new SchemaFit(schema, sstable);
        fit.checkPartitionKey(header.keyTypes());
        fit.checkClustering(header.clustering());
        fit.checkColumns(header.statics(), true);
        fit.checkColumns(header.regulars(), false);
    }

    private void checkPartitionKey(List<CqlType> stored) {
        checkCount("partition key", schema.partitionKey(), stored.size());
        for (Column column : schema.partitionKey()) {
            if (!column.type().canRead(stored.get(column.index()))) {
                throw otherType(column, stored.get(column.index()));
            }
        }
    }

    private void checkClustering(List<ClusteringColumn> stored) {
        checkCount("clustering", schema.clustering(), stored.size());
        for (Column column : schema.clustering()) {
            ClusteringColumn found = stored.get(column.index());
            if (!column.type().canReadKey(found.type())) {
                throw otherType(column, found.type());
            }
            if (column.isDescending() != found.descending()) {
                throw contradiction(
                        column,
                        column.isDescending() ? "DESC" : "ASC",
                        found.descending() ? "DESC" : "ASC");
            }
        }
    }

    private void checkCount(String kind, List<Column> columns, int stored) {
        if (columns.size() != stored) {
            throw contradiction(
                    "the schema has the "
                            + kind
                            + " columns "
                            + columns.stream().map(Column::cqlName).toList()
                            + ", but the file has "
                            + stored
                            + " of that kind");
        }
    }

    private void checkColumns(List<StoredColumn> stored, boolean isStatic) {
        for (StoredColumn found : stored) {
            Column column = schema.storedColumn(found.name(), isStatic);
            if (column == null) {
                throw contradiction(
                        "column "
                                + found.name()
                                + " is "
                                + (isStatic ? "static" : "a regular column")
                                + " in the file, but not in the schema");
            }
            if (!column.type().canRead(found.type())) {
                throw otherType(column, found.type());
            }
        }
    }

    private InvalidRequestException otherType(Column column, CqlType stored) {
        String inFile = stored.cqlName();
        boolean looksAlike = inFile.equals(column.type().cqlName());
        return contradiction(
                column, column.type().cqlName(), looksAlike ? "a type with other fields" : inFile);
    }

    private InvalidRequestException contradiction(Column column, String inSchema, String inFile) {
        return contradiction(
                "column "
                        + column.cqlName()
                        + " is "
                        + inSchema
                        + " in the schema, but "
                        + inFile
                        + " in the file");
    }

    private InvalidRequestException contradiction(String what) {
        return new InvalidRequestException(
                sstable.folder().locationOf(sstable.name())
                        + " does not fit table "
                        + schema.cqlName()
                        + ": "
                        + what
                        + ".\nGive the table's own schema with --schema (cqlsh prints it with"
                        + " DESCRIBE TABLE), or move out the SSTables of other tables.");
    }
}
