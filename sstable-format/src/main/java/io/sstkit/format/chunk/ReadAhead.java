package io.sstkit.format.chunk;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.storage.ReadableFile;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * A buffer over a file. A jump fetches only what is asked for; each fetch that continues the one
 * before is twice as large, up to a limit. For one thread at a time.
 */
final class ReadAhead {
    private static final int MAX_SPARE_BYTES = 256 << 10;

    /**
     * The arrays of buffers that were released. A scan opens a buffer for each of its pieces, and
     * growing each from nothing would be nearly all of its garbage.
     */
    private static final Queue<byte[]> SPARE = new ArrayBlockingQueue<>(32);

    private final ReadableFile file;
    private final int limit;
    private byte[] array = Bytes.EMPTY;
    private long start;
    private int size;

    ReadAhead(ReadableFile file, int limit) {
        this.file = file;
        this.limit = limit;
    }

    /** A later {@link #load} may replace it. */
    byte[] array() {
        return array;
    }

    /** Brings these bytes of the file into the array, and returns the index of the first. */
    int load(long position, int length) {
        if (position < start || position + length > start + size) {
            fetch(position, length);
        }
        return (int) (position - start);
    }

    /** Gives up the array, for another buffer to use. A later {@link #load} takes a new one. */
    void release() {
        if (array.length > 0 && array.length <= MAX_SPARE_BYTES) {
            SPARE.offer(array);
        }
        array = Bytes.EMPTY;
        size = 0;
    }

    private static byte[] arrayOf(int length) {
        byte[] spare = SPARE.poll();
        return spare != null && spare.length >= length ? spare : new byte[length];
    }

    private void fetch(long position, int length) {
        if (position > file.size() - length) {
            throw file.truncatedAt(position, length);
        }
        boolean continues = position >= start && position <= start + size;
        int kept = continues ? (int) (start + size - position) : 0;
        long ahead = continues ? Math.min(Math.min(2L * size, limit), file.size() - position) : 0;
        int newSize = (int) Math.max(length, ahead);
        byte[] target = newSize > array.length ? arrayOf(newSize) : array;
        System.arraycopy(array, size - kept, target, 0, kept);
        array = target;
        start = position;
        size = kept;
        file.read(position + kept, array, kept, newSize - kept);
        size = newSize;
    }
}
