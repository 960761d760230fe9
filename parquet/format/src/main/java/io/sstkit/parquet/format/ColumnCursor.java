package io.sstkit.parquet.format;

import io.sstkit.core.error.SstkitException;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the entries of a column: those of a row group, which it decodes as it goes, or
 * those that a {@link RowSplitter} has given it.
 */
final class ColumnCursor {
    private static final int BYTES_AT_ONCE = 16 << 10;

    final ParquetColumn column;
    final boolean holdsBytes;
    final ColumnEntries entries = new ColumnEntries();

    private final ParquetFile file;
    private final int maxDefinition;
    private final boolean isRepeated;

    /** Null unless it reads whole groups. */
    private @Nullable ColumnDecoder decoder;

    /** The place of the current entry, and that of the next value. */
    private int place;

    private int nextValue;
    private long item;
    private long rows;

    /** The row of the current entry, counted from 0. */
    long row;

    int repetition;
    int definition;

    ColumnCursor(ParquetFile file, ParquetColumn column) {
        this.file = file;
        this.column = column;
        holdsBytes = column.holdsBytes();
        maxDefinition = column.descriptor().getMaxDefinitionLevel();
        isRepeated = column.descriptor().getMaxRepetitionLevel() > 0;
    }

    /** Moves to the first entry of a row group. */
    void open(int group) {
        if (decoder == null) {
            decoder = new ColumnDecoder(file, column);
        }
        decoder.open(group);
        entries.clear();
        start(file.rowsIn(group));
    }

    /** Moves to the first entry of so many rows. */
    void start(long count) {
        rows = count;
        rewind();
    }

    /** Moves back to the first of the entries that it holds. */
    void rewind() {
        row = -1;
        place = -1;
        nextValue = 0;
        next();
    }

    /** After the last entry it stands at the start of a row that does not exist. */
    void next() {
        if (++place >= entries.size && !decodeMore()) {
            return;
        }
        definition = entries.definitions[place];
        if (definition == maxDefinition) {
            item = entries.items[nextValue++];
        }
        if (!isRepeated || (repetition = entries.repetitions[place]) == 0) {
            row++;
        }
    }

    private boolean decodeMore() {
        if (decoder == null || row + 1 >= rows) {
            place = entries.size - 1;
            repetition = 0;
            if (++row != rows) {
                throw inconsistent();
            }
            return false;
        }
        entries.clear();
        entries.bytes.clear();
        decoder.read(decoder.rowsWithin(BYTES_AT_ONCE), entries);
        place = 0;
        nextValue = 0;
        return true;
    }

    /** Moves to the first entry of a row, unless it is there already. */
    void skipTo(long wanted) {
        while (row < wanted) {
            next();
        }
    }

    boolean hasValue() {
        return definition == maxDefinition;
    }

    /** The value, unless it {@link #holdsBytes}. A floating-point number is there as its bits. */
    long number() {
        return item;
    }

    /** With {@link #offset} and {@link #length}, the value's bytes until the cursor moves. */
    byte[] array() {
        return item < 0 ? entries.dictionary : entries.bytes.array();
    }

    /** Whether the value is from a dictionary that has only valid UTF-8. */
    boolean isCheckedText() {
        return item < 0 && entries.isDictionaryText;
    }

    int offset() {
        return (int) ((item & ~ColumnEntries.IN_DICTIONARY) >>> Integer.SIZE);
    }

    int length() {
        return (int) item;
    }

    /** That of the current entry, as in {@link Footnotes}. */
    int footnote() {
        return entries.hasFootnotes ? entries.footnotes[place] : Footnotes.NONE;
    }

    SstkitException inconsistent() {
        return file.inconsistent(column, entries.position);
    }
}
