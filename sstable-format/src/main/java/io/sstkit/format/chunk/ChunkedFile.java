package io.sstkit.format.chunk;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.ReadableFile;
import org.jspecify.annotations.Nullable;

/**
 * Data.db, or a finished scratch file, open for reading. Opening costs the same whatever its size.
 * Thread-safe; each thread reads through a {@link ChunkReader} of its own.
 */
public final class ChunkedFile implements AutoCloseable {

    private final ReadableFile data;
    private final ChunkLayout layout;

    ChunkedFile(ReadableFile data, ChunkLayout layout) {
        this.data = data;
        this.layout = layout;
    }

    public static ChunkedFile open(Descriptor sstable) {
        ReadableFile data = sstable.open(Component.DATA);
        ChunkedFile file = null;
        try {
            file = new ChunkedFile(data, ChunkLayout.read(sstable, data.size()));
            if (file.chunkCount() == 0) {
                file.newReader(0).checkNothingFollows();
            }
            return file;
        } catch (RuntimeException e) {
            if (file != null) {
                file.close();
            }
            data.close();
            throw e;
        }
    }

    public String location() {
        return data.location();
    }

    /** The length of the uncompressed stream. */
    public long length() {
        return layout.length();
    }

    /** The size on disk. */
    public long storedLength() {
        return data.size();
    }

    /** The uncompressed length of every chunk but the last: a power of two. */
    public int chunkLength() {
        return layout.options().chunkLength();
    }

    /** Leaves out the empty chunks with which Cassandra may end a file. */
    public long chunkCount() {
        return layout.chunkCount();
    }

    /** How this file was written, which need not be what its table now says. */
    public CompressionOptions compression() {
        return layout.options();
    }

    /** False for an uncompressed file whose CRC.db is missing. */
    public boolean hasChecksums() {
        return layout.table() != null;
    }

    /** Where a chunk starts on disk, for messages and estimates. Past the last, the file's end. */
    public long storedOffset(long chunk) {
        ChunkTable table = layout.table();
        if (chunk >= chunkCount()) {
            return storedLength();
        }
        return table != null && compression().isEnabled()
                ? new ChunkTable.Window(table).get(chunk)
                : chunk * chunkLength();
    }

    /**
     * The error for damage at a position of the uncompressed stream. It names the offset on disk
     * too.
     */
    public CorruptFileException corruptAt(
            long position, String problem, @Nullable Throwable cause) {
        long chunk = Math.min(position / chunkLength(), chunkCount() - 1);
        return new CorruptFileException(
                location(),
                chunk < 0 ? 0 : storedOffset(chunk),
                problem + " (at position " + position + " of the uncompressed data)",
                cause);
    }

    /** A reader that, while it reads in order, fetches up to this many stored bytes at a time. */
    public ChunkReader newReader(int readAheadBytes) {
        return new ChunkReader(data, layout, readAheadBytes);
    }

    @Override
    public void close() {
        ChunkTable table = layout.table();
        ZstdDictionary dictionary = layout.dictionary();
        if (dictionary != null) {
            dictionary.close();
        }
        try (data) {
            if (table != null) {
                table.file().close();
            }
        }
    }
}
