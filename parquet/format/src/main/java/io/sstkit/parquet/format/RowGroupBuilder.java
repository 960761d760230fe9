package io.sstkit.parquet.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/** Encodes rows of CQL values as row groups, one after another. Each thread has its own. */
public final class RowGroupBuilder {
    private final ByteChain blocks = new ByteChain();
    private final List<ChunkBuilder> columns;
    private final FieldWriter[] fields;

    /** The fields must have been measured. */
    public RowGroupBuilder(List<ExportField> record) {
        ParquetSchema schema = schemaOf(record);
        columns = schema.columns.stream().map(column -> new ChunkBuilder(column, blocks)).toList();
        fields = new FieldWriter[record.size()];
        Arrays.setAll(
                fields, i -> new FieldWriter(schema.fields.get(i), record.get(i).type(), columns));
    }

    /** The frame of a file of such row groups. */
    public static FileFrame frameFor(List<ExportField> record) {
        return new FileFrame(schemaOf(record), List.of());
    }

    private static ParquetSchema schemaOf(List<ExportField> record) {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement("schema").setNum_children(record.size()));
        record.forEach(field -> field.describe(elements));
        return new ParquetSchema(elements);
    }

    /** Adds the next serialized value of a field. A length of -1 is null. */
    public void add(int field, byte[] bytes, int offset, int length) {
        fields[field].write(bytes, offset, length, 0);
    }

    /** Ends a group whose fields all have so many values. */
    public FileFrame.Group finish(long rows) {
        return new FileFrame.Group(columns, rows, true, blocks);
    }
}
