package io.sstkit.parquet.format;

import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import java.util.Arrays;
import org.apache.parquet.format.Type;

/**
 * Turns the pages of a chunk into ids, for as long as that pays. The rule is the library's: the
 * first page must get smaller, and the dictionary must stay under a limit. It works on a whole page
 * at a time, so that its table stays in the processor's cache.
 */
final class DictionaryEncoder {
    private static final int MAX_BYTES = 1 << 20;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** Those that the encoded pages refer to, by id. */
    final PlainValues entries;

    private final RunEncoder runs = new RunEncoder();

    /** A hash table, at most half full. A slot has an id plus one, or 0 if it is free. */
    private int[] slots = new int[64];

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
        int[] ids = new int[page.count];
        for (int i = 0; i < page.count; i++) {
            // The rows of a partition share their key.
            ids[i] = i > 0 && isEntry(ids[i - 1], page, i) ? ids[i - 1] : idOf(page, i);
        }
        int width = Math.max(1, getWidthFromMaxInt(entries.count - 1));
        long encodedSize = entries.size() + (long) width * page.count / Byte.SIZE;
        if (entries.size() > MAX_BYTES || (known == 0 && encodedSize >= page.size())) {
            entries.truncate(known);
            isGivenUp = true;
            return false;
        }
        runs.open(width);
        for (int id : ids) {
            runs.add(id);
        }
        out.writeByte(width);
        out.write(runs.finish());
        return true;
    }

    private int idOf(PlainValues page, int index) {
        int slot = slotOf(page, index);
        return slots[slot] != 0 ? slots[slot] - 1 : add(page, index, slot);
    }

    private int add(PlainValues page, int index, int slot) {
        if (page.holdsBytes) {
            entries.add(page.bytes.array(), page.offsetOf(index), page.lengthOf(index));
        } else {
            entries.add(page.items[index]);
        }
        slots[slot] = entries.count;
        if (entries.count > slots.length / 2) {
            slots = new int[2 * slots.length];
            for (int id = 0; id < entries.count; id++) {
                slots[slotOf(entries, id)] = id + 1;
            }
        }
        return entries.count - 1;
    }

    /** Where the value is, or else where it belongs. */
    private int slotOf(PlainValues values, int index) {
        int mask = slots.length - 1;
        int slot = (int) ((hash(values, index) * MIXER) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && !isEntry(slots[slot] - 1, values, index)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean isEntry(int id, PlainValues values, int index) {
        if (!values.holdsBytes) {
            return entries.items[id] == values.items[index];
        }
        int length = values.lengthOf(index);
        if (length != entries.lengthOf(id)) {
            return false;
        }
        byte[] known = entries.bytes.array();
        byte[] asked = values.bytes.array();
        return length <= Long.BYTES
                ? Bytes.sortPrefix(known, entries.offsetOf(id), length)
                        == Bytes.sortPrefix(asked, values.offsetOf(index), length)
                : Bytes.equal(
                        known, entries.offsetOf(id), length, asked, values.offsetOf(index), length);
    }

    private static long hash(PlainValues values, int index) {
        if (!values.holdsBytes) {
            return fold(values.items[index]);
        }
        int end = values.offsetOf(index) + values.lengthOf(index);
        long hash = values.lengthOf(index);
        for (int at = values.offsetOf(index); at < end; at += Long.BYTES) {
            hash = fold(hash * MIXER + Bytes.sortPrefix(values.bytes.array(), at, end - at));
        }
        return hash;
    }

    /** Multiplying moves bits only upwards, so the high ones are first brought down. */
    private static long fold(long word) {
        return word ^ (word >>> Integer.SIZE);
    }
}
