package io.sstkit.writer.sort;

import static io.sstkit.writer.sort.Entries.BUCKETS;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The entries of many batches, packed into a few large arrays that are used again after a spill.
 * Each batch becomes a <em>segment</em> in which its entries lie bucket by bucket, so that a bucket
 * is a short stretch of each segment, in order of arrival.
 *
 * <p>One thread at a time appends; once that has stopped, any number may read.
 */
final class SortBuffer {
    private static final int SEGMENT_OVERHEAD = Integer.BYTES * BUCKETS + 64;

    private record Segment(int slab, int[] bucketStarts) {
        int start(int bucket) {
            return bucketStarts[bucket];
        }

        int end(int bucket) {
            return bucketStarts[bucket + 1];
        }
    }

    private final int slabSize;
    private final List<Segment> segments = new ArrayList<>();
    private final long[] bucketBytes = new long[BUCKETS];
    private final int[] bucketEntries = new int[BUCKETS];
    private final int[] nextOffset = new int[BUCKETS];
    private byte[][] slabs = new byte[0][];
    private int slab = -1;
    private int slabUsed;
    private long filledSlabBytes;
    private int largestEntry;

    SortBuffer(int slabSize) {
        this.slabSize = slabSize;
    }

    boolean isEmpty() {
        return segments.isEmpty();
    }

    /** The memory that the entries take, and that sorting them on this many threads will. */
    long footprint(int threads) {
        long largest = 0;
        long all = 0;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            long toSort =
                    (long) bucketEntries[bucket] * SortedBucket.BYTES_PER_ENTRY
                            + (isCopied(bucket) ? bucketBytes[bucket] : 0);
            largest = Math.max(largest, toSort);
            all += toSort;
        }
        return filledSlabBytes
                + slabUsed
                + (long) segments.size() * SEGMENT_OVERHEAD
                + Math.min(all, largest * threads);
    }

    /** The bytes of entries in each bucket. Shared: do not change it. */
    long[] bucketBytes() {
        return bucketBytes;
    }

    /** The size of the largest entry ever appended. */
    int largestEntry() {
        return largestEntry;
    }

    void append(ByteWriter entries) {
        byte[] source = entries.array();
        int[] starts = new int[BUCKETS + 1];
        measure(source, entries.size(), starts);
        starts[0] = allocate(entries.size());
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            bucketBytes[bucket] += starts[bucket + 1];
            starts[bucket + 1] += starts[bucket];
            nextOffset[bucket] = starts[bucket];
        }
        scatter(source, entries.size(), slabs[slab]);
        segments.add(new Segment(slab, starts));
    }

    /** Adds the size of each entry at one past its bucket. */
    private void measure(byte[] source, int end, int[] sizes) {
        int largest = largestEntry;
        for (int entry = 0; entry < end; ) {
            int bucket = Entries.bucketOf(Entries.token(source, entry));
            int size = Entries.size(source, entry);
            sizes[bucket + 1] += size;
            bucketEntries[bucket]++;
            largest = Math.max(largest, size);
            entry += size;
        }
        largestEntry = largest;
    }

    private void scatter(byte[] source, int end, byte[] target) {
        for (int entry = 0; entry < end; ) {
            int bucket = Entries.bucketOf(Entries.token(source, entry));
            int size = Entries.size(source, entry);
            int offset = nextOffset[bucket];
            nextOffset[bucket] = offset + size;
            System.arraycopy(source, entry, target, offset, size);
            entry += size;
        }
    }

    private int allocate(int size) {
        if (slab < 0 || size > slabs[slab].length - slabUsed) {
            filledSlabBytes += slab < 0 ? 0 : slabs[slab].length;
            slab++;
            if (slab == slabs.length) {
                slabs = Arrays.copyOf(slabs, slab + 1);
            }
            if (slabs[slab] == null || slabs[slab].length < size) {
                // The first slab is small, so that a small load stays small.
                slabs[slab] = new byte[Math.max(size, slab == 0 ? slabSize / 8 : slabSize)];
            }
            slabUsed = 0;
        }
        slabUsed += size;
        return slabUsed - size;
    }

    /** Room for {@link #gather} to put any bucket of the range in. */
    SortedBucket newRoom(TokenRange range, Partitioner partitioner) {
        int entries = 0;
        long bytes = 0;
        int last = Entries.bucketOf(range.last());
        for (int bucket = Entries.bucketOf(range.first()); bucket <= last; bucket++) {
            entries = Math.max(entries, bucketEntries[bucket]);
            bytes = Math.max(bytes, isCopied(bucket) ? bucketBytes[bucket] : 0);
        }
        return new SortedBucket(partitioner, entries, (int) bytes);
    }

    /**
     * Hands over the bucket's entries that lie in the range, in order of arrival.
     *
     * <p>Its stretches are first copied side by side. Left on a page of memory each, they would be
     * more than the processor keeps addresses for, and sorting and reading would take far longer.
     */
    void gather(int bucket, TokenRange range, SortedBucket target) {
        if (isCopied(bucket)) {
            byte[] copy = target.resetToOwnSlab();
            target.addAll(0, 0, copyInto(copy, bucket), range);
        } else {
            target.reset(slabs);
            for (Segment segment : segments) {
                target.addAll(segment.slab(), segment.start(bucket), segment.end(bucket), range);
            }
        }
    }

    /** A larger bucket, such as one with a giant partition, is not worth its memory twice. */
    private boolean isCopied(int bucket) {
        return bucketBytes[bucket] <= slabSize;
    }

    private int copyInto(byte[] copy, int bucket) {
        int size = 0;
        for (Segment segment : segments) {
            int length = segment.end(bucket) - segment.start(bucket);
            System.arraycopy(slabs[segment.slab()], segment.start(bucket), copy, size, length);
            size += length;
        }
        return size;
    }

    /** Drops the entries, and any slab that was made larger for one outsized batch. */
    void clear() {
        for (int i = 0; i < slabs.length; i++) {
            if (slabs[i].length > slabSize) {
                slabs[i] = new byte[0];
            }
        }
        segments.clear();
        Arrays.fill(bucketBytes, 0);
        Arrays.fill(bucketEntries, 0);
        slab = -1;
        slabUsed = 0;
        filledSlabBytes = 0;
    }
}
