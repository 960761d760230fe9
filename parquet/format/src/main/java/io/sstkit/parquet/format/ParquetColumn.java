package io.sstkit.parquet.format;

import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.SchemaElement;

/**
 * A column of a file.
 *
 * @param index the place of its chunk in each row group
 */
record ParquetColumn(
        int index, SchemaElement element, ColumnDescriptor descriptor, ColumnType type) {
    /** What messages call it. */
    String path() {
        return String.join(".", descriptor.getPath());
    }

    /** Whether its values are bytes, and not numbers. */
    boolean holdsBytes() {
        return switch (element.type) {
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> true;
            default -> false;
        };
    }
}
