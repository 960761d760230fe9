package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import java.util.Arrays;

/**
 * Writes the runs that a {@link RunDecoder} reads. It looks at eight numbers at a time, because a
 * branch on each would often be mispredicted: equal ones join a run, and any others are packed.
 */
final class RunEncoder {
    private static final int GROUP = 8;
    private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;
    private static final long EVEN_SHORTS = 0x0000FFFF0000FFFFL;

    private final ByteWriter runs = new ByteWriter(0);

    /** The groups of the packed run that is open. It is empty while there are repeats. */
    private final ByteWriter packed = new ByteWriter(0);

    private int width;
    private int repeated;
    private int repeats;

    /**
     * The runs of the first so many numbers, borrowed until the next call. The array must have room
     * to pad them to whole groups.
     */
    ByteWriter encode(int[] numbers, int count, int bitWidth) {
        width = bitWidth;
        runs.clear();
        Arrays.fill(numbers, count, padded(count), 0);
        for (int start = 0; start < count; start += GROUP) {
            int differences = 0;
            for (int i = 1; i < GROUP; i++) {
                differences |= numbers[start] ^ numbers[start + i];
            }
            if (differences == 0 && start + GROUP <= count) {
                repeat(numbers[start]);
            } else {
                pack(numbers, start);
            }
        }
        endRun();
        return runs;
    }

    /** The same for levels, which fit in a byte, so that a group is one word. */
    ByteWriter encode(byte[] levels, int count, int bitWidth) {
        width = bitWidth;
        runs.clear();
        Arrays.fill(levels, count, padded(count), (byte) 0);
        for (int start = 0; start < count; start += GROUP) {
            long group = Bytes.getLongLittleEndian(levels, start);
            if (group == Long.rotateLeft(group, Byte.SIZE) && start + GROUP <= count) {
                repeat((int) group & 0xFF);
            } else {
                pack(group);
            }
        }
        endRun();
        return runs;
    }

    /** The count, rounded up to whole groups. */
    static int padded(int count) {
        return (count + GROUP - 1) & -GROUP;
    }

    private void repeat(int number) {
        if (repeats == 0 || repeated != number) {
            endRun();
        }
        repeated = number;
        repeats += GROUP;
    }

    /** Closes the gaps between neighbours, then between pairs, then between the two halves. */
    private void pack(long group) {
        long pairs = (group & EVEN_BYTES) | (((group >>> 8) & EVEN_BYTES) << width);
        long fours = (pairs & EVEN_SHORTS) | (((pairs >>> 16) & EVEN_SHORTS) << (2 * width));
        long bits = (fours & 0xFFFFFFFFL) | ((fours >>> 32) << (4 * width));
        Bytes.putLong(roomToPack(), packed.size(), Long.reverseBytes(bits));
        packed.setSize(packed.size() + width);
    }

    private void pack(int[] numbers, int start) {
        byte[] target = roomToPack();
        int at = packed.size();
        long bits = 0;
        int bitCount = 0;
        for (int i = 0; i < GROUP; i++) {
            bits |= Integer.toUnsignedLong(numbers[start + i]) << bitCount;
            bitCount += width;
            if (bitCount >= Integer.SIZE) {
                Bytes.putIntLittleEndian(target, at, (int) bits);
                at += Integer.BYTES;
                bits >>>= Integer.SIZE;
                bitCount -= Integer.SIZE;
            }
        }
        Bytes.putIntLittleEndian(target, at, (int) bits);
        packed.setSize(packed.size() + width);
    }

    /** A group takes as many bytes as a number has bits, but is written in whole words. */
    private byte[] roomToPack() {
        if (repeats > 0) {
            endRun();
        }
        return packed.reserve(width + Long.BYTES);
    }

    private void endRun() {
        if (repeats > 0) {
            writeVarint(repeats << 1);
            for (int shift = 0; shift < width; shift += Byte.SIZE) {
                runs.writeByte(repeated >>> shift);
            }
            repeats = 0;
        } else if (packed.size() > 0) {
            writeVarint((packed.size() / width) << 1 | 1);
            runs.write(packed);
            packed.clear();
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
