package io.sstkit.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Numbers and comparisons on ranges of byte arrays. Big-endian unless the name says otherwise. */
public final class Bytes {
    @SuppressWarnings("MutablePublicArray") // It has no elements to change.
    public static final byte[] EMPTY = new byte[0];

    /** See {@link #copyLoosely}. */
    public static final int OVERRUN = 2 * Long.BYTES;

    private static final VarHandle SHORT = view(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = view(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = view(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LITTLE_INT = view(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LITTLE_LONG = view(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Up to here, comparing word by word beats setting up the library's search for a mismatch. */
    private static final int SHORT_LENGTH = 128;

    private Bytes() {}

    private static VarHandle view(Class<?> arrayType, ByteOrder order) {
        return MethodHandles.byteArrayViewVarHandle(arrayType, order);
    }

    public static short getShort(byte[] bytes, int offset) {
        return (short) SHORT.get(bytes, offset);
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static long getLong(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }

    public static long getLongLittleEndian(byte[] bytes, int offset) {
        return (long) LITTLE_LONG.get(bytes, offset);
    }

    public static void putShort(byte[] bytes, int offset, int value) {
        SHORT.set(bytes, offset, (short) value);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INT.set(bytes, offset, value);
    }

    public static void putIntLittleEndian(byte[] bytes, int offset, int value) {
        LITTLE_INT.set(bytes, offset, value);
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        LONG.set(bytes, offset, value);
    }

    /** The first eight bytes, padded with zeros, as a long whose signed order is their order. */
    public static long sortPrefix(byte[] bytes, int offset, int length) {
        long prefix = 0;
        if (length >= Long.BYTES) {
            prefix = getLong(bytes, offset);
        } else if (length > 0 && offset + Long.BYTES <= bytes.length) {
            prefix = getLong(bytes, offset) & ~(-1L >>> (Byte.SIZE * length));
        } else {
            for (int i = 0; i < length; i++) {
                prefix |= (bytes[offset + i] & 0xFFL) << (56 - Byte.SIZE * i);
            }
        }
        return prefix ^ Long.MIN_VALUE;
    }

    /** Compares as unsigned bytes; a proper prefix comes first. */
    public static int compare(
            byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        // The first eight bytes mostly decide, and the library is slow to start.
        int order = Long.compare(sortPrefix(a, aOffset, aLength), sortPrefix(b, bOffset, bLength));
        if (order != 0) {
            return order;
        }
        return aLength <= Long.BYTES && bLength <= Long.BYTES
                ? aLength - bLength
                : Arrays.compareUnsigned(
                        a, aOffset, aOffset + aLength, b, bOffset, bOffset + bLength);
    }

    public static boolean equal(
            byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        if (aLength != bLength) {
            return false;
        }
        if (aLength < Long.BYTES) {
            return sortPrefix(a, aOffset, aLength) == sortPrefix(b, bOffset, bLength);
        }
        if (aLength > SHORT_LENGTH) {
            return Arrays.equals(a, aOffset, aOffset + aLength, b, bOffset, bOffset + bLength);
        }
        int last = aLength - Long.BYTES;
        long differences =
                getLongLittleEndian(a, aOffset + last) ^ getLongLittleEndian(b, bOffset + last);
        for (int at = 0; last - at > 0; at += Long.BYTES) {
            differences |=
                    getLongLittleEndian(a, aOffset + at) ^ getLongLittleEndian(b, bOffset + at);
        }
        return differences == 0;
    }

    /**
     * Copies bytes and returns the index after the copy. A few bytes go faster than through {@link
     * System#arraycopy}, but it may overwrite up to {@link #OVERRUN} bytes of the target from
     * {@code at} on, however short the copy is. The target must have room for them.
     */
    public static int copyLoosely(byte[] source, int offset, int length, byte[] target, int at) {
        if (length <= OVERRUN && source.length - offset >= OVERRUN) {
            long second = getLongLittleEndian(source, offset + Long.BYTES);
            LITTLE_LONG.set(target, at, getLongLittleEndian(source, offset));
            LITTLE_LONG.set(target, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, offset, target, at, length);
        }
        return at + length;
    }

    public static byte[] copy(byte[] bytes, int offset, int length) {
        return Arrays.copyOfRange(bytes, offset, offset + length);
    }
}
