package io.sstkit.parquet.format;

import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/**
 * Turns the pages of a chunk into ids, for as long as that pays. The first page must get smaller,
 * and the dictionary must stay under a limit. It works on a whole page at a time, so that its table
 * stays in the processor's cache.
 */
final class DictionaryEncoder {
    private static final int MAX_BYTES = 1 << 20;

    /** If the first so many values nearly all differ, the column has too many for a dictionary. */
    private static final int TRIAL = 2048;

    private static final int CHANCE_REPEATS = 4;

    /** A smaller table is kept emptier, since each collision is a mispredicted branch. */
    private static final int LARGE_TABLE = 1 << 17;

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** Those that the encoded pages refer to, by id. */
    final PlainValues entries;

    private final RunEncoder runs = new RunEncoder();

    /** A hash table, at most half full. A slot has an id plus one, or 0 if it is free. */
    private int[] slots = new int[64];

    /** The {@link #keyOf} each entry. */
    private long[] keys = new long[capacity()];

    private int[] ids = {};
    private boolean isGivenUp;

    DictionaryEncoder(Type physical) {
        entries = new PlainValues(physical);
        startChunk();
    }

    void startChunk() {
        entries.truncate(0);
        Arrays.fill(slots, 0);
        isGivenUp = entries.physical == Type.BOOLEAN;
    }

    /** Appends the page in the dictionary encoding, or returns false if it is to be plain. */
    boolean encode(PlainValues page, ByteWriter out) {
        if (isGivenUp || page.count == 0) {
            return false;
        }
        int known = entries.count;
        ids = ids.length < RunEncoder.padded(page.count) ? new int[page.items.length] : ids;
        int trial = Math.min(TRIAL, page.count);
        findIds(page, 0, trial);
        boolean isUnique = known == 0 && entries.count >= TRIAL - CHANCE_REPEATS;
        if (!isUnique) {
            findIds(page, trial, page.count);
        }
        int width = Math.max(1, getWidthFromMaxInt(entries.count - 1));
        long encodedSize = entries.size() + (long) width * page.count / Byte.SIZE;
        if (isUnique || entries.size() > MAX_BYTES || (known == 0 && encodedSize >= page.size())) {
            entries.truncate(known);
            isGivenUp = true;
            return false;
        }
        out.writeByte(width);
        out.write(runs.encode(ids, page.count, width));
        return true;
    }

    private void findIds(PlainValues page, int from, int to) {
        if (page.holdsBytes) {
            findIdsOfBytes(page, from, to);
            return;
        }
        for (int i = from; i < to; i++) {
            long key = page.items[i];
            int slot = findSlot(key, firstSlot(key, slots.length - 1));
            ids[i] = slots[slot] > 0 ? slots[slot] - 1 : add(page, i, key, slot);
        }
    }

    private void findIdsOfBytes(PlainValues page, int from, int to) {
        byte[] bytes = page.bytes.array();
        for (int i = from; i < to; i++) {
            long key = keyOf(bytes, page.offsetOf(i), page.lengthOf(i));
            int slot = findSlot(key, firstSlot(key, slots.length - 1));
            while (key < 0 && slots[slot] > 0 && !isEntry(slots[slot] - 1, page, i)) {
                slot = findSlot(key, (slot + 1) & (slots.length - 1));
            }
            ids[i] = slots[slot] > 0 ? slots[slot] - 1 : add(page, i, key, slot);
        }
    }

    /** The first slot from that one on that is free or has the key. */
    private int findSlot(long key, int first) {
        int slot = first;
        while (slots[slot] > 0 && keys[slots[slot] - 1] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int add(PlainValues page, int index, long key, int slot) {
        int id = entries.count;
        if (page.holdsBytes) {
            entries.add(page.bytes.array(), page.offsetOf(index), page.lengthOf(index));
        } else {
            entries.add(key);
        }
        keys[id] = key;
        slots[slot] = id + 1;
        if (entries.count == keys.length) {
            grow();
        }
        return id;
    }

    private int capacity() {
        return slots.length / (slots.length < LARGE_TABLE ? 4 : 2);
    }

    private void grow() {
        slots = new int[2 * slots.length];
        keys = Arrays.copyOf(keys, capacity());
        int mask = slots.length - 1;
        for (int id = 0; id < entries.count; id++) {
            int slot = firstSlot(keys[id], mask);
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = id + 1;
        }
    }

    private static int firstSlot(long key, int mask) {
        return (int) ((fold(key) * MIXER) >>> Long.numberOfLeadingZeros(mask));
    }

    private boolean isEntry(int id, PlainValues page, int index) {
        return Bytes.equal(
                entries.bytes.array(),
                entries.offsetOf(id),
                entries.lengthOf(id),
                page.bytes.array(),
                page.offsetOf(index),
                page.lengthOf(index));
    }

    /** Up to seven bytes are their own key, after their length. More have a negative hash. */
    private static long keyOf(byte[] bytes, int start, int length) {
        if (length < Long.BYTES) {
            // PlainValues leaves room after each value, so a whole word can be read.
            return (long) length << 56
                    | (Bytes.getLongLittleEndian(bytes, start) & ~(-1L << (Byte.SIZE * length)));
        }
        int last = start + length - Long.BYTES;
        long hash = Bytes.getLongLittleEndian(bytes, last) + length;
        for (int at = start; at < last; at += Long.BYTES) {
            hash = fold(hash * MIXER) + Bytes.getLongLittleEndian(bytes, at);
        }
        return hash | Long.MIN_VALUE;
    }

    /** Multiplying moves bits only upwards, so the high ones are first brought down. */
    private static long fold(long word) {
        return word ^ (word >>> Integer.SIZE);
    }
}
