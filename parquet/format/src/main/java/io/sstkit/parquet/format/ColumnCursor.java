package io.sstkit.parquet.format;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the entries of a column, one row group at a time. It decodes them a block ahead, so
 * that this is the only place where damage to a page can show.
 */
final class ColumnCursor {
    /**
     * How many entries are decoded at once: enough for tight loops, and few enough for the cache.
     */
    static final int BLOCK = 256;

    final ParquetColumn column;
    final boolean holdsBytes;

    private final ValueDecoder values;
    private final int[] repetitions = new int[BLOCK];
    private final int[] definitions = new int[BLOCK];
    private final ParquetFile file;
    private final ChunkPages pages;
    private final int maxDefinition;
    private @Nullable Footnotes footnotes;
    private long entries;

    /** The first entry of the block. */
    private long blockStart;

    private int blockSize;

    /** The place in the block of the current entry, and of the next value. */
    private int place;

    private int nextValue;
    private long item;

    /** The first entry after the current page. */
    private long pageEnd;

    private long rows;

    /** The row of the current entry, counted from 0 in its group. */
    long row;

    int repetition;
    int definition;

    ColumnCursor(ParquetFile file, ParquetColumn column) {
        this.file = file;
        this.column = column;
        pages = new ChunkPages(file, column);
        values = pages.values;
        holdsBytes = values.holdsBytes;
        maxDefinition = column.descriptor().getMaxDefinitionLevel();
    }

    /** Moves to the first entry of a row group. */
    void open(int group) {
        ColumnMetaData chunk = file.chunk(group, column);
        pages.open(chunk);
        entries = chunk.num_values;
        rows = file.rowsIn(group);
        blockStart = 0;
        blockSize = 0;
        place = -1;
        pageEnd = 0;
        row = -1;
        try {
            footnotes = new Footnotes(file, chunk);
        } catch (RuntimeException e) {
            throw undecodable(e);
        }
        next();
        if (row != 0) {
            throw inconsistent();
        }
    }

    /** After the last entry it stands at the start of a row that does not exist. */
    void next() {
        if (++place >= blockSize && !nextBlock()) {
            return;
        }
        repetition = repetitions[place];
        definition = definitions[place];
        if (definition == maxDefinition) {
            item = values.items[nextValue++];
        }
        if (repetition == 0 && ++row >= rows) {
            throw inconsistent();
        }
    }

    private boolean nextBlock() {
        blockStart += blockSize;
        blockSize = 0;
        place = 0;
        nextValue = 0;
        if (blockStart >= entries) {
            repetition = 0;
            if (++row != rows) {
                throw inconsistent();
            }
            return false;
        }
        try {
            decodeBlock();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            throw undecodable(e);
        }
        return true;
    }

    private void decodeBlock() throws IOException {
        while (pageEnd == blockStart) {
            pageEnd += pages.next();
        }
        if (pageEnd < blockStart || pageEnd > entries) {
            throw inconsistent();
        }
        blockSize = (int) Math.min(pageEnd - blockStart, values.maxCount());
        pages.repetitions.read(repetitions, blockSize);
        pages.definitions.read(definitions, blockSize);
        int count = 0;
        int highest = 0;
        for (int i = 0; i < blockSize; i++) {
            count += definitions[i] == maxDefinition ? 1 : 0;
            highest = Math.max(highest, definitions[i]);
        }
        if (highest > maxDefinition) {
            throw inconsistent();
        }
        values.read(count);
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
        return values.array;
    }

    /** Whether the value is from a dictionary that has only valid UTF-8. */
    boolean isCheckedText() {
        return values.isCheckedText;
    }

    int offset() {
        return (int) (item >>> Integer.SIZE);
    }

    int length() {
        return (int) item;
    }

    /** That of the current entry, as in {@link Footnotes}. */
    int footnote() {
        return requireNonNull(footnotes).at(blockStart + place);
    }

    SstkitException inconsistent() {
        return pages.damaged("the values do not make up the rows of their group", null);
    }

    /** The library takes memory for whatever count a damaged page claims, and may not get it. */
    private SstkitException undecodable(Throwable failure) {
        if (failure instanceof SstkitException explained
                && !(failure instanceof MalformedValueException)) {
            return explained;
        }
        return failure instanceof OutOfMemoryError
                ? file.tooLarge(
                        "a page of '" + column.path() + "' needs too much memory",
                        Runtime.getRuntime().maxMemory())
                : pages.damaged("a page cannot be decoded", failure);
    }
}
