package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;

/** Writes the runs that a {@link RunDecoder} reads. It allocates nothing once it has grown. */
final class RunEncoder {
    private static final int GROUP = 8;

    /** Fewer equal numbers are packed, since up to seven of them must first fill a group. */
    private static final int MIN_REPEATS = 2 * GROUP;

    private final ByteWriter runs = new ByteWriter(0);
    private final ByteWriter packed = new ByteWriter(0);
    private int width;

    /** The latest number, and how often it has come without being written. */
    private int latest;

    private int repeats;
    private int packedCount;

    /** The packed bits that do not fill an int yet. */
    private long bits;

    private int bitCount;

    /** Starts over, for numbers of so many bits. */
    void open(int bitWidth) {
        width = bitWidth;
        runs.clear();
        repeats = 0;
    }

    void add(int number) {
        if (number != latest) {
            endRepeats();
            latest = number;
        }
        repeats++;
    }

    /** All runs since {@link #open}, borrowed until the next. */
    ByteWriter finish() {
        endRepeats();
        endPacked();
        return runs;
    }

    private void endRepeats() {
        if (repeats >= MIN_REPEATS) {
            writeRepeated();
        }
        for (; repeats > 0; repeats--) {
            pack(latest);
        }
    }

    private void writeRepeated() {
        // Only the last packed run of a page may end in padding.
        for (; packedCount % GROUP != 0; repeats--) {
            pack(latest);
        }
        endPacked();
        writeVarint(repeats << 1);
        writeLowBytes(latest, width, runs);
        repeats = 0;
    }

    private void pack(int number) {
        bits |= Integer.toUnsignedLong(number) << bitCount;
        bitCount += width;
        packedCount++;
        if (bitCount >= Integer.SIZE) {
            packed.writeInt(Integer.reverseBytes((int) bits));
            bits >>>= Integer.SIZE;
            bitCount -= Integer.SIZE;
        }
    }

    private void endPacked() {
        if (packedCount == 0) {
            return;
        }
        while (packedCount % GROUP != 0) {
            pack(0);
        }
        writeLowBytes((int) bits, bitCount, packed);
        writeVarint((packedCount / GROUP) << 1 | 1);
        runs.write(packed);
        packed.clear();
        packedCount = 0;
        bits = 0;
        bitCount = 0;
    }

    private static void writeLowBytes(int number, int bitCount, ByteWriter out) {
        for (int shift = 0; shift < bitCount; shift += Byte.SIZE) {
            out.writeByte(number >>> shift);
        }
    }

    private void writeVarint(int value) {
        int rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            runs.writeByte(rest | 0x80);
        }
        runs.writeByte(rest);
    }
}
