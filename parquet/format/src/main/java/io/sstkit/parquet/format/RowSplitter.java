package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;
import java.util.List;

/**
 * Cuts a file into stretches of rows that different threads can read, however large its row groups
 * are. Pages can only be decoded in order, so that is done here, in tight loops over one column at
 * a time. Checking, converting and assembling the values is left to each stretch's own readers.
 */
public final class RowSplitter {
    private static final long MAX_PAGE_AHEAD = 32 << 20;

    private final ParquetFile file;
    private final ColumnDecoder[] columns;
    private final long maxPageAhead;
    private int nextGroup;
    private long rowsLeftInGroup;

    /** Reads the columns of these fields, and no others. */
    public RowSplitter(ParquetFile file, List<ParquetField> fields) {
        this.file = file;
        columns =
                fields.stream()
                        .flatMap(field -> field.columns().stream())
                        .map(column -> new ColumnDecoder(file, column))
                        .toArray(ColumnDecoder[]::new);
        long share = Runtime.getRuntime().maxMemory() / 16 / Math.max(1, columns.length);
        maxPageAhead = Math.min(MAX_PAGE_AHEAD, share);
    }

    /**
     * Gives the next rows to the readers, which then stand at the first of them. Returns how many
     * there are, or 0 at the end of the file. For one thread at a time.
     *
     * @param readers one for each field, in the same order
     * @param bytes takes the values' bytes, and must not change while the readers are in use
     * @param size about how many bytes the rows should have
     */
    public int next(FieldReader[] readers, ByteWriter bytes, int size) {
        if (rowsLeftInGroup == 0) {
            if (nextGroup == file.rowGroups()) {
                return 0;
            }
            for (ColumnDecoder column : columns) {
                column.open(nextGroup);
            }
            rowsLeftInGroup = file.rowsIn(nextGroup++);
        }
        ColumnCursor[] cursors = new ColumnCursor[columns.length];
        int found = 0;
        for (FieldReader reader : readers) {
            for (ColumnCursor cursor : reader.cursors) {
                cursor.entries.clear();
                cursor.entries.bytes = bytes;
                cursors[found++] = cursor;
            }
        }
        int rows = 0;
        for (long taken = 0; taken + rows < size && rowsLeftInGroup > 0; ) {
            int step = (int) Math.min(rowsLeftInGroup, ColumnDecoder.BLOCK);
            for (ColumnDecoder column : columns) {
                step = Math.min(step, column.rowsWithin(size / 2 / columns.length));
            }
            for (int i = 0; i < columns.length; i++) {
                taken += columns[i].read(step, cursors[i].entries);
            }
            rows += step;
            rowsLeftInGroup -= step;
        }
        for (ColumnCursor cursor : cursors) {
            cursor.start(rows);
        }
        return rows;
    }

    /**
     * Reads and decompresses each column's next page before {@link #next} needs them, so that it
     * keeps no other thread waiting for that. Any number of threads may call it at any time.
     */
    public void readAhead() {
        for (ColumnDecoder column : columns) {
            column.pages.readAhead(maxPageAhead);
        }
    }
}
