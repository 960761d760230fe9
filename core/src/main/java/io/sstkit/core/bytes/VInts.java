package io.sstkit.core.bytes;

/**
 * Unsigned variable-length integers in byte arrays, for loops that keep their own position.
 *
 * <p>A vint takes 1 to 9 bytes: as many leading one bits as bytes follow the first, a zero bit
 * unless there are eight, then the value. It is read and written a word at a time, so the array
 * must have {@link #MAX_SIZE} bytes from the vint's start.
 */
public final class VInts {
    public static final int MAX_SIZE = 9;

    /** An index that is past every limit. */
    public static final int PAST_LIMIT = Integer.MAX_VALUE;

    private VInts() {}

    public static int sizeOf(long value) {
        if ((value & ~0x7FL) == 0) {
            return 1;
        }
        // A byte holds 7 bits and the ninth holds 8. Times 9/64 gives that without a division.
        return (9 * (Long.SIZE + 7 - Long.numberOfLeadingZeros(value))) >> 6;
    }

    /** The size of the vint that starts with this byte. */
    public static int sizeFrom(byte first) {
        return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24 | 0x800000) + 1;
    }

    /** The index after the vint at this one. */
    public static int skip(byte[] bytes, int at) {
        return at + sizeFrom(bytes[at]);
    }

    /** Reads a vint whose size is known. */
    public static long get(byte[] bytes, int at, int size) {
        return size == 1 ? bytes[at] : getLonger(bytes, at, size);
    }

    private static long getLonger(byte[] bytes, int at, int size) {
        if (size == 2) {
            return (bytes[at] & 0x3FL) << 8 | (bytes[at + 1] & 0xFF);
        }
        long word = Bytes.getLong(bytes, size == MAX_SIZE ? at + 1 : at);
        return size == MAX_SIZE ? word : word << size >>> (Long.SIZE - 7 * size);
    }

    /**
     * Returns the index after a vint length and that many bytes, or {@link #PAST_LIMIT} if they do
     * not end by the limit.
     */
    public static int skipSized(byte[] bytes, int at, int limit) {
        if (at >= limit) {
            return PAST_LIMIT;
        }
        int length = bytes[at];
        if (length < 0) {
            return skipLonger(bytes, at, limit);
        }
        return length < limit - at ? at + 1 + length : PAST_LIMIT;
    }

    private static int skipLonger(byte[] bytes, int at, int limit) {
        int size = sizeFrom(bytes[at]);
        long length = get(bytes, at, size);
        return length < 0 || length > limit - at - size ? PAST_LIMIT : at + size + (int) length;
    }

    /** Writes a vint, and returns the index after it. It may overwrite the bytes that follow. */
    public static int put(byte[] bytes, int at, long value) {
        if ((value & ~0x7FL) != 0) {
            return putLonger(bytes, at, value);
        }
        bytes[at] = (byte) value;
        return at + 1;
    }

    private static int putLonger(byte[] bytes, int at, long value) {
        int size = sizeOf(value);
        int start = at;
        long word = value;
        if (size == MAX_SIZE) {
            bytes[start++] = (byte) 0xFF;
        } else {
            word = ~(-1L >>> (size - 1)) | value << (Long.SIZE - Byte.SIZE * size);
        }
        Bytes.putLong(bytes, start, word);
        return at + size;
    }
}
