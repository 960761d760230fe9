package io.sstkit.parquet.format;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * Reads the small numbers that levels and dictionary ids are. The library's decoder makes an array
 * for each run, as large as a damaged page may claim; this one reads in place.
 *
 * <pre>
 * run   varint count * 2, one number in whole bytes
 *       or varint groups * 2 + 1, 8 numbers for each group, the lowest bit first
 * </pre>
 */
final class RunDecoder {
    /** How many bytes the array must have after the runs, since numbers are read as longs. */
    static final int SLACK = Long.BYTES;

    private final ByteReader in = new ByteReader();
    private byte[] bytes = Bytes.EMPTY;
    private int width;
    private long mask;
    private long left;
    private int repeated;

    /** Where the next packed number starts, in bits; -1 in a run of one number. */
    private long bit;

    /** Takes so many bytes from the page. Numbers of no bits need none. */
    void open(ByteReader page, int length, int bitWidth) {
        if (bitWidth > Integer.SIZE) {
            throw new MalformedValueException("numbers of " + bitWidth + " bits");
        }
        bytes = page.array();
        in.wrap(bytes, page.take(length), length);
        width = bitWidth;
        mask = (1L << width) - 1;
        left = width == 0 ? Long.MAX_VALUE : 0;
        repeated = 0;
        bit = -1;
    }

    /** The same for single bits without any header, as plain booleans are. */
    void openBits(ByteReader page) {
        open(page, page.remaining(), 1);
        startPacked(in.remaining());
    }

    /** The same for so many numbers in BIT_PACKED, which the first writers used for levels. */
    void openHighestBitFirst(ByteReader page, int bitWidth, int count) {
        int length = Math.toIntExact(((long) bitWidth * count + 7) / Byte.SIZE);
        int start = page.take(length);
        byte[] turned = new byte[length + bitWidth + SLACK];
        byte[] padded = Arrays.copyOf(Bytes.copy(page.array(), start, length), turned.length);
        int[] group = new int[8];
        for (int at = 0; at < length; at += bitWidth) {
            Packer.BIG_ENDIAN
                    .newBytePacker(bitWidth)
                    .unpack8Values(ByteBuffer.wrap(padded), at, group, 0);
            Packer.LITTLE_ENDIAN.newBytePacker(bitWidth).pack8Values(group, 0, turned, at);
        }
        open(new ByteReader(turned), length, bitWidth);
        startPacked(length);
    }

    /** Fills that range with the next numbers. */
    void read(int[] numbers, int from, int to) {
        for (int done = from; done < to; ) {
            if (left == 0) {
                startRun();
            }
            int end = done + (int) Math.min(left, to - done);
            if (bit < 0) {
                Arrays.fill(numbers, done, end, repeated);
            } else {
                unpack(numbers, done, end);
            }
            left -= end - done;
            done = end;
        }
    }

    private void unpack(int[] numbers, int start, int end) {
        long at = bit;
        for (int i = start; i < end; i++, at += width) {
            long word = Bytes.getLongLittleEndian(bytes, (int) (at >>> 3)) >>> (at & 7);
            numbers[i] = (int) (word & mask);
        }
        bit = at;
    }

    private void startRun() {
        while (left == 0) {
            long header = readVarint(in) & 0xFFFF_FFFFL;
            if ((header & 1) == 1) {
                // Some writers leave out the padding of the last group.
                startPacked((int) Math.min((header >>> 1) * width, in.remaining()));
            } else {
                left = header >>> 1;
                bit = -1;
                repeated =
                        (int) (Bytes.getLongLittleEndian(bytes, in.take((width + 7) / 8)) & mask);
            }
        }
    }

    private void startPacked(int length) {
        bit = (long) Byte.SIZE * in.take(length);
        left = (long) Byte.SIZE * length / width;
    }

    static long readVarint(ByteReader in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = in.readUnsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
    }
}
