package io.sstkit.core.bytes;

import io.sstkit.core.error.MalformedValueException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing byte array, meant to be cleared and filled again. For one thread at a time. */
public final class ByteWriter {
    private static final int MAX_SIZE = Integer.MAX_VALUE - 64;

    private byte[] array;
    private int size;

    /** See {@link #noteRounding}: the last note, and the size when it was made. */
    private int rounding;

    private int roundedAt = -1;

    public ByteWriter() {
        this(256);
    }

    public ByteWriter(int capacity) {
        array = new byte[capacity];
    }

    /** The bytes written so far start at index 0. Any later write may replace the array. */
    public byte[] array() {
        return array;
    }

    public int size() {
        return size;
    }

    /** Trades contents with another, without copying. */
    public void swap(ByteWriter other) {
        byte[] otherArray = other.array;
        int otherSize = other.size;
        other.array = array;
        other.size = size;
        array = otherArray;
        size = otherSize;
        roundedAt = -1;
        other.roundedAt = -1;
    }

    public void clear() {
        size = 0;
        roundedAt = -1;
    }

    /**
     * Notes that the value about to be written has lost digits. Equal values that came from
     * different ones get different notes. Zero means that nothing was lost.
     */
    public void noteRounding(int lost) {
        if (lost != 0) {
            rounding = lost;
            roundedAt = size;
        }
    }

    /** What the value that starts there has lost, or zero. */
    public int roundingFrom(int start) {
        return roundedAt >= start ? rounding : 0;
    }

    /** Cuts the content short, or takes in bytes that the caller put into reserved room. */
    public void setSize(int newSize) {
        assert newSize >= 0 && newSize <= array.length;
        size = newSize;
    }

    /** Makes room for {@code length} more bytes after {@link #size()} and returns the array. */
    public byte[] reserve(int length) {
        if (length > array.length - size) {
            grow(length);
        }
        return array;
    }

    private void grow(int length) {
        long needed = (long) size + length;
        if (needed > MAX_SIZE) {
            throw new MalformedValueException("a single row or value is larger than 2 GiB");
        }
        // Leaves room to spare. Otherwise the few bytes after a huge value would double the array.
        long capacity = Math.max(needed + needed / 64, 2L * array.length);
        array = Arrays.copyOf(array, (int) Math.min(MAX_SIZE, capacity));
    }

    public void writeByte(int value) {
        reserve(1)[size++] = (byte) value;
    }

    public void writeShort(int value) {
        Bytes.putShort(reserve(Short.BYTES), size, value);
        size += Short.BYTES;
    }

    public void writeInt(int value) {
        Bytes.putInt(reserve(Integer.BYTES), size, value);
        size += Integer.BYTES;
    }

    public void writeLong(long value) {
        Bytes.putLong(reserve(Long.BYTES), size, value);
        size += Long.BYTES;
    }

    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    public void write(byte[] bytes, int offset, int length) {
        System.arraycopy(bytes, offset, reserve(length), size, length);
        size += length;
    }

    /** Quicker for a few bytes from another array. It may spoil some of the room after them. */
    public void writeLoosely(byte[] bytes, int offset, int length) {
        size =
                Bytes.copyLoosely(
                        bytes, offset, length, reserve(Math.max(length, Bytes.OVERRUN)), size);
    }

    public void write(ByteWriter other) {
        write(other.array, 0, other.size);
    }

    public void writeUtf8(String text) {
        write(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Writes 1 to 9 bytes, as {@link VInts} describes them. */
    public void writeVInt(long value) {
        if ((value & ~0x7FL) == 0) {
            writeByte((int) value);
        } else {
            writeLongerVInt(value);
        }
    }

    private void writeLongerVInt(long value) {
        size = VInts.put(reserve(VInts.MAX_SIZE), size, value);
    }

    public void writeSignedVInt(long value) {
        writeVInt((value << 1) ^ (value >> 63));
    }

    /** Writes the length as a vint, then the bytes. */
    public void writeWithVIntLength(byte[] bytes, int offset, int length) {
        writeVInt(length);
        write(bytes, offset, length);
    }

    /** Writes the length as an unsigned short, then the bytes. */
    public void writeWithShortLength(byte[] bytes, int offset, int length) {
        assert length <= 0xFFFF;
        writeShort(length);
        write(bytes, offset, length);
    }

    /**
     * Leaves room for the vint size of what is written next, and returns where that starts. A guess
     * of the size whose vint is as long as the true one's saves moving the bytes.
     */
    public int startSized(int guess) {
        int room = guess < 0x80 ? 1 : VInts.sizeOf(guess);
        reserve(room);
        size += room;
        return size;
    }

    /** Puts the size of all written since {@link #startSized}, given its result and its guess. */
    public void endSized(int start, int guess) {
        int length = size - start;
        if ((length | guess) < 0x80) {
            array[start - 1] = (byte) length;
        } else {
            putLongerSize(start, length, guess);
        }
    }

    private void putLongerSize(int start, int length, int guess) {
        int first = start - VInts.sizeOf(guess);
        int room = VInts.sizeOf(length);
        if (first + room != start) {
            System.arraycopy(reserve(room), start, array, first + room, length);
            size = first + room + length;
        }
        for (int i = room - 1; i >= 0; i--) {
            array[first + i] = (byte) ((long) length >>> (Byte.SIZE * (room - 1 - i)));
        }
        array[first] |= (byte) (0xFF00 >>> (room - 1));
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(array, size);
    }

    /** The content, read as UTF-8. */
    @Override
    public String toString() {
        return new String(array, 0, size, StandardCharsets.UTF_8);
    }
}
