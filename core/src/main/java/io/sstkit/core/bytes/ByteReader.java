package io.sstkit.core.bytes;

import io.sstkit.core.error.MalformedValueException;

/**
 * Reads from a window of a byte array, and never past its limit. A subclass slides the window over
 * something larger by overriding {@link #refill}. For one thread at a time.
 */
public class ByteReader {
    protected byte[] array;
    protected int position;
    protected int limit;

    /** The offset, within whatever the window slides over, of index 0 of the array. */
    protected long origin;

    public ByteReader() {
        this(Bytes.EMPTY);
    }

    public ByteReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public ByteReader(byte[] bytes, int offset, int length) {
        array = bytes;
        position = offset;
        limit = offset + length;
    }

    /** Starts over on other bytes. */
    public final void wrap(byte[] bytes, int offset, int length) {
        // Under G1, storing a reference costs far more than comparing it.
        if (array != bytes) {
            array = bytes;
        }
        position = offset;
        limit = offset + length;
    }

    /** The window's array. A refill may replace it or move the bytes within it. */
    public final byte[] array() {
        return array;
    }

    /** The index in {@link #array()} of the next byte. */
    public final int position() {
        return position;
    }

    /**
     * The offset of the next byte within the whole input. Unlike the position, no refill moves it.
     */
    public final long offset() {
        return origin + position;
    }

    /** How many bytes can be read without a refill. */
    public final int remaining() {
        return limit - position;
    }

    /** Passes over bytes that the caller has read from the array itself. */
    public final void moveTo(int index) {
        assert index >= position && index <= limit;
        position = index;
    }

    /** Makes the next {@code length} bytes lie side by side in the array, or throws. */
    public final void require(int length) {
        if (length > limit - position) {
            refill(length);
        }
    }

    /**
     * Must leave at least {@code length} bytes between position and limit. The length comes from
     * untrusted bytes: check it against what is left before allocating.
     */
    protected void refill(int length) {
        throw new MalformedValueException(
                "expected " + length + " more bytes, but only " + remaining() + " are left");
    }

    /** Passes over bytes and returns the index in {@link #array()} at which they start. */
    public final int take(int length) {
        if (length < 0) {
            throw new MalformedValueException("expected a length, found " + length);
        }
        require(length);
        int start = position;
        position = start + length;
        return start;
    }

    public final int peekUnsignedByte() {
        require(1);
        return array[position] & 0xFF;
    }

    public final int readUnsignedByte() {
        require(1);
        return array[position++] & 0xFF;
    }

    public final int readUnsignedShort() {
        int start = take(Short.BYTES);
        return Bytes.getShort(array, start) & 0xFFFF;
    }

    public final int readInt() {
        int start = take(Integer.BYTES);
        return Bytes.getInt(array, start);
    }

    public final long readLong() {
        int start = take(Long.BYTES);
        return Bytes.getLong(array, start);
    }

    /** Returns a copy of the next bytes. */
    public final byte[] readBytes(int length) {
        int start = take(length);
        return Bytes.copy(array, start, length);
    }

    /** Reads what {@link ByteWriter#writeVInt} wrote. */
    public final long readVInt() {
        int first = readUnsignedByte();
        return first < 0x80 ? first : readLongerVInt(first);
    }

    private long readLongerVInt(int first) {
        int following = Integer.numberOfLeadingZeros(~first << 24 | 0x800000);
        int start = take(following);
        long value = first & (0xFF >> following);
        if (following < Long.BYTES && start + Long.BYTES <= array.length) {
            int bits = Byte.SIZE * following;
            return value << bits | Bytes.getLong(array, start) >>> (Long.SIZE - bits);
        }
        for (int i = 0; i < following; i++) {
            value = value << Byte.SIZE | (array[start + i] & 0xFF);
        }
        return value;
    }

    public final long readSignedVInt() {
        long zigzag = readVInt();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** Reads a vint that must be a length or a count. */
    public final int readVIntLength() {
        long length = readVInt();
        if (length >>> 31 != 0) {
            throw new MalformedValueException(
                    "expected a length, found " + Long.toUnsignedString(length));
        }
        return (int) length;
    }
}
