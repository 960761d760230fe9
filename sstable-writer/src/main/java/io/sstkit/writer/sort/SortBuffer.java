package io.sstkit.writer.sort;

import static io.sstkit.writer.sort.Entries.BUCKETS;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import io.sstkit.writer.sort.Slabs.Slab;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries of many batches. Each batch becomes a {@link Segment}, so that a bucket is a short
 * stretch of each segment, in order of arrival.
 *
 * <p>Any thread may {@link #store} at any time. One thread at a time appends; once that has
 * stopped, any number may read.
 */
final class SortBuffer {
    private static final int SEGMENT_OVERHEAD = Integer.BYTES * BUCKETS + 64;

    private final int slabSize;
    private final Slabs slabs;
    private final long[] bucketBytes = new long[BUCKETS];
    private final int[] bucketEntries = new int[BUCKETS];

    // For each segment, its slab and where its buckets start.
    private byte[][] segmentBytes = new byte[16][];
    private int[][] segmentStarts = new int[16][];
    private int segments;

    private long roomForLargestBucket;
    private long roomForAllBuckets;
    private int largestEntry;

    SortBuffer(int slabSize) {
        this.slabSize = slabSize;
        this.slabs = new Slabs(slabSize);
    }

    boolean isEmpty() {
        return segments == 0;
    }

    /** The memory that the entries take, and that sorting them on this many threads will. */
    long footprint(int threads) {
        return slabs.used()
                + (long) segments * SEGMENT_OVERHEAD
                + Math.min(roomForAllBuckets, roomForLargestBucket * threads);
    }

    /** The memory that is held for entries to come. */
    long unused() {
        return slabs.unused();
    }

    /** The bytes of entries in each bucket. Shared: do not change it. */
    long[] bucketBytes() {
        return bucketBytes;
    }

    /** The size of the largest entry ever appended. */
    int largestEntry() {
        return largestEntry;
    }

    /** Copies the entries in, for {@link #append}. Null if the slabs would exceed the limit. */
    @Nullable Segment store(ByteWriter entries, long limit) {
        Slab slab = slabs.borrow(entries.size(), limit);
        if (slab == null) {
            return null;
        }
        Segment segment = new Segment(entries, slab);
        slabs.giveBack(slab);
        return segment;
    }

    /** False if the buffer has been cleared since the segment was stored. */
    boolean holds(Segment segment) {
        return segment.generation == slabs.generation();
    }

    void append(Segment segment) {
        if (segments == segmentBytes.length) {
            segmentBytes = Arrays.copyOf(segmentBytes, 2 * segments);
            segmentStarts = Arrays.copyOf(segmentStarts, 2 * segments);
        }
        segmentBytes[segments] = segment.bytes;
        segmentStarts[segments++] = segment.starts;
        largestEntry = Math.max(largestEntry, segment.largestEntry);
        long largest = 0;
        long all = 0;
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            bucketBytes[bucket] += segment.starts[bucket + 1] - segment.starts[bucket];
            bucketEntries[bucket] += segment.counts[bucket];
            long room =
                    (long) bucketEntries[bucket] * SortedBucket.BYTES_PER_ENTRY
                            + (isCopied(bucket) ? bucketBytes[bucket] : 0);
            largest = Math.max(largest, room);
            all += room;
        }
        roomForLargestBucket = largest;
        roomForAllBuckets = all;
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
            target.reset(segmentBytes);
            for (int i = 0; i < segments; i++) {
                target.addAll(i, segmentStarts[i][bucket], segmentStarts[i][bucket + 1], range);
            }
        }
    }

    /** A larger bucket, such as one with a giant partition, is not worth its memory twice. */
    private boolean isCopied(int bucket) {
        return bucketBytes[bucket] <= slabSize;
    }

    private int copyInto(byte[] copy, int bucket) {
        int size = 0;
        for (int i = 0; i < segments; i++) {
            int start = segmentStarts[i][bucket];
            int length = segmentStarts[i][bucket + 1] - start;
            System.arraycopy(segmentBytes[i], start, copy, size, length);
            size += length;
        }
        return size;
    }

    void clear() {
        slabs.clear();
        Arrays.fill(segmentBytes, null);
        Arrays.fill(segmentStarts, null);
        segments = 0;
        Arrays.fill(bucketBytes, 0);
        Arrays.fill(bucketEntries, 0);
        roomForLargestBucket = 0;
        roomForAllBuckets = 0;
    }
}
