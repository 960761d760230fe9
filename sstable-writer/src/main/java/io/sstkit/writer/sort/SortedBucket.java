package io.sstkit.writer.sort;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.token.TokenRange;
import java.util.Arrays;

/**
 * The addresses of one bucket's entries in storage order; those for the same place stay in order of
 * arrival. The entries themselves never move. For one thread, and reused from bucket to bucket.
 *
 * <p>No comparator is called: it sorts by token, and within a partition by eight bytes of the sort
 * key at a time.
 */
final class SortedBucket {
    /** A key and an address, a spare of each, a boundary, and a share of the stacks. */
    static final int BYTES_PER_ENTRY = 4 * Long.BYTES + 2;

    private static final byte NEW_PLACE = 0;
    private static final byte SAME_PLACE = 1;
    private static final byte NEW_PARTITION = 2;

    private final Partitioner partitioner;
    private final RadixSort sort;
    private final byte[][] ownSlab;
    private final long[] keys;
    private final long[] addresses;
    private final byte[] boundaries;
    private byte[][] slabs;
    private int size;

    /** Triples of from, to and depth: stretches whose sort keys agree on their first bytes. */
    private int[] unsorted = new int[48];

    private int unsortedSize;

    /** For buckets of up to this many entries, and copies of up to this many bytes. */
    SortedBucket(Partitioner partitioner, int capacity, int copyCapacity) {
        this.partitioner = partitioner;
        sort = new RadixSort(capacity);
        ownSlab = new byte[][] {new byte[copyCapacity]};
        slabs = ownSlab;
        keys = new long[capacity];
        addresses = new long[capacity];
        boundaries = new byte[capacity];
    }

    void reset(byte[][] newSlabs) {
        slabs = newSlabs;
        size = 0;
    }

    /** As {@link #reset}, for entries that the caller copies into the result, which is slab 0. */
    byte[] resetToOwnSlab() {
        reset(ownSlab);
        return ownSlab[0];
    }

    /** Adds those entries in a stretch of a slab whose tokens lie in the range. */
    void addAll(int slab, int from, int to, TokenRange range) {
        byte[] bytes = slabs[slab];
        for (int entry = from; entry < to; entry += Entries.size(bytes, entry)) {
            long token = Entries.token(bytes, entry);
            if (range.contains(token)) {
                keys[size] = token;
                addresses[size++] = (long) slab << 32 | entry;
            }
        }
    }

    int size() {
        return size;
    }

    byte[] bytes(int index) {
        return slabs[(int) (addresses[index] >>> 32)];
    }

    int entry(int index) {
        return (int) addresses[index];
    }

    /** Whether there is such an entry, in the same partition as the one before it. */
    boolean continuesPartition(int index) {
        return index < size && boundaries[index] != NEW_PARTITION;
    }

    /** Whether there is such an entry, for the same place as the one before it. */
    boolean continuesPlace(int index) {
        return index < size && boundaries[index] == SAME_PLACE;
    }

    void sort() {
        sort.sort(keys, addresses, 0, size);
        Arrays.fill(boundaries, 0, size, NEW_PLACE);
        for (int start = 0, end; start < size; start = end) {
            end = endOfEqualKeys(start, size);
            if (endOfPartition(start, end) == end) {
                sortPartition(start, end);
            } else {
                sortSharedToken(start, end);
            }
        }
    }

    private int endOfEqualKeys(int start, int limit) {
        int end = start + 1;
        while (end < limit && keys[end] == keys[start]) {
            end++;
        }
        return end;
    }

    private int endOfPartition(int start, int limit) {
        byte[] bytes = bytes(start);
        int key = Entries.key(entry(start));
        int keySize = Entries.keySize(bytes, entry(start));
        int end = start + 1;
        while (end < limit && Entries.hasKey(bytes(end), entry(end), bytes, key, keySize)) {
            end++;
        }
        return end;
    }

    /** Under Murmur3, different keys all but never share a token, so this may box. */
    private void sortSharedToken(int from, int to) {
        Long[] boxed = Arrays.stream(addresses, from, to).boxed().toArray(Long[]::new);
        Arrays.sort(boxed, this::compareKeys);
        for (int i = from; i < to; i++) {
            addresses[i] = boxed[i - from];
        }
        for (int start = from, end; start < to; start = end) {
            end = endOfPartition(start, to);
            sortPartition(start, end);
        }
    }

    private int compareKeys(long one, long other) {
        byte[] a = slabs[(int) (one >>> 32)];
        byte[] b = slabs[(int) (other >>> 32)];
        return partitioner.breakTie(
                a,
                Entries.key((int) one),
                Entries.keySize(a, (int) one),
                b,
                Entries.key((int) other),
                Entries.keySize(b, (int) other));
    }

    private void sortPartition(int from, int to) {
        if (to - from > 1) {
            push(from, to, 0);
        }
        while (unsortedSize > 0) {
            unsortedSize -= 3;
            sortByDigit(
                    unsorted[unsortedSize], unsorted[unsortedSize + 1], unsorted[unsortedSize + 2]);
        }
        boundaries[from] = NEW_PARTITION;
    }

    private void sortByDigit(int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            byte[] bytes = bytes(i);
            int entry = entry(i);
            keys[i] =
                    Bytes.sortPrefix(
                            bytes,
                            Entries.sortKey(bytes, entry) + depth,
                            Entries.sortKeySize(bytes, entry) - depth);
        }
        sort.sort(keys, addresses, from, to);
        for (int start = from, end; start < to; start = end) {
            end = endOfEqualKeys(start, to);
            if (end - start == 1) {
                continue;
            }
            // No sort key is a prefix of another, so if one ends here, they all do.
            if (Entries.sortKeySize(bytes(start), entry(start)) > depth + Long.BYTES) {
                push(start, end, depth + Long.BYTES);
            } else {
                Arrays.fill(boundaries, start + 1, end, SAME_PLACE);
            }
        }
    }

    private void push(int from, int to, int depth) {
        if (unsortedSize == unsorted.length) {
            unsorted = Arrays.copyOf(unsorted, 2 * unsortedSize);
        }
        unsorted[unsortedSize++] = from;
        unsorted[unsortedSize++] = to;
        unsorted[unsortedSize++] = depth;
    }
}
