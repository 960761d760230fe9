package io.sstkit.ingest.draft;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the largest partitions in fixed memory. For one thread. When its table fills, the smaller
 * half is forgotten, so sizes are then lower bounds.
 */
final class PartitionSizes {
    private static final int SLOTS = 1 << 16;
    private static final int ROWS = 1;
    private static final int BYTES = 2;
    private static final int STRIDE = 3;

    /**
     * The median is estimated from one in this many partitions. The first slots are a fair sample,
     * because hashes place partitions at random.
     */
    private static final int SAMPLING = 64;

    /** One partition. */
    record Size(String key, long rows, long bytes) {
        private Size plus(Size other) {
            return new Size(
                    key.isEmpty() ? other.key : key, rows + other.rows, bytes + other.bytes);
        }
    }

    /** Each slot has a hash, rows and bytes side by side, so that a row costs one cache miss. */
    private long[] table = new long[SLOTS * STRIDE];

    private @Nullable String[] keys = new String[SLOTS];
    private int used;
    boolean hasForgotten;

    /** Adds a row. Once partitions are many, a key is spelled out only if it has a second row. */
    void add(long hash, long size, Supplier<String> key) {
        long stored = hash == 0 ? 1 : hash;
        int at = placeOf(stored);
        table[at] = stored;
        table[at + BYTES] += size;
        long rows = ++table[at + ROWS];
        if (rows == (hasForgotten ? 2 : 1)) {
            keys[at / STRIDE] = key.get();
        }
        if (rows == 1 && ++used == SLOTS / 2) {
            forgetSmallerHalf();
        }
    }

    /** Where the hash is in the table, or else where it belongs. */
    private int placeOf(long hash) {
        int slot = (int) hash & (SLOTS - 1);
        while (table[slot * STRIDE] != hash && table[slot * STRIDE] != 0) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        return slot * STRIDE;
    }

    private void forgetSmallerHalf() {
        long median = medianBytes();
        long[] old = table;
        @Nullable String[] oldKeys = keys;
        table = new long[old.length];
        keys = new String[SLOTS];
        used = 0;
        for (int from = 0; from < old.length; from += STRIDE) {
            if (old[from + BYTES] > median) {
                int to = placeOf(old[from]);
                System.arraycopy(old, from, table, to, STRIDE);
                keys[to / STRIDE] = oldKeys[from / STRIDE];
                used++;
            }
        }
        hasForgotten = true;
    }

    /**
     * The result is the size of a real partition, so forgetting all up to it frees at least one
     * slot.
     */
    private long medianBytes() {
        long[] sample = new long[used / SAMPLING];
        for (int at = 0, count = 0; count < sample.length; at += STRIDE) {
            if (table[at] != 0) {
                sample[count++] = table[at + BYTES];
            }
        }
        Arrays.sort(sample);
        return sample[sample.length / 2];
    }

    /** The largest of all threads together, largest first. */
    static List<Size> largest(List<PartitionSizes> parts, int limit) {
        Map<Long, Size> all = new HashMap<>();
        for (PartitionSizes part : parts) {
            for (int at = 0; at < part.table.length; at += STRIDE) {
                if (part.table[at] != 0) {
                    String key = Objects.requireNonNullElse(part.keys[at / STRIDE], "");
                    Size size = new Size(key, part.table[at + ROWS], part.table[at + BYTES]);
                    all.merge(part.table[at], size, Size::plus);
                }
            }
        }
        TreeSet<Size> largest =
                new TreeSet<>(
                        Comparator.comparingLong(Size::bytes).reversed().thenComparing(Size::key));
        for (Size size : all.values()) {
            boolean isLarge = largest.size() < limit || size.bytes >= largest.last().bytes;
            if (isLarge && !size.key.isEmpty() && largest.add(size) && largest.size() > limit) {
                largest.pollLast();
            }
        }
        return List.copyOf(largest);
    }
}
