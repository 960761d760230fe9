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

    /** If the first so many values all differ, the column has too many for a dictionary. */
    private static final int TRIAL = 2048;

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** Those that the encoded pages refer to, by id. */
    final PlainValues entries;

    private final RunEncoder runs = new RunEncoder();

    /** A hash table, at most half full. A slot has an id plus one, or 0 if it is free. */
    private int[] slots = new int[64];

    /** The {@link #keyOf} each entry. */
    private long[] keys = new long[slots.length / 2 + 1];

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
        ids = ids.length < page.count ? new int[page.items.length] : ids;
        int trial = Math.min(TRIAL, page.count);
        findIds(page, 0, trial);
        boolean isUnique = known == 0 && entries.count == TRIAL;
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
        writeIds(page.count, width);
        out.writeByte(width);
        out.write(runs.finish());
        return true;
    }

    private void writeIds(int count, int width) {
        runs.open(width);
        for (int i = 0; i < count; i++) {
            runs.add(ids[i]);
        }
    }

    private void findIds(PlainValues page, int from, int to) {
        for (int i = from; i < to; i++) {
            long key = page.holdsBytes ? keyOf(page, i) : page.items[i];
            boolean isHash = page.holdsBytes && key < 0;
            int mask = slots.length - 1;
            int slot = firstSlot(key, mask);
            int id = slots[slot] - 1;
            while (id >= 0 && (keys[id] != key || (isHash && !isEntry(id, page, i)))) {
                slot = (slot + 1) & mask;
                id = slots[slot] - 1;
            }
            ids[i] = id >= 0 ? id : add(page, i, key, slot);
        }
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

    private void grow() {
        slots = new int[2 * slots.length];
        keys = Arrays.copyOf(keys, slots.length / 2 + 1);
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
    private static long keyOf(PlainValues page, int index) {
        byte[] bytes = page.bytes.array();
        int start = page.offsetOf(index);
        int length = page.lengthOf(index);
        if (length < Long.BYTES) {
            return (long) length << 56 | Bytes.sortPrefix(bytes, start, length) >>> Byte.SIZE;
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
