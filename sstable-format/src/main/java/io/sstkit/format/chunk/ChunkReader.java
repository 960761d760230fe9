package io.sstkit.format.chunk;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.storage.ReadableFile;
import java.util.HexFormat;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Reads and checks the chunks of one file, in any order. For one thread at a time. */
public final class ChunkReader {
    private static final int CRC_SIZE = Integer.BYTES;

    private final ReadableFile data;
    private final ChunkLayout layout;
    private final ChunkCodec codec;
    private final ChunkTable.@Nullable Window entries;
    private final ReadAhead buffer;
    private final CRC32 crc = new CRC32();

    ChunkReader(ReadableFile data, ChunkLayout layout, int readAheadBytes) {
        this.data = data;
        this.layout = layout;
        ChunkTable table = layout.table();
        codec = layout.newCodec();
        entries = table == null ? null : new ChunkTable.Window(table);
        buffer = new ReadAhead(data, readAheadBytes);
    }

    /**
     * Puts a chunk's uncompressed bytes into the target and returns their number.
     *
     * @throws CorruptFileException if the chunk is damaged; the others can still be read
     */
    public int read(long chunk, byte[] target, int offset) {
        long count = layout.chunkCount();
        Objects.checkIndex(chunk, count);
        Objects.checkFromIndexSize(offset, layout.lengthOf(chunk), target.length);
        int length = readChunk(chunk, target, offset);
        if (chunk == count - 1) {
            checkNothingFollows();
        }
        return length;
    }

    /** Lets another reader use this one's buffer. This one can still read. */
    public void release() {
        buffer.release();
    }

    /**
     * Cassandra may end a file with empty chunks. Any other chunk beyond the stream's length means
     * that a file was cut short or the length damaged, and rows would go missing unnoticed.
     */
    void checkNothingFollows() {
        if (entries == null) {
            return;
        }
        for (long chunk = layout.chunkCount(); chunk < entries.table().size(); chunk++) {
            if (layout.options().isEnabled()) {
                readCompressed(entries, chunk, Bytes.EMPTY, 0);
            } else if (entries.get(chunk) != 0) {
                throw damaged(
                        chunk, data.size(), "is listed in CRC.db, but the file ends before it");
            }
        }
    }

    private int readChunk(long chunk, byte[] target, int offset) {
        if (entries != null && layout.options().isEnabled()) {
            return readCompressed(entries, chunk, target, offset);
        }
        long start = chunk * layout.options().chunkLength();
        int length = layout.lengthOf(chunk);
        int at = buffer.load(start, length);
        if (entries != null) {
            checkCrc(chunk, start, at, length, (int) entries.get(chunk));
        }
        System.arraycopy(buffer.array(), at, target, offset, length);
        return length;
    }

    private int readCompressed(ChunkTable.Window offsets, long chunk, byte[] target, int offset) {
        ChunkTable table = offsets.table();
        boolean last = chunk + 1 == table.size();
        long start = offsets.get(chunk);
        long end = last ? data.size() : offsets.get(chunk + 1);
        if (last && start > end - CRC_SIZE) {
            throw data.truncatedAt(start, CRC_SIZE);
        }
        long payloadLength = end - start - CRC_SIZE;
        if (start < 0
                || end < start
                || payloadLength < 0
                || payloadLength > ChunkCodec.maxPayloadLength(layout.options().chunkLength())) {
            throw table.file()
                    .corruptAt(
                            table.positionOf(chunk),
                            "chunk "
                                    + chunk
                                    + " cannot run from byte "
                                    + start
                                    + " to byte "
                                    + end);
        }
        int length = (int) payloadLength;
        int at = buffer.load(start, length + CRC_SIZE);
        checkCrc(chunk, start, at, length, Bytes.getInt(buffer.array(), at + length));
        try {
            return decode(at, length, target, offset, layout.lengthOf(chunk));
        } catch (MalformedValueException e) {
            throw damaged(chunk, start, e.getMessage());
        }
    }

    private int decode(int at, int length, byte[] target, int offset, int expected) {
        int found;
        if (length >= layout.rawThreshold()) {
            found = lengthWithoutPadding(at, length, expected);
            System.arraycopy(buffer.array(), at, target, offset, Math.min(found, expected));
        } else {
            found =
                    length == 0
                            ? 0
                            : codec.decompress(
                                    buffer.array(), at, length, target, offset, expected);
        }
        if (found != expected) {
            throw new MalformedValueException("holds " + found + " bytes, expected " + expected);
        }
        return found;
    }

    /** A raw payload that would fall short of the threshold is filled up to it with zeros. */
    private int lengthWithoutPadding(int at, int length, int expected) {
        int end = length;
        if (length == layout.rawThreshold()) {
            while (end > expected && buffer.array()[at + end - 1] == 0) {
                end--;
            }
        }
        return end;
    }

    private void checkCrc(long chunk, long start, int at, int length, int stored) {
        crc.reset();
        crc.update(buffer.array(), at, length);
        int computed = (int) crc.getValue();
        if (computed != stored) {
            HexFormat hex = HexFormat.of();
            throw damaged(
                    chunk,
                    start,
                    "has checksum "
                            + hex.toHexDigits(computed)
                            + ", expected "
                            + hex.toHexDigits(stored));
        }
    }

    private CorruptFileException damaged(long chunk, long start, String problem) {
        return data.corruptAt(start, "chunk " + chunk + " " + problem);
    }
}
