package io.sstkit.inspector.dump;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.token.PartitionKey;

/** Prints each partition's key as a JSON array, with a string for each column. */
final class KeyPrinter implements Printer {
    private final CqlType keyType;
    private final JsonSyntax syntax;
    private final ByteWriter out;
    private final ElementCursor columns = new ElementCursor();
    private final ValuePrinter values;

    KeyPrinter(TableSchema schema, JsonSyntax syntax, ByteWriter out) {
        this.keyType = schema.partitionKeyType();
        this.syntax = syntax;
        this.out = out;
        this.values = new ValuePrinter(out);
    }

    @Override
    public void startPartition(Partition partition, long position) {
        Ascii.write(", [ ", out);
        columnsAndEnd(partition.key());
    }

    /** Writes all of a key's array but its opening bracket. */
    void columnsAndEnd(PartitionKey key) {
        if (keyType.kind() == CqlType.Kind.COMPOSITE) {
            columns.open(keyType, key.bytes(), 0, key.length());
            for (boolean first = true; columns.next(); first = false) {
                if (!first) {
                    out.write(syntax.comma);
                }
                values.string(columns.type(), key.bytes(), columns.offset(), columns.length());
            }
        } else {
            values.string(keyType, key.bytes(), 0, key.length());
        }
        out.write(syntax.endOfArray);
    }

    @Override
    public void item(Row item, long position) {}

    @Override
    public void endPartition() {}
}
