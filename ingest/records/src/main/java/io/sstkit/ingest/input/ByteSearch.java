package io.sstkit.ingest.input;

import io.sstkit.core.bytes.Bytes;

/** Looks for bytes eight at a time. Immutable. */
public final class ByteSearch {
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = ONES << 7;

    private final byte first;
    private final byte second;
    private final byte third;
    private final long firsts;
    private final long seconds;
    private final long thirds;

    /** Looks for any of three bytes. To look for fewer, repeat one. */
    public ByteSearch(int first, int second, int third) {
        this.first = (byte) first;
        this.second = (byte) second;
        this.third = (byte) third;
        firsts = (first & 0xFF) * ONES;
        seconds = (second & 0xFF) * ONES;
        thirds = (third & 0xFF) * ONES;
    }

    /** The index of the first match, or {@code end}. */
    public int find(byte[] bytes, int start, int end) {
        int at = start;
        // Most searches end within a word or two. Written so, the JIT does not unroll the loop.
        for (; end - at >= Long.BYTES; at += Long.BYTES) {
            long word = Bytes.getLongLittleEndian(bytes, at);
            long found =
                    (zeros(word ^ firsts) | zeros(word ^ seconds) | zeros(word ^ thirds))
                            & HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (at < end && bytes[at] != first && bytes[at] != second && bytes[at] != third) {
            at++;
        }
        return Math.min(at, end);
    }

    /** As {@link #find}, for long stretches: it looks for a single byte at twice the pace. */
    public int findFar(byte[] bytes, int start, int end) {
        int at = start;
        if (first == second && first == third) {
            for (; end - at >= 2 * Long.BYTES; at += 2 * Long.BYTES) {
                long low = zeros(Bytes.getLongLittleEndian(bytes, at) ^ firsts);
                long high = zeros(Bytes.getLongLittleEndian(bytes, at + Long.BYTES) ^ firsts);
                if (((low | high) & HIGH_BITS) != 0) {
                    break;
                }
            }
        }
        return find(bytes, at, end);
    }

    /** The index at which the first of the three bytes stands twice in a row, or {@code end}. */
    public int findTwice(byte[] bytes, int start, int end) {
        int at = start;
        for (; end - at > Long.BYTES; at += Long.BYTES) {
            long here = Bytes.getLongLittleEndian(bytes, at) ^ firsts;
            long next = Bytes.getLongLittleEndian(bytes, at + 1) ^ firsts;
            if ((zeros(here | next) & HIGH_BITS) != 0) {
                break;
            }
        }
        for (; at + 1 < end; at++) {
            if (bytes[at] == first && bytes[at + 1] == first) {
                return at;
            }
        }
        return end;
    }

    /** Sets the top bit of the lowest byte that is zero, and of none below it. */
    private static long zeros(long word) {
        return (word - ONES) & ~word;
    }
}
