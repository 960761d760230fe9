package io.sstkit.format.chunk;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.storage.MemoryFile;
import io.sstkit.storage.ReadableFile;
import io.sstkit.storage.WritableFile;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Writes Data.db or a scratch file from uncompressed bytes. For one thread at a time.
 *
 * <p>The chunk table waits in memory: 8 bytes for each chunk. Closing deletes no files; the caller
 * does that.
 */
public final class ChunkWriter implements AutoCloseable {
    /** What Statistics.db gives as the compression ratio of an uncompressed file. */
    private static final double NO_RATIO = -1;

    private static final int FLUSH_SIZE = 256 << 10;
    private static final CompressionOptions SCRATCH =
            new CompressionOptions(CompressionOptions.Codec.LZ4, 64 << 10, 0, Map.of());
    private static final CompressionOptions RAW_SCRATCH =
            new CompressionOptions(CompressionOptions.Codec.NOOP, 64 << 10, 0, Map.of());

    private final Folder folder;
    private final String name;
    private final @Nullable Descriptor sstable;
    private final CompressionOptions options;
    private final int rawThreshold;
    private final ChunkCodec codec;
    private final WritableFile file;
    private final ByteWriter partial = new ByteWriter(0);
    private final ByteWriter stored = new ByteWriter(0);
    private final ByteWriter table = new ByteWriter();
    private final CRC32 crc = new CRC32();
    private final CRC32 digest = new CRC32();
    private long position;
    private long payloadBytes;

    private ChunkWriter(
            Folder folder, String name, @Nullable Descriptor sstable, CompressionOptions options) {
        this.folder = folder;
        this.name = name;
        this.sstable = sstable;
        this.options = options;
        rawThreshold =
                sstable != null && sstable.version().hasMaxCompressedLength()
                        ? options.maxCompressedLength()
                        : ChunkLayout.NEVER_RAW;
        codec = ChunkCodec.of(options);
        file = folder.create(name);
    }

    /** Creates Data.db. End with {@link #finishSSTable}. */
    public static ChunkWriter forSSTable(Descriptor sstable, CompressionOptions options) {
        return new ChunkWriter(
                sstable.folder(),
                sstable.fileName(Component.DATA),
                sstable,
                options.isEnabled() ? options : ChunkLayout.UNCOMPRESSED);
    }

    /** Creates a file that only this process will read. End with {@link #finish}. */
    public static ChunkWriter forScratch(Folder folder, String name) {
        return new ChunkWriter(folder, name, null, SCRATCH);
    }

    /** The same for bytes such as hashes, which are only given checksums. */
    public static ChunkWriter forIncompressibleScratch(Folder folder, String name) {
        return new ChunkWriter(folder, name, null, RAW_SCRATCH);
    }

    /** Takes any number of bytes. Whole chunks among them are compressed where they lie. */
    public void write(byte[] source, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, source.length);
        int chunkLength = options.chunkLength();
        for (int done = 0; done < length; ) {
            int step = Math.min(length - done, chunkLength - partial.size());
            if (step == chunkLength) {
                store(source, offset + done, step);
            } else {
                partial.write(source, offset + done, step);
                if (partial.size() == chunkLength) {
                    storePartial();
                }
            }
            done += step;
        }
        position += length;
    }

    public String location() {
        return folder.locationOf(name);
    }

    /** The size on disk of the whole chunks so far; once finished, of the file. */
    public long storedBytes() {
        return file.position() + stored.size();
    }

    /** The value for Statistics.db, once finished. */
    public double compressionRatio() {
        return options.isEnabled() && position > 0 ? (double) payloadBytes / position : NO_RATIO;
    }

    /** Ends a scratch file, without syncing it, and opens it for reading. */
    public ChunkedFile finish() {
        if (sstable != null) {
            throw new IllegalStateException(name + " is not a scratch file");
        }
        storePartial();
        flush();
        close();
        ReadableFile offsets = new MemoryFile(location(), table.toByteArray());
        return new ChunkedFile(folder.open(name), layout(new ChunkTable(offsets, 0, Long.BYTES)));
    }

    /**
     * Ends Data.db, writes CompressionInfo.db or CRC.db and the digest, and syncs all three.
     *
     * @return the components written, for the TOC
     */
    public Set<Component> finishSSTable() {
        if (sstable == null) {
            throw new IllegalStateException(name + " is a scratch file");
        }
        storePartial();
        flush();
        file.sync();
        close();
        Component tableFile = options.isEnabled() ? Component.COMPRESSION_INFO : Component.CRC;
        ByteWriter content = new ByteWriter();
        if (options.isEnabled()) {
            layout(null).writeCompressionInfo(sstable.version(), content);
        } else {
            ChunkLayout.writeCrcHeader(options, content);
        }
        content.write(table);
        sstable.write(tableFile, content.toByteArray());
        Digest.write(sstable, digest.getValue());
        return EnumSet.of(Component.DATA, tableFile, Component.DIGEST);
    }

    private ChunkLayout layout(@Nullable ChunkTable offsets) {
        return new ChunkLayout(options, rawThreshold, position, offsets);
    }

    /** Never stores an empty chunk: ScyllaDB refuses a file that ends in one. */
    private void storePartial() {
        if (partial.size() > 0) {
            store(partial.array(), 0, partial.size());
            partial.clear();
        }
    }

    private void store(byte[] chunk, int offset, int length) {
        long start = storedBytes();
        byte[] target = stored.reserve(ChunkCodec.maxPayloadLength(options.chunkLength()));
        int at = stored.size();
        int payloadLength = codec.compress(chunk, offset, length, target, at);
        if (payloadLength >= rawThreshold) {
            // A reader knows a raw payload by its length alone, so a short one is padded.
            payloadLength = Math.max(length, rawThreshold);
            System.arraycopy(chunk, offset, target, at, length);
            Arrays.fill(target, at + length, at + payloadLength, (byte) 0);
        }
        stored.setSize(at + payloadLength);
        payloadBytes += payloadLength;
        crc.reset();
        crc.update(target, at, payloadLength);
        if (options.isEnabled()) {
            stored.writeInt((int) crc.getValue());
            table.writeLong(start);
        } else {
            table.writeInt((int) crc.getValue());
        }
        if (stored.size() >= FLUSH_SIZE) {
            flush();
        }
    }

    private void flush() {
        if (sstable != null) {
            digest.update(stored.array(), 0, stored.size());
        }
        file.write(stored.array(), 0, stored.size());
        stored.clear();
    }

    @Override
    public void close() {
        codec.close();
        file.close();
    }
}
