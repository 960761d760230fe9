package io.sstkit.writer.sort;

import java.util.Arrays;

/**
 * A stable sort of long keys, each with a long value: most significant digit first, taking the
 * digit from the bits in which the keys differ. It needs a second copy of both arrays, and gets
 * through keys that already ascend or descend, as those of a time series do, in one pass.
 */
final class RadixSort {
    private static final int INSERTION_LIMIT = 24;
    private static final int MAX_DIGIT_BITS = 11;

    private final int[] counts = new int[(1 << MAX_DIGIT_BITS) + 1];
    private final long[] spareKeys;
    private final long[] spareValues;

    /** Pairs of from and to. They never overlap, and each is longer than the insertion limit. */
    private final int[] unsplit;

    private int unsplitSize;

    /** For stretches of up to this many keys. */
    RadixSort(int capacity) {
        spareKeys = new long[capacity];
        spareValues = new long[capacity];
        unsplit = new int[2 * (capacity / INSERTION_LIMIT)];
    }

    /** Splits until no key is far from its place, and leaves the rest to an insertion sort. */
    void sort(long[] keys, long[] values, int from, int to) {
        noteIfLong(from, to);
        while (unsplitSize > 0) {
            unsplitSize -= 2;
            split(keys, values, unsplit[unsplitSize], unsplit[unsplitSize + 1]);
        }
        insertionSort(keys, values, from, to);
    }

    private void noteIfLong(int from, int to) {
        if (to - from > INSERTION_LIMIT) {
            unsplit[unsplitSize++] = from;
            unsplit[unsplitSize++] = to;
        }
    }

    private void split(long[] keys, long[] values, int from, int to) {
        long min = keys[from];
        long max = min;
        int descents = 0;
        for (int i = from + 1; i < to; i++) {
            min = Math.min(min, keys[i]);
            max = Math.max(max, keys[i]);
            descents += keys[i] < keys[i - 1] ? 1 : 0;
        }
        if (descents == to - from - 1) {
            reverse(keys, from, to);
            reverse(values, from, to);
        } else if (descents > 0) {
            int digitBits = Math.min(MAX_DIGIT_BITS, 31 - Integer.numberOfLeadingZeros(to - from));
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - digitBits);
            distribute(keys, values, from, to, min, shift, 1 << digitBits);
        }
    }

    private void distribute(
            long[] keys, long[] values, int from, int to, long min, int shift, int digits) {
        Arrays.fill(counts, 0, digits + 1, 0);
        for (int i = from; i < to; i++) {
            counts[(int) ((keys[i] - min) >>> shift) + 1]++;
        }
        for (int digit = 0; digit < digits; digit++) {
            counts[digit + 1] += counts[digit];
            noteIfLong(from + counts[digit], from + counts[digit + 1]);
        }
        for (int i = from; i < to; i++) {
            int slot = counts[(int) ((keys[i] - min) >>> shift)]++;
            spareKeys[slot] = keys[i];
            spareValues[slot] = values[i];
        }
        System.arraycopy(spareKeys, 0, keys, from, to - from);
        System.arraycopy(spareValues, 0, values, from, to - from);
    }

    private static void insertionSort(long[] keys, long[] values, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            long value = values[i];
            int slot = i;
            while (slot > from && keys[slot - 1] > key) {
                keys[slot] = keys[slot - 1];
                values[slot] = values[slot - 1];
                slot--;
            }
            keys[slot] = key;
            values[slot] = value;
        }
    }

    private static void reverse(long[] array, int from, int to) {
        for (int low = from, high = to - 1; low < high; low++, high--) {
            long swapped = array[low];
            array[low] = array[high];
            array[high] = swapped;
        }
    }
}
