package io.sstkit.core.work;

import io.sstkit.core.bytes.ByteWriter;
import java.util.Arrays;

/** Whole records on their way from a task of an {@link OrderedOutput} to its reader. Reused. */
public final class Batch {
    private static final int CAPACITY = 128 << 10;

    /** Leaves room for the record that fills it. Otherwise that record would double the array. */
    private static final int FULL_BYTES = CAPACITY - (8 << 10);

    private final ByteWriter bytes;
    private int[] ends = new int[64];
    private int records;

    /** Starts small, unless the batch that it replaces was large. */
    Batch(int lastSize) {
        bytes = new ByteWriter(lastSize >= FULL_BYTES ? CAPACITY : 256);
    }

    public int records() {
        return records;
    }

    public ByteWriter bytes() {
        return bytes;
    }

    /** How many bytes the first so many records take. */
    public int lengthOf(int count) {
        return count == 0 ? 0 : ends[count - 1];
    }

    /** Returns whether the batch is full. */
    boolean endRecordAt(int end) {
        if (records == ends.length) {
            ends = Arrays.copyOf(ends, 2 * records);
        }
        ends[records++] = end;
        return end >= FULL_BYTES || records >= FULL_BYTES;
    }

    long footprint() {
        return bytes.array().length + (long) Integer.BYTES * ends.length;
    }

    void clear() {
        bytes.clear();
        records = 0;
    }
}
