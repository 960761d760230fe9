package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;

/**
 * Sorts the entries of a set or map where they lie, at the end of a writer. The writer's spare room
 * holds two tables of entry offsets and the sorted copy, so nothing is allocated.
 */
final class EntrySort {
    private static final int SLOT = Integer.BYTES;
    private static final int INSERTION_LIMIT = 6;

    private EntrySort() {}

    /** Compares the elements framed at two offsets. */
    static int compare(CqlType type, byte[] bytes, int a, int b) {
        return type.compare(
                bytes,
                a + Elements.PREFIX,
                Bytes.getInt(bytes, a),
                bytes,
                b + Elements.PREFIX,
                Bytes.getInt(bytes, b));
    }

    /** Of equal keys the first stays, with the last value, as in CQL. Returns the new count. */
    static int sortDistinct(
            CqlType keyType, boolean hasValues, int first, int count, ByteWriter out) {
        int end = out.size();
        long room = 2L * SLOT * count + end - first + Bytes.OVERRUN;
        byte[] bytes = out.reserve((int) Math.min(Integer.MAX_VALUE, room));
        int table = end;
        int spare = table + SLOT * count;
        int copy = spare + SLOT * count;
        for (int slot = table, at = first; spare - slot > 0; slot += SLOT) {
            Bytes.putInt(bytes, slot, at);
            at += size(bytes, at);
            at += hasValues ? size(bytes, at) : 0;
        }
        boolean hasTies = sort(keyType, bytes, table, spare, spare);

        int to = copy;
        int distinct = 0;
        for (int slot = table; slot < spare; distinct++) {
            int key = Bytes.getInt(bytes, slot);
            do {
                slot += SLOT;
            } while (hasTies
                    && slot < spare
                    && compare(keyType, bytes, key, Bytes.getInt(bytes, slot)) == 0);
            to = copyElement(bytes, key, to);
            if (hasValues) {
                int last = Bytes.getInt(bytes, slot - SLOT);
                to = copyElement(bytes, last + size(bytes, last), to);
            }
        }
        System.arraycopy(bytes, copy, bytes, first, to - copy);
        out.setSize(first + to - copy);
        return distinct;
    }

    /**
     * A stable merge sort of the table slots from {@code from} to {@code to}. Returns false only if
     * no two keys are equal.
     */
    private static boolean sort(CqlType keyType, byte[] bytes, int from, int to, int spare) {
        if (to - from <= INSERTION_LIMIT * SLOT) {
            return insertionSort(keyType, bytes, from, to);
        }
        int half = (to - from) / SLOT / 2 * SLOT;
        sort(keyType, bytes, from, from + half, spare);
        sort(keyType, bytes, from + half, to, spare);
        System.arraycopy(bytes, from, bytes, spare, half);
        int right = from + half;
        for (int left = spare, at = from; left < spare + half; at += SLOT) {
            int entry = Bytes.getInt(bytes, left);
            if (right < to && compare(keyType, bytes, Bytes.getInt(bytes, right), entry) < 0) {
                entry = Bytes.getInt(bytes, right);
                right += SLOT;
            } else {
                left += SLOT;
            }
            Bytes.putInt(bytes, at, entry);
        }
        return true;
    }

    private static boolean insertionSort(CqlType keyType, byte[] bytes, int from, int to) {
        boolean hasTies = false;
        for (int next = from + SLOT; to - next > 0; next += SLOT) {
            int entry = Bytes.getInt(bytes, next);
            int slot = next;
            for (; slot - from > 0; slot -= SLOT) {
                int before = Bytes.getInt(bytes, slot - SLOT);
                int order = compare(keyType, bytes, before, entry);
                hasTies |= order == 0;
                if (order <= 0) {
                    break;
                }
                Bytes.putInt(bytes, slot, before);
            }
            Bytes.putInt(bytes, slot, entry);
        }
        return hasTies;
    }

    private static int size(byte[] bytes, int element) {
        return Elements.PREFIX + Bytes.getInt(bytes, element);
    }

    private static int copyElement(byte[] bytes, int element, int to) {
        return Bytes.copyLoosely(bytes, element, size(bytes, element), bytes, to);
    }
}
