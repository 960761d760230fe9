package io.sstkit.format.data;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.format.chunk.ChunkReader;
import io.sstkit.format.chunk.ChunkedFile;
import java.util.Arrays;

/**
 * A window that slides over the uncompressed stream. Chunks are decompressed straight into it, and
 * rows point into it.
 *
 * <p>A refill keeps the bytes from the <em>mark</em> on but may move them, which spoils whatever
 * points at them. So an item is read optimistically and, about once a chunk, again: see {@link
 * #rewindIfMoved}. That keeps every other read free of copying.
 */
final class DataReader extends ByteReader {
    private static final int MAX_WINDOW = Integer.MAX_VALUE - 64;

    /** A window of this size, and two chunks, is never worth giving back. */
    private static final int KEPT_WINDOW = 1 << 20;

    /**
     * A table of large rows has a few small items between them. Those must not shrink the window.
     */
    private static final int SMALL_ITEMS_BEFORE_SHRINKING = 8;

    private final ChunkedFile file;
    private final ChunkReader chunks;
    private final long keptWindow;
    private int smallItems;
    private int mark;
    private boolean moved;
    private long bytesRead;
    private long maxItemBytes = MAX_WINDOW;

    DataReader(ChunkedFile file, int readAheadBytes) {
        this.file = file;
        this.chunks = file.newReader(readAheadBytes);
        this.keptWindow = KEPT_WINDOW + 2L * file.chunkLength();
    }

    void limitItems(long maxBytes) {
        maxItemBytes = maxBytes;
    }

    boolean hasMoreChunks() {
        return origin + limit < file.length();
    }

    boolean isAtEnd() {
        return offset() >= file.length();
    }

    /** The uncompressed bytes fetched since the last call. */
    long takeBytesRead() {
        long taken = bytesRead;
        bytesRead = 0;
        return taken;
    }

    /** Gives up the read-ahead. The window, and the rows that point into it, stay. */
    void release() {
        chunks.release();
    }

    void seek(long target) {
        if (target < 0 || target > file.length()) {
            throw new CorruptFileException(
                    file.location(),
                    file.storedLength(),
                    "the index points to position "
                            + target
                            + ", but the data ends at "
                            + file.length());
        }
        if (target < origin || target > origin + limit) {
            int skipped = (int) (target % file.chunkLength());
            origin = target - skipped;
            position = 0;
            limit = 0;
            mark = 0;
            require(skipped);
        }
        position = (int) (target - origin);
        mark();
    }

    void mark() {
        mark = position;
        moved = false;
    }

    /**
     * Gives back the room that a huge row took, once small items follow it. Otherwise a merge would
     * end up holding the largest row of every input. Call it after an item, before the next mark.
     *
     * @return whether the array was replaced
     */
    boolean shrinkIfIdle() {
        return array.length > keptWindow && shrinkAfterSmallItems();
    }

    private boolean shrinkAfterSmallItems() {
        smallItems = limit - mark < array.length / 4 ? smallItems + 1 : 0;
        if (smallItems < SMALL_ITEMS_BEFORE_SHRINKING) {
            return false;
        }
        array = Arrays.copyOfRange(array, position, limit);
        origin += position;
        limit -= position;
        position = 0;
        mark = 0;
        smallItems = 0;
        return true;
    }

    /** At the mark, brings in this many bytes, or as many as the file has left. */
    void fetchAhead(int length) {
        require((int) Math.min(length, file.length() - offset()));
        moved = false;
    }

    long markOffset() {
        return origin + mark;
    }

    /**
     * Returns to the mark if a refill has moved the bytes. Reading the item again then needs no
     * refill.
     */
    boolean rewindIfMoved() {
        if (!moved) {
            return false;
        }
        position = mark;
        moved = false;
        return true;
    }

    @Override
    protected void refill(int length) {
        if (length > file.length() - offset()
                || (long) position - mark + length + file.chunkLength() > MAX_WINDOW) {
            throw new MalformedValueException(
                    "expected " + length + " more bytes, but the data ends at " + file.length());
        }
        if ((long) position - mark + length > maxItemBytes) {
            throw new MalformedValueException(
                    "a row of "
                            + length
                            + " bytes would be larger than the file's largest partition");
        }
        System.arraycopy(array, mark, array, 0, limit - mark);
        origin += mark;
        position -= mark;
        limit -= mark;
        mark = 0;
        moved = true;
        while (limit - position < length) {
            // The window grows only as chunks are read, so a damaged length alone allocates
            // nothing.
            int needed = limit + (int) Math.min(file.chunkLength(), file.length() - origin - limit);
            if (needed > array.length) {
                array =
                        Arrays.copyOf(
                                array,
                                (int) Math.min(MAX_WINDOW, needed + (long) limit / 2 + 1024));
            }
            int count = chunks.read((origin + limit) / file.chunkLength(), array, limit);
            limit += count;
            bytesRead += count;
        }
    }

    /** The failure of the item at the mark. */
    CorruptFileException corrupt(MalformedValueException cause) {
        return file.corruptAt(markOffset(), cause.getMessage(), cause);
    }
}
