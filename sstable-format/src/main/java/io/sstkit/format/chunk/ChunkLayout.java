package io.sstkit.format.chunk;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cql.CqlText;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.Version;
import io.sstkit.storage.ReadableFile;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a file is cut into chunks, as CompressionInfo.db or CRC.db says.
 *
 * <pre>
 * CompressionInfo.db: utf compressor
 *                     i32 option count, then utf name and utf value of each
 *                     i32 chunk length
 *                     i32 raw threshold, from na on
 *                     i64 uncompressed length
 *                     i32 chunk count, then the i64 offset of each chunk
 *                     from pa on, perhaps a {@link ZstdDictionary}
 * CRC.db:             i32 chunk length, then the u32 CRC of each chunk
 * </pre>
 *
 * @param rawThreshold a payload of at least this length is raw
 * @param length that of the uncompressed stream
 * @param table null for an uncompressed file whose CRC.db is missing
 */
record ChunkLayout(
        CompressionOptions options,
        int rawThreshold,
        long length,
        @Nullable ChunkTable table,
        @Nullable ZstdDictionary dictionary) {
    static final int NEVER_RAW = Integer.MAX_VALUE;

    /** The blocks that Cassandra checksums in an uncompressed file. */
    static final CompressionOptions UNCOMPRESSED = uncompressed(64 << 10);

    private static final int MAX_CHUNK_LENGTH = 128 << 20;

    ChunkLayout(
            CompressionOptions options, int rawThreshold, long length, @Nullable ChunkTable table) {
        this(options, rawThreshold, length, table, null);
    }

    ChunkCodec newCodec() {
        return dictionary == null ? ChunkCodec.of(options) : ZstdCodec.create(options, dictionary);
    }

    private static CompressionOptions uncompressed(int chunkLength) {
        return new CompressionOptions(CompressionOptions.Codec.NONE, chunkLength, 0, Map.of());
    }

    /** The layout keeps its table's file open. */
    static ChunkLayout read(Descriptor sstable, long storedLength) {
        boolean compressed = isCompressed(sstable);
        if (!compressed && !sstable.has(Component.CRC)) {
            return new ChunkLayout(UNCOMPRESSED, NEVER_RAW, storedLength, null);
        }
        ReadableFile file =
                ChunkTable.open(sstable, compressed ? Component.COMPRESSION_INFO : Component.CRC);
        try {
            ByteReader in = ChunkTable.head(file);
            try {
                return compressed
                        ? readCompressionInfo(in, file, sstable.version())
                        : readCrcHeader(in, file, storedLength);
            } catch (MalformedValueException e) {
                throw file.corruptAt(in.position(), e);
            }
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /**
     * Also checks the TOC. If CompressionInfo.db is lost, the error must name it, and compressed
     * bytes must not be read as rows.
     */
    private static boolean isCompressed(Descriptor sstable) {
        if (sstable.has(Component.COMPRESSION_INFO)) {
            return true;
        }
        if (sstable.has(Component.CRC) || !sstable.has(Component.TOC)) {
            return false;
        }
        String wanted = Component.COMPRESSION_INFO.suffix();
        return sstable.readToc().stream().anyMatch(line -> line.contains(wanted));
    }

    static void writeCrcHeader(CompressionOptions options, ByteWriter out) {
        out.writeInt(options.chunkLength());
    }

    private static ChunkLayout readCrcHeader(ByteReader in, ReadableFile file, long length) {
        CompressionOptions options = uncompressed(readChunkLength(in));
        return new ChunkLayout(
                options, NEVER_RAW, length, new ChunkTable(file, in.position(), Integer.BYTES));
    }

    /** Writes all that comes before the offsets. */
    void writeCompressionInfo(Version version, ByteWriter out) {
        UtfString.write(options.codec().className(), out);
        out.writeInt(options.options().size());
        for (Map.Entry<String, String> option : options.options().entrySet()) {
            UtfString.write(option.getKey(), out);
            UtfString.write(option.getValue(), out);
        }
        out.writeInt(options.chunkLength());
        if (version.hasMaxCompressedLength()) {
            out.writeInt(rawThreshold);
        }
        out.writeLong(length);
        out.writeInt(Math.toIntExact(chunkCount()));
    }

    private static ChunkLayout readCompressionInfo(
            ByteReader in, ReadableFile file, Version version) {
        CompressionOptions.Codec codec = readCodec(in, file);
        Map<String, String> settings = readSettings(in);
        int chunkLength = readChunkLength(in);
        int rawThreshold = version.hasMaxCompressedLength() ? in.readInt() : NEVER_RAW;
        if (rawThreshold != NEVER_RAW && (rawThreshold < 1 || rawThreshold > chunkLength)) {
            throw new MalformedValueException(
                    "expected a maximum compressed length from 1 to "
                            + chunkLength
                            + ", found "
                            + rawThreshold);
        }
        long length = in.readLong();
        long count = in.readInt();
        long tableBytes = file.size() - in.position();
        boolean hasDictionary =
                version.hasCompressionDictionary() && count >= 0 && count * Long.BYTES < tableBytes;
        if (count * Long.BYTES != tableBytes && !hasDictionary) {
            throw new MalformedValueException(
                    "expected "
                            + count
                            + " chunk offsets of 8 bytes, found "
                            + tableBytes
                            + " bytes");
        }
        if (length < 0 || length > count * chunkLength) {
            throw new MalformedValueException(
                    count
                            + " chunks of "
                            + chunkLength
                            + " bytes cannot hold a length of "
                            + length);
        }
        double ratio = rawThreshold == NEVER_RAW ? 0 : (double) chunkLength / rawThreshold;
        ChunkTable offsets = new ChunkTable(file, in.position(), Long.BYTES, count);
        ZstdDictionary dictionary =
                hasDictionary ? ZstdDictionary.read(file, offsets.positionOf(count)) : null;
        return new ChunkLayout(
                new CompressionOptions(codec, chunkLength, ratio, settings),
                rawThreshold,
                length,
                offsets,
                // A node keeps the dictionary of a table that has since changed its compressor.
                codec == CompressionOptions.Codec.ZSTD_DICTIONARY ? dictionary : null);
    }

    private static CompressionOptions.Codec readCodec(ByteReader in, ReadableFile file) {
        String name = UtfString.read(in);
        CompressionOptions.Codec codec = CompressionOptions.Codec.named(name);
        // Any other unknown name is most likely a known one with a damaged byte.
        if (codec == null
                && name.matches(
                        "[\\w.]*(WithDictsCompressor|Encrypt\\w+)|(\\w+\\.){2,}\\w+Compressor")) {
            throw new SstkitException(
                    file.location()
                            + ": the data is stored with "
                            + name
                            + ", which sstkit does not read.\n"
                            + "Have the database that wrote it rewrite the table with LZ4Compressor or ZstdCompressor.");
        }
        if (codec == null || codec == CompressionOptions.Codec.NONE) {
            throw new MalformedValueException(
                    "expected the LZ4, Zstd, Snappy, Deflate or Noop compressor, found "
                            + Printable.line(CqlText.string(name)));
        }
        return codec;
    }

    private static Map<String, String> readSettings(ByteReader in) {
        int count = in.readInt();
        if (count < 0) {
            throw new MalformedValueException("expected a number of options, found " + count);
        }
        Map<String, String> settings = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            settings.put(UtfString.read(in), UtfString.read(in));
        }
        return settings;
    }

    private static int readChunkLength(ByteReader in) {
        int length = in.readInt();
        if (length <= 0 || length > MAX_CHUNK_LENGTH || Integer.bitCount(length) != 1) {
            throw new MalformedValueException(
                    "expected a chunk length that is a power of two up to 128 MiB, found "
                            + length);
        }
        return length;
    }

    /** The chunks that hold data. The table may list empty ones after them. */
    long chunkCount() {
        return (length + options.chunkLength() - 1) / options.chunkLength();
    }

    int lengthOf(long chunk) {
        long rest = length - chunk * options.chunkLength();
        return (int) Math.max(0, Math.min(options.chunkLength(), rest));
    }
}
