package io.sstkit.ingest.csv;

import io.sstkit.core.bytes.Bytes;

/** Marks the bytes that may end a field without quotes, with no branch to mispredict. */
final class SeparatorBits {
    /** How many bytes one call looks at. */
    static final int WINDOW = Long.SIZE;

    private static final long ONES = 0x0101_0101_0101_0101L;
    static final long HIGH_BITS = ONES << 7;

    /** Multiplying by it puts the top bits of all eight bytes into the highest byte. */
    private static final long GATHER = 0x0002_0408_1020_4081L;

    private SeparatorBits() {}

    /**
     * A bit for each byte, from the lowest up: whether it is the ASCII delimiter, or CR or below.
     */
    static long of(byte[] text, int at, byte delimiter) {
        long bits = 0;
        for (int i = 0; i < WINDOW; i += Long.BYTES) {
            bits = bits << Byte.SIZE | ofWord(Bytes.getLongLittleEndian(text, at + i), delimiter);
        }
        return Long.reverseBytes(bits);
    }

    /** The same for the eight bytes of a little-endian word, and any ASCII character. */
    static long ofWord(long word, int wanted) {
        long ascii = word & ~HIGH_BITS;
        // Each sum carries into the top bit of a byte exactly if its name holds of that byte.
        long differs = (ascii ^ wanted * ONES) + ~HIGH_BITS;
        long isAboveCr = ascii + (0x7F - '\r') * ONES;
        return (HIGH_BITS & ~word & ~(differs & isAboveCr)) * GATHER >>> 56;
    }
}
