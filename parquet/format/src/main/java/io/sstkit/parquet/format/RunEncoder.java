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

    private final ByteWriter runs = new ByteWriter(0);

    /** The groups of the packed run that is open. It is empty while there are repeats. */
    private final ByteWriter packed = new ByteWriter(0);

    private final int[] waiting = new int[32 * GROUP];
    private int waitingCount;
    private int width;
    private int repeated;
    private int repeats;

    /** Starts over, for numbers of so many bits. */
    void open(int bitWidth) {
        width = bitWidth;
        runs.clear();
    }

    void add(int number) {
        waiting[waitingCount++] = number;
        if (waitingCount == waiting.length) {
            addWholeGroups();
        }
    }

    /** All runs since {@link #open}, borrowed until the next. */
    ByteWriter finish() {
        int end = waitingCount;
        addWholeGroups();
        if (end % GROUP != 0) {
            int start = end - end % GROUP;
            Arrays.fill(waiting, end, start + GROUP, 0);
            pack(start);
        }
        endRun();
        return runs;
    }

    private void addWholeGroups() {
        for (int start = 0; start + GROUP <= waitingCount; start += GROUP) {
            int first = waiting[start];
            int differences = 0;
            for (int i = 1; i < GROUP; i++) {
                differences |= first ^ waiting[start + i];
            }
            if (differences != 0) {
                pack(start);
                continue;
            }
            if (repeats == 0 || repeated != first) {
                endRun();
            }
            repeated = first;
            repeats += GROUP;
        }
        waitingCount = 0;
    }

    /** A group takes as many bytes as a number has bits. */
    private void pack(int start) {
        if (repeats > 0) {
            endRun();
        }
        byte[] target = packed.reserve(width + Integer.BYTES);
        int at = packed.size();
        long bits = 0;
        int bitCount = 0;
        for (int i = 0; i < GROUP; i++) {
            bits |= Integer.toUnsignedLong(waiting[start + i]) << bitCount;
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
