package io.sstkit.ingest.draft;

/** A set of well-mixed hashes. Zero marks a free slot, so the hash 0 is stored as 1. */
final class HashSet64 {
    private long[] slots;
    private int size;

    /** Has room for about so many hashes before it grows. */
    HashSet64(int expected) {
        slots = new long[4 * Integer.highestOneBit(Math.max(expected, 1))];
    }

    /** Returns false if it was there. */
    boolean add(long hash) {
        long stored = hash == 0 ? 1 : hash;
        int slot = slotOf(stored, slots);
        if (slots[slot] != 0) {
            return false;
        }
        slots[slot] = stored;
        if (++size > slots.length / 2) {
            long[] larger = new long[4 * slots.length];
            for (long old : slots) {
                if (old != 0) {
                    larger[slotOf(old, larger)] = old;
                }
            }
            slots = larger;
        }
        return true;
    }

    /** Where the hash is, or else where it belongs, in a table that has a free slot. */
    private static int slotOf(long hash, long[] table) {
        int slot = (int) hash & (table.length - 1);
        while (table[slot] != 0 && table[slot] != hash) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    int size() {
        return size;
    }
}
