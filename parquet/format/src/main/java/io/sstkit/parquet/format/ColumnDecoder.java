package io.sstkit.parquet.format;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the pages of a column into {@link ColumnEntries}, whole rows at a time. This is the only
 * place where damage to a page can show.
 */
final class ColumnDecoder {
    /** How many entries are decoded at once: enough for tight loops, few enough for the cache. */
    static final int BLOCK = 1024;

    final ChunkPages pages;

    private final ParquetFile file;
    private final ParquetColumn column;
    private final int maxDefinition;
    private final int repetitionWidth;
    private final RunDecoder repetitions = new RunDecoder();
    private final RunDecoder definitions = new RunDecoder();
    private final ValueDecoder values;

    /** Only the repetition level after a row tells that it has ended, so these are read ahead. */
    private final int[] upcoming;

    private int upcomingStart;
    private int upcomingEnd;
    private @Nullable Footnotes footnotes;
    private int group;
    private long groupRows;
    private long groupEntries;

    /** How many rows have been begun, and how many entries decoded, in this group. */
    private long rows;

    private long entries;

    /** The first entry after the current page, and the place in the file after it. */
    private long pageEnd;

    private long position;

    /** An estimate from the current page, in the measure that {@link #read} returns. */
    private long bytesPerRow;

    ColumnDecoder(ParquetFile file, ParquetColumn column) {
        this.file = file;
        this.column = column;
        pages = new ChunkPages(file, column);
        values = new ValueDecoder(column);
        maxDefinition = column.descriptor().getMaxDefinitionLevel();
        repetitionWidth = getWidthFromMaxInt(column.descriptor().getMaxRepetitionLevel());
        upcoming = new int[repetitionWidth > 0 ? BLOCK : 0];
    }

    /** Moves to the start of a row group. */
    void open(int next) {
        ColumnMetaData chunk = file.chunk(next, column);
        group = next;
        groupRows = file.rowsIn(next);
        groupEntries = chunk.num_values;
        position = ParquetFile.startOf(chunk);
        rows = 0;
        entries = 0;
        pageEnd = 0;
        upcomingStart = upcomingEnd;
        values.startChunk();
        try {
            footnotes = new Footnotes(file, chunk);
        } catch (RuntimeException e) {
            throw undecodable(e);
        }
    }

    /**
     * How many rows to read next so that they take about so many bytes. It is at least one, unless
     * the group has ended. It looks no further than the page, as the next may have larger values.
     */
    int rowsWithin(long bytes) {
        if (rows == groupRows) {
            return 0;
        }
        try {
            findPage();
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            throw undecodable(e);
        }
        long most = Math.min(BLOCK, Math.min(groupRows - rows, pageEnd - entries));
        return (int) Math.max(1, Math.min(most, bytes / bytesPerRow));
    }

    /**
     * Appends so many rows, and returns their size: 8 bytes for an entry, and its value's bytes.
     */
    long read(int count, ColumnEntries into) {
        long endRow = rows + count;
        long size = 0;
        into.hasFootnotes = requireNonNull(footnotes).exist();
        try {
            for (int block = findBlock(endRow, into); block > 0; block = findBlock(endRow, into)) {
                size += decodeBlock(block, into);
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            throw undecodable(e);
        }
        if (rows != endRow || (rows == groupRows) != (entries == groupEntries)) {
            throw file.inconsistent(column, position);
        }
        into.position = position;
        return size;
    }

    /** Counts the next entries before that row, within one page, and puts their repetitions. */
    private int findBlock(long endRow, ColumnEntries into) throws IOException {
        boolean isRepeated = repetitionWidth > 0;
        if (entries == groupEntries || (!isRepeated && rows == endRow)) {
            return 0;
        }
        findPage();
        int most = (int) Math.min(pageEnd - entries, BLOCK);
        if (!isRepeated) {
            int count = (int) Math.min(most, endRow - rows);
            into.reserve(count, false);
            rows += count;
            return count;
        }
        if (upcomingStart == upcomingEnd) {
            repetitions.read(upcoming, 0, most);
            upcomingStart = 0;
            upcomingEnd = most;
            if (entries == 0 && upcoming[0] != 0) {
                throw file.inconsistent(column, position);
            }
        }
        int count = countUpcoming(endRow);
        into.reserve(count, true);
        System.arraycopy(upcoming, upcomingStart, into.repetitions, into.size, count);
        upcomingStart += count;
        return count;
    }

    private int countUpcoming(long endRow) {
        int left = (int) (endRow - rows);
        int at = upcomingStart;
        for (; at < upcomingEnd; at++) {
            // 1 for a level of 0, without a branch that would often be mispredicted.
            int starts = (upcoming[at] - 1) >>> 31;
            if (starts > left) {
                break;
            }
            left -= starts;
        }
        rows = endRow - left;
        return at - upcomingStart;
    }

    private long decodeBlock(int count, ColumnEntries into) {
        int[] levels = into.definitions;
        int start = into.size;
        definitions.read(levels, start, start + count);
        int absent = 0;
        int excess = 0;
        for (int i = start; i < start + count; i++) {
            absent += (levels[i] - maxDefinition) >>> 31;
            excess |= maxDefinition - levels[i];
        }
        if (excess < 0) {
            throw file.inconsistent(column, position);
        }
        for (int i = 0; into.hasFootnotes && i < count; i++) {
            into.footnotes[start + i] = requireNonNull(footnotes).at(entries + i);
        }
        into.size += count;
        entries += count;
        return (long) Long.BYTES * count + values.read(count - absent, into);
    }

    /** Opens the decoders on the next page, if the current one is used up. */
    private void findPage() throws IOException {
        if (entries < pageEnd) {
            return;
        }
        ChunkPages.Page page = pages.read(group, position, groupEntries - entries);
        position = page.end;
        pageEnd += page.entries;
        if (page.dictionary != null) {
            values.readDictionary(page.dictionary, page.dictionarySize);
        }
        ByteReader in = page.content;
        int definitionWidth = getWidthFromMaxInt(maxDefinition);
        if (page.levels == null) {
            DataPageHeader data = page.header.data_page_header;
            openLevels(
                    repetitions, in, data.repetition_level_encoding, repetitionWidth, page.entries);
            openLevels(
                    definitions, in, data.definition_level_encoding, definitionWidth, page.entries);
            values.open(in, data.encoding, page.entries);
        } else {
            DataPageHeaderV2 data = page.header.data_page_header_v2;
            repetitions.open(page.levels, data.repetition_levels_byte_length, repetitionWidth);
            definitions.open(page.levels, data.definition_levels_byte_length, definitionWidth);
            values.open(in, data.encoding, page.entries);
        }
        double entriesPerRow = (double) groupEntries / (double) groupRows;
        bytesPerRow = (long) (entriesPerRow * (Long.BYTES + values.meanLength(page.entries)));
    }

    private static void openLevels(
            RunDecoder levels, ByteReader in, Encoding encoding, int width, int entries) {
        if (width == 0 || encoding == Encoding.RLE) {
            levels.open(in, width == 0 ? 0 : ValueDecoder.readInt(in), width);
        } else {
            levels.openHighestBitFirst(in, width, entries);
        }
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
                : file.damaged(column, position, "a page cannot be decoded", failure);
    }
}
