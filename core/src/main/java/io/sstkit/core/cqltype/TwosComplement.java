package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;

/** Big-endian signed integers of any length from one byte up. */
public final class TwosComplement {
    private TwosComplement() {}

    /** Reads any tinyint, smallint, int or bigint. Of a longer varint it gives the low 64 bits. */
    public static long read(byte[] bytes, int off, int len) {
        if (len == Integer.BYTES) {
            return Bytes.getInt(bytes, off);
        }
        if (len == Long.BYTES) {
            return Bytes.getLong(bytes, off);
        }
        long value = bytes[off];
        for (int i = 1; i < len; i++) {
            value = (value << Byte.SIZE) | (bytes[off + i] & 0xFF);
        }
        return value;
    }

    /** Writes the low 1 to 8 bytes of the value. */
    public static void write(long value, int len, ByteWriter out) {
        int start = out.size();
        out.writeLong(value << (Long.SIZE - Byte.SIZE * len));
        out.setSize(start + len);
    }

    /** Writes the value in as few bytes as hold it, which makes it a varint. */
    static void writeShortest(long value, ByteWriter out) {
        write(value, sizeOf(value), out);
    }

    /** The fewest bytes that hold the value. */
    public static int sizeOf(long value) {
        return (Long.SIZE - Long.numberOfLeadingZeros(value ^ (value >> 63))) / Byte.SIZE + 1;
    }

    /** How many leading bytes only repeat the sign; never all of them. */
    static int signBytes(byte[] bytes, int off, int len) {
        int sign = bytes[off] >> 7;
        int count = 0;
        while (count < len - 1 && bytes[off + count] == sign) {
            count++;
        }
        return count;
    }

    static int compare(byte[] a, int aOff, int aLen, byte[] b, int bOff, int bLen) {
        boolean negative = a[aOff] < 0;
        if (negative != (b[bOff] < 0)) {
            return negative ? -1 : 1;
        }
        int aSkip = signBytes(a, aOff, aLen);
        int bSkip = signBytes(b, bOff, bLen);
        int byLength = Integer.compare(aLen - aSkip, bLen - bSkip);
        if (byLength != 0) {
            return negative ? -byLength : byLength;
        }
        return Bytes.compare(a, aOff + aSkip, aLen - aSkip, b, bOff + bSkip, bLen - bSkip);
    }
}
