package io.sstkit.format.sstable;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.schema.SchemaBuilder;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.row.SerializationHeader.StoredColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The schema that a table's headers imply. Headers do not name key columns, so those are called
 * key1, key2... and clustering1, clustering2...
 */
final class HeaderSchema {
    private final Map<String, CqlType> statics = new LinkedHashMap<>();
    private final Map<String, CqlType> regulars = new LinkedHashMap<>();
    private final SerializationHeader newest;

    /** Takes the headers oldest first. */
    HeaderSchema(List<SerializationHeader> headers) {
        newest = headers.get(headers.size() - 1);
        for (SerializationHeader header : headers) {
            widen(statics, header.statics());
            widen(regulars, header.regulars());
        }
    }

    /** A column's type may have grown, as when a UDT gains a field: the widest reads them all. */
    private static void widen(Map<String, CqlType> types, List<StoredColumn> columns) {
        for (StoredColumn column : columns) {
            CqlType known = types.get(column.name());
            if (known == null || !known.canRead(column.type())) {
                types.put(column.name(), column.type());
            }
        }
    }

    /** The type of each column that any header lists. */
    Map<String, CqlType> columns(boolean isStatic) {
        return isStatic ? statics : regulars;
    }

    TableSchema build(String keyspace, String name) {
        SchemaBuilder builder = TableSchema.builder(keyspace, name);
        int number = 0;
        for (CqlType type : newest.keyTypes()) {
            builder.partitionKey(unused("key" + ++number), type);
        }
        number = 0;
        for (SerializationHeader.ClusteringColumn column : newest.clustering()) {
            builder.clustering(unused("clustering" + ++number), column.type(), column.descending());
        }
        statics.forEach(builder::staticColumn);
        regulars.forEach(builder::regular);
        return builder.build();
    }

    private String unused(String name) {
        return statics.containsKey(name) || regulars.containsKey(name) ? unused(name + "_") : name;
    }
}
