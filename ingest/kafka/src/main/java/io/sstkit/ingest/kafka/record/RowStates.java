package io.sstkit.ingest.kafka.record;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * For each row of the source, a digest of its last values and its position in the source's log.
 *
 * <p>It is a series of hash tables, each as large as all before it, up to a quarter of the memory.
 * When no other fits, the oldest is dropped and its rows are forgotten. For one thread at a time.
 */
final class RowStates {
    /** The values of a row that has not been seen, or has been forgotten. */
    static final long UNKNOWN = 0;

    /** The longs of a slot: the row's digest, which is never 0, its values and its position. */
    private static final int SLOT = 3;

    private static final int MIN_SLOTS = 1 << 8;
    private static final int MAX_SLOTS = 1 << 26;

    private final Deque<long[]> newestFirst = new ArrayDeque<>();
    private long[] table = {};
    private int at;
    private int room;
    private long slots;
    private long salt;
    private boolean hasForgotten;

    /** What a reading adds to its digests, to keep its rows apart from those of others. */
    long newSalt() {
        salt += 0x9E37_79B9_7F4A_7C15L;
        return salt;
    }

    /** Moves to a row's slot, and makes one if there is none. */
    void seek(long digest, Message.Log memory) {
        long row = digest | 1;
        for (long[] candidate : newestFirst) {
            if (probe(candidate, row)) {
                return;
            }
        }
        if (room == 0) {
            grow(memory.takeMemory() / (SLOT * Long.BYTES));
        }
        room--;
        probe(newestFirst.getFirst(), row);
        table[at] = row;
    }

    private boolean probe(long[] candidate, long row) {
        table = candidate;
        at = (int) ((row >>> 1) % (table.length / SLOT)) * SLOT;
        while (table[at] != 0 && table[at] != row) {
            at = (at + SLOT) % table.length;
        }
        return table[at] == row;
    }

    private void grow(long maxSlots) {
        int size = (int) Math.max(MIN_SLOTS, Math.min(slots, Math.min(maxSlots / 4, MAX_SLOTS)));
        for (slots += size; slots > maxSlots && !newestFirst.isEmpty(); hasForgotten = true) {
            slots -= newestFirst.removeLast().length / SLOT;
        }
        newestFirst.addFirst(new long[size * SLOT]);
        room = size / 4 * 3;
    }

    boolean hasForgotten() {
        return hasForgotten;
    }

    long values() {
        return table[at + 1];
    }

    long position() {
        return table[at + 2];
    }

    void set(long values, long position) {
        table[at + 1] = values;
        table[at + 2] = position;
    }
}
