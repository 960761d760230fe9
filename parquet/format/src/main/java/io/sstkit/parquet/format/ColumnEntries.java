package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import java.util.Arrays;

/**
 * The decoded entries of a column for some whole rows of one row group. They borrow nothing from a
 * page, so one thread can read them while another decodes the following rows.
 */
final class ColumnEntries {
    /** Marks an item whose bytes are in the dictionary. */
    static final long IN_DICTIONARY = Long.MIN_VALUE;

    /** One for each entry, but none if the column is not repeated. */
    int[] repetitions = {};

    int[] definitions = {};

    /** One for each entry, but none if the chunk has no {@link Footnotes}. */
    int[] footnotes = {};

    boolean hasFootnotes;
    int size;

    /**
     * For each value its number, or the offset and length of its bytes. A floating-point number is
     * there as its bits.
     */
    long[] items = {};

    int itemCount;

    /** Has the bytes that are not in the dictionary. Several columns may share it. */
    ByteWriter bytes = new ByteWriter(0);

    /** Never changed, so it can be shared. */
    byte[] dictionary = Bytes.EMPTY;

    /** Whether the dictionary has only valid UTF-8. */
    boolean isDictionaryText;

    /** The end in the file of the last page that they are from, for messages. */
    long position;

    void clear() {
        size = 0;
        itemCount = 0;
    }

    /** Makes room for so many more entries. */
    void reserve(int count, boolean isRepeated) {
        int needed = Math.addExact(size, count);
        int capacity = Math.addExact(needed, needed / 2);
        if (needed > definitions.length) {
            definitions = Arrays.copyOf(definitions, capacity);
            items = Arrays.copyOf(items, capacity);
            repetitions = Arrays.copyOf(repetitions, isRepeated ? capacity : 0);
        }
        if (hasFootnotes && needed > footnotes.length) {
            footnotes = Arrays.copyOf(footnotes, capacity);
        }
    }
}
