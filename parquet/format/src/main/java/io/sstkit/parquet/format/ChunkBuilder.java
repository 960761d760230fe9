package io.sstkit.parquet.format;

import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;

import io.sstkit.core.bytes.ByteWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/**
 * Builds the chunks of one column, one after another: Snappy pages of the first version, with
 * checksums, which every reader takes. Values are only collected until their page ends, and are
 * then encoded together.
 */
final class ChunkBuilder {
    private static final int PAGE_ENTRIES = 20_000;

    /** Small enough for a page and its copies to stay in the processor's cache. */
    private static final int PAGE_BYTES = 256 << 10;

    private final ParquetColumn column;
    private final int maxRepetition;
    private final int maxDefinition;
    private final RunEncoder runs = new RunEncoder();
    private final PlainValues values;
    private final DictionaryEncoder dictionary;
    private final ByteChain pages;
    private final ByteWriter plain = new ByteWriter(0);
    private final ByteWriter packed = new ByteWriter(0);
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private final Footnotes.Builder footnotes = new Footnotes.Builder();

    /** The levels of the page's entries. The limit on a schema's depth keeps each within a byte. */
    private byte[] repetitions = new byte[64];

    private byte[] definitions = new byte[repetitions.length];
    private ChunkStatistics statistics;
    private long uncompressedSize;

    /** Those of the pages that have ended. */
    private long entries;

    private long nulls;
    private int pageEntries;

    /** With fewer entries than this, the page surely has room for another. */
    private int nextCheck;

    /** It takes its blocks from where the given chain does. */
    ChunkBuilder(ParquetColumn column, ByteChain blocks) {
        pages = blocks.sibling();
        this.column = column;
        maxRepetition = column.descriptor().getMaxRepetitionLevel();
        maxDefinition = column.descriptor().getMaxDefinitionLevel();
        values = new PlainValues(column.element().type);
        dictionary = new DictionaryEncoder(column.element().type);
        statistics = new ChunkStatistics(column);
    }

    /** Adds an entry without a value. */
    void addNull(int repetition, int definition) {
        addLevels(repetition, definition);
    }

    /** Adds a value that is not bytes. A floating-point number is given as its bits. */
    void add(int repetition, long number) {
        addLevels(repetition, maxDefinition);
        values.add(number);
    }

    void add(int repetition, byte[] bytes, int offset, int length) {
        addLevels(repetition, maxDefinition);
        values.add(bytes, offset, length);
        if (values.bytes.size() >= PAGE_BYTES) {
            nextCheck = 0;
        }
    }

    /** Gives the last entry one of the {@link Footnotes}. */
    void note(int footnote) {
        footnotes.add(entries + pageEntries - 1, footnote);
    }

    private void addLevels(int repetition, int definition) {
        if (pageEntries >= nextCheck) {
            makeRoom(repetition == 0);
        }
        repetitions[pageEntries] = (byte) repetition;
        definitions[pageEntries++] = (byte) definition;
    }

    /** A page ends only between rows, which some readers rely on. */
    private void makeRoom(boolean startsRow) {
        if (startsRow && (pageEntries >= PAGE_ENTRIES || values.bytes.size() >= PAGE_BYTES)) {
            endPage();
        } else if (pageEntries == definitions.length) {
            repetitions = Arrays.copyOf(repetitions, 2 * pageEntries);
            definitions = Arrays.copyOf(definitions, 2 * pageEntries);
        }
        nextCheck =
                values.bytes.size() >= PAGE_BYTES ? 0 : Math.min(definitions.length, PAGE_ENTRIES);
    }

    private void endPage() {
        writeLevels(repetitions, maxRepetition);
        writeLevels(definitions, maxDefinition);
        Encoding encoding = Encoding.PLAIN_DICTIONARY;
        if (!dictionary.encode(values, plain)) {
            encoding = Encoding.PLAIN;
            values.writeTo(plain);
            statistics.add(values);
        }
        encodings.add(encoding);
        PageHeader header = new PageHeader().setType(PageType.DATA_PAGE);
        header.setData_page_header(
                new DataPageHeader(pageEntries, encoding, Encoding.RLE, Encoding.RLE));
        writePage(header, pages);
        entries += pageEntries;
        nulls += pageEntries - values.count;
        values.truncate(0);
        pageEntries = 0;
    }

    private void writeLevels(byte[] levels, int maxLevel) {
        if (maxLevel > 0) {
            ByteWriter encoded = runs.encode(levels, pageEntries, getWidthFromMaxInt(maxLevel));
            plain.writeInt(Integer.reverseBytes(encoded.size()));
            plain.write(encoded);
        }
    }

    /** Moves the content from {@link #plain} to {@code out}. */
    private void writePage(PageHeader header, ByteChain out) {
        try {
            byte[] compressed = packed.reserve(Snappy.maxCompressedLength(plain.size()));
            int length = Snappy.compress(plain.array(), 0, plain.size(), compressed, 0);
            header.setUncompressed_page_size(plain.size())
                    .setCompressed_page_size(length)
                    .setCrc(ChunkPages.checksum(compressed, length));
            long start = out.size();
            Util.writePageHeader(header, out);
            uncompressedSize += out.size() - start + plain.size();
            out.write(compressed, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        plain.clear();
    }

    /** Appends the chunk, and starts the next. The offsets count from the start of {@code out}. */
    ColumnMetaData finish(ByteChain out, boolean withStatistics) {
        endPage();
        long start = out.size();
        boolean hasDictionary = writeDictionary(out);
        ColumnMetaData chunk =
                new ColumnMetaData(
                        column.element().type,
                        List.copyOf(encodings),
                        List.of(column.descriptor().getPath()),
                        CompressionCodec.SNAPPY,
                        entries,
                        uncompressedSize,
                        out.size() - start + pages.size(),
                        out.size());
        if (hasDictionary) {
            chunk.setDictionary_page_offset(start);
        }
        if (withStatistics) {
            chunk.setStatistics(statistics.summary(nulls));
        }
        pages.moveTo(out);
        footnotes.moveTo(out, chunk);
        encodings.retainAll(Set.of(Encoding.RLE));
        dictionary.startChunk();
        statistics = new ChunkStatistics(column);
        nulls = 0;
        entries = 0;
        uncompressedSize = 0;
        return chunk;
    }

    private boolean writeDictionary(ByteChain out) {
        if (dictionary.entries.count == 0) {
            return false;
        }
        PageHeader header = new PageHeader().setType(PageType.DICTIONARY_PAGE);
        header.setDictionary_page_header(
                new DictionaryPageHeader(dictionary.entries.count, Encoding.PLAIN_DICTIONARY));
        dictionary.entries.writeTo(plain);
        statistics.add(dictionary.entries);
        writePage(header, out);
        return true;
    }
}
