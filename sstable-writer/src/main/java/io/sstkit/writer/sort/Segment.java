package io.sstkit.writer.sort;

import static io.sstkit.writer.sort.Entries.BUCKETS;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.writer.sort.Slabs.Slab;

/** The entries of one batch, copied into a slab bucket by bucket and in order of arrival. */
final class Segment {
    final byte[] bytes;

    /** Where each bucket starts, and then where the last one ends. */
    final int[] starts = new int[BUCKETS + 1];

    /** How many entries each bucket has. */
    final int[] counts = new int[BUCKETS];

    final int generation;
    final int largestEntry;

    /** Fills the part of the slab that was borrowed for these entries. */
    Segment(ByteWriter entries, Slab slab) {
        bytes = slab.bytes();
        generation = slab.generation();
        largestEntry = measure(entries.array(), entries.size());
        int offset = slab.start();
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            int size = starts[bucket + 1];
            starts[bucket + 1] = offset;
            offset += size;
        }
        starts[0] = slab.start();
        scatter(entries.array(), entries.size());
    }

    /** Adds up the sizes of each bucket at one past its index, and returns the largest. */
    private int measure(byte[] source, int end) {
        int largest = 0;
        for (int entry = 0; entry < end; ) {
            int bucket = Entries.bucketOf(Entries.token(source, entry));
            int size = Entries.size(source, entry);
            starts[bucket + 1] += size;
            counts[bucket]++;
            largest = Math.max(largest, size);
            entry += size;
        }
        return largest;
    }

    /** Moves the offset at one past each bucket from its start to its end, the next one's start. */
    private void scatter(byte[] source, int end) {
        for (int entry = 0; entry < end; ) {
            int bucket = Entries.bucketOf(Entries.token(source, entry));
            int size = Entries.size(source, entry);
            int offset = starts[bucket + 1];
            starts[bucket + 1] = offset + size;
            System.arraycopy(source, entry, bytes, offset, size);
            entry += size;
        }
    }

    int size() {
        return starts[BUCKETS] - starts[0];
    }
}
