package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.SstkitException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * Reads and decompresses the pages of one column. It holds the page that is being decoded, and the
 * one after it if some thread has {@linkplain #readAhead read ahead}.
 */
final class ChunkPages {
    private static final int USUAL_HEADER_SIZE = 1 << 10;

    /** A header has the least and the greatest value of its page, which may be long. */
    private static final int MAX_HEADER_SIZE = 16 << 20;

    private static final long MAX_PAGE_SIZE =
            Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);

    /** A data page with entries, and the dictionary if that came just before it. */
    static final class Page {
        PageHeader header = new PageHeader();
        int entries;

        /** Those of the second version, which are never compressed. Else they start the content. */
        @Nullable ByteReader levels;

        final ByteReader content = new ByteReader();

        /** It has an array of its own, which is never used again. */
        @Nullable ByteReader dictionary;

        int dictionarySize;

        /** The place in the file after it. */
        long end;

        private final ByteWriter stored = new ByteWriter(0);
        private final ByteWriter decompressed = new ByteWriter(0);

        /** Is -1 unless the page has been read whole. */
        private int group = -1;

        private long start;

        /** How many entries its chunk has after it. */
        private long following;
    }

    private final ParquetFile file;
    private final ParquetColumn column;
    private final Lock lock = new ReentrantLock();

    // All below is guarded by the lock.
    private Page current = new Page();
    private Page ahead = new Page();
    private boolean mayReadAhead;
    private ColumnMetaData chunk = new ColumnMetaData();
    private long position;

    ChunkPages(ParquetFile file, ParquetColumn column) {
        this.file = file;
        this.column = column;
    }

    /**
     * The page at that place in the file, borrowed until the next call.
     *
     * @param entries how many the group's chunk has from there on
     */
    Page read(int group, long start, long entries) {
        lock.lock();
        try {
            if (ahead.group == group && ahead.start == start) {
                Page used = current;
                current = ahead;
                ahead = used;
            } else {
                fill(current, group, start, entries, MAX_PAGE_SIZE);
            }
            ahead.group = -1;
            mayReadAhead = true;
            return current;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Prepares the page after the current one, unless that is done, under way or larger than the
     * limit. Any thread may call it.
     */
    void readAhead(long maxSize) {
        if (!lock.tryLock()) {
            return;
        }
        try {
            boolean isLast = current.following == 0;
            int group = isLast ? current.group + 1 : current.group;
            if (!mayReadAhead || current.group < 0 || group == file.rowGroups()) {
                return;
            }
            mayReadAhead = false;
            ColumnMetaData next = file.chunk(group, column);
            long start = isLast ? ParquetFile.startOf(next) : current.end;
            long entries = isLast ? next.num_values : current.following;
            fill(ahead, group, start, entries, Math.min(maxSize, MAX_PAGE_SIZE));
        } catch (RuntimeException reportedInItsTurn) {
            // The page is read again when it is needed, so failures keep the order of the rows.
        } finally {
            lock.unlock();
        }
    }

    private void fill(Page page, int group, long start, long entries, long maxSize) {
        page.group = -1;
        page.dictionary = null;
        chunk = file.chunk(group, column);
        if (chunk.codec == CompressionCodec.LZO) {
            throw file.refused(
                    "it is compressed with LZO",
                    "Write it again with Snappy, Zstandard, gzip, LZ4 or Brotli.");
        }
        position = start;
        do {
            page.header = readHeader();
            readBody(page.header, page.stored, maxSize);
            page.entries = unpack(page);
        } while (page.entries == 0);
        if (page.entries < 0 || page.entries > entries) {
            throw file.inconsistent(column, position);
        }
        page.start = start;
        page.end = position;
        page.following = entries - page.entries;
        page.group = group;
    }

    /** Returns how many entries it has. */
    private int unpack(Page page) {
        PageHeader header = page.header;
        return switch (header.type) {
            case DATA_PAGE -> {
                page.levels = null;
                if (header.data_page_header.num_values > 0) {
                    decompress(page, 0, chunk.codec, page.decompressed, page.content);
                }
                yield header.data_page_header.num_values;
            }
            case DATA_PAGE_V2 -> {
                DataPageHeaderV2 data = header.data_page_header_v2;
                int size = Math.min(header.compressed_page_size, header.uncompressed_page_size);
                ByteReader in = new ByteReader(page.stored.array(), 0, size);
                in.take(data.repetition_levels_byte_length);
                in.take(data.definition_levels_byte_length);
                page.levels = new ByteReader(in.array(), 0, in.position());
                CompressionCodec codec =
                        data.is_compressed ? chunk.codec : CompressionCodec.UNCOMPRESSED;
                decompress(page, in.position(), codec, page.decompressed, page.content);
                yield data.num_values;
            }
            case DICTIONARY_PAGE -> {
                page.dictionary = new ByteReader();
                page.dictionarySize = header.dictionary_page_header.num_values;
                decompress(page, 0, chunk.codec, new ByteWriter(0), page.dictionary);
                yield 0;
            }
            case INDEX_PAGE -> 0;
        };
    }

    /** Nothing tells a header's length, so it is tried with more and more bytes. */
    private PageHeader readHeader() {
        for (int size = USUAL_HEADER_SIZE; ; size *= 4) {
            int length = (int) Math.min(size, file.dataEnd - position);
            ByteArrayInputStream in = new ByteArrayInputStream(file.bytesAt(position, length));
            try {
                // The library's Util would take 100 MB for a string that claims them.
                PageHeader header = new PageHeader();
                header.read(
                        new TCompactProtocol(
                                new TIOStreamTransport(in), MAX_HEADER_SIZE, MAX_HEADER_SIZE));
                position += length - in.available();
                return header;
            } catch (TException | RuntimeException | StackOverflowError e) {
                if (length < size || size >= MAX_HEADER_SIZE || in.available() > 0) {
                    throw damaged("a page's header cannot be parsed", e);
                }
            }
        }
    }

    private void readBody(PageHeader header, ByteWriter stored, long maxSize) {
        int length = header.compressed_page_size;
        int size = header.uncompressed_page_size;
        if (length < 0
                || length > file.dataEnd - position
                || size < 0
                || size > Math.max(chunk.total_uncompressed_size, 1 << 20)) {
            throw damaged("a page claims to be larger than its column", null);
        }
        if (Math.max(length, size) > maxSize) {
            throw file.tooLarge(
                    "a page of '" + column.path() + "' claims " + size + " bytes", maxSize);
        }
        file.read(position, stored.reserve(length + RunDecoder.SLACK), length);
        if (header.isSetCrc() && header.crc != checksum(stored.array(), length)) {
            throw damaged("a page's checksum does not match", null);
        }
        position += length;
    }

    static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private void decompress(
            Page page, int skipped, CompressionCodec codec, ByteWriter buffer, ByteReader into) {
        PageHeader header = page.header;
        int length = header.compressed_page_size - skipped;
        int size = header.uncompressed_page_size - skipped;
        byte[] bytes = buffer.reserve(size + RunDecoder.SLACK);
        try {
            if (size > 0) {
                PageCodecs.decompress(codec, page.stored.array(), skipped, length, bytes, size);
            }
        } catch (IOException | RuntimeException e) {
            throw damaged("a page does not decompress (" + e.getMessage() + ")", e);
        }
        into.wrap(bytes, 0, size);
    }

    private SstkitException damaged(String problem, @Nullable Throwable cause) {
        return file.damaged(column, position, problem, cause);
    }
}
