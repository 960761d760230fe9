package io.sstkit.format.sstable;

import io.sstkit.core.token.TokenRange;
import java.util.Arrays;
import java.util.List;

/**
 * How one thread spends its memory on a merge.
 *
 * @param fanIn the most inputs to read at once
 * @param readAhead the bytes that each may read ahead
 */
public record MemoryBudget(int fanIn, int readAhead) {
    /** A writer's buffers, and the key hashes that it holds before it spills them. */
    private static final long WRITER_BYTES = 4 << 20;

    /** A cursor's row, its window on the chunk offsets, and the index pages read to place it. */
    private static final long CURSOR_OVERHEAD = 24 << 10;

    /** Two uncompressed chunks, for a row that straddles them, and a stored one. */
    private static final int CHUNKS_PER_CURSOR = 3;

    private static final int MAX_READ_AHEAD = 256 << 10;

    /** What the inputs together can read ahead and still find in a core's cache. */
    private static final long CACHED_BYTES = 512 << 10;

    /** With fewer, passes would cost much and save next to nothing, unless rows are huge. */
    private static final int MIN_FAN_IN = 8;

    /**
     * The memory with which a thread merges its inputs in one pass.
     *
     * @param cursorBytes what each input's cursor takes, ascending
     */
    public static long toMerge(long[] cursorBytes) {
        return toMerge(cursorBytes, cursorBytes.length);
    }

    /** For the worst choice of so many inputs. The writer holds the largest row too. */
    private static long toMerge(long[] cursorBytes, int count) {
        int end = cursorBytes.length;
        return WRITER_BYTES
                + cursorBytes[end - 1]
                + Arrays.stream(cursorBytes, end - count, end).sum();
    }

    public static MemoryBudget of(long memory, long[] cursorBytes) {
        int inputs = cursorBytes.length;
        int fanIn = Math.min(inputs, cursorBytes[inputs - 1] > WRITER_BYTES ? 2 : MIN_FAN_IN);
        long spare = memory - toMerge(cursorBytes, fanIn);
        while (fanIn < inputs && spare >= cursorBytes[inputs - 1 - fanIn]) {
            spare -= cursorBytes[inputs - 1 - fanIn];
            fanIn++;
        }
        long useful = Math.max(MAX_READ_AHEAD / 4, Math.min(CACHED_BYTES / fanIn, MAX_READ_AHEAD));
        return new MemoryBudget(fanIn, (int) Math.max(0, Math.min(spare / fanIn, useful)));
    }

    /**
     * How many threads, at most {@code wanted}, can each merge a token range of these inputs within
     * half the heap. At least one.
     */
    public static int threadsToScan(List<SSTable> inputs, int wanted) {
        long memory = Runtime.getRuntime().maxMemory() / 2;
        if (wanted <= 1 || Arrays.stream(cursorBytes(inputs)).sum() <= memory / wanted) {
            return Math.max(1, wanted);
        }
        // A range opens only the inputs that overlap it, which under leveled compaction are few.
        long largest = 1;
        for (TokenRange range : TokenRange.ALL.split(wanted)) {
            long bytes =
                    inputs.stream()
                            .filter(input -> !input.hasIndex() || input.tokens().overlaps(range))
                            .mapToLong(MemoryBudget::cursorBytes)
                            .sum();
            largest = Math.max(largest, bytes);
        }
        return (int) Math.max(1, Math.min(wanted, memory / largest));
    }

    /** The part of a job's memory that is for the Bloom filters of SSTables outside a merge. */
    public static long forFilters(long memory) {
        return memory / 4;
    }

    /** What the cursor of each input takes, ascending. */
    public static long[] cursorBytes(List<SSTable> inputs) {
        return inputs.stream().mapToLong(MemoryBudget::cursorBytes).sorted().toArray();
    }

    private static long cursorBytes(SSTable input) {
        long length = input.data().length();
        return cursorBytes(input.data().chunkLength(), input.stats().largestRowBytes(length));
    }

    /** What a cursor takes. It holds a whole row, in a window with room to grow. */
    static long cursorBytes(int chunkLength, long rowBytes) {
        return (long) CHUNKS_PER_CURSOR * chunkLength + 2 * rowBytes + CURSOR_OVERHEAD;
    }
}
