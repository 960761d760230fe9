package io.sstkit.format.statistics;

import java.util.Arrays;

/**
 * Counts local times in constant time and memory. For one thread at a time.
 *
 * <p>Times are rounded up to a grid, at first of minutes, and counted in a small hash table. When
 * that fills, the grid becomes twice as coarse. Only {@link #build} looks for near neighbours.
 */
final class TombstoneHistogramBuilder {
    private static final int MAX_ENTRIES = 100;
    private static final int MINUTE = 60;
    private static final int SLOT_BITS = 11;
    private static final int SLOTS = 1 << SLOT_BITS;
    private static final int MAX_POINTS = SLOTS / 2;

    /** The grid's points are 2^coarseness minutes apart. */
    private int coarseness;

    private long[] minutes = new long[SLOTS];

    /** Zero in a free slot. */
    private long[] counts = new long[SLOTS];

    private int points;

    /** The cells of a row mostly share one time, and so are counted as a run. */
    private long runTime;

    private long runLength;

    void add(long localTime, int count) {
        if (localTime != runTime) {
            endRun();
            runTime = localTime;
        }
        runLength += count;
    }

    private void endRun() {
        if (runLength > 0) {
            count(minuteOf(runTime), runLength);
            runLength = 0;
            while (points > MAX_POINTS) {
                coarsen();
            }
        }
    }

    private static long minuteOf(long time) {
        return (time + MINUTE - 1) / MINUTE;
    }

    private void count(long minute, long count) {
        long point = -(-minute >> coarseness << coarseness);
        int slot = (int) (point * 0x9E3779B97F4A7C15L >>> (Long.SIZE - SLOT_BITS));
        while (counts[slot] != 0 && minutes[slot] != point) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        if (counts[slot] == 0) {
            minutes[slot] = point;
            points++;
        }
        counts[slot] += count;
    }

    private void coarsen() {
        long[] oldMinutes = minutes;
        long[] oldCounts = counts;
        minutes = new long[SLOTS];
        counts = new long[SLOTS];
        points = 0;
        coarseness++;
        for (int slot = 0; slot < SLOTS; slot++) {
            if (oldCounts[slot] != 0) {
                count(oldMinutes[slot], oldCounts[slot]);
            }
        }
    }

    TombstoneHistogram build() {
        endRun();
        long[] times = new long[points];
        int size = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            if (counts[slot] != 0) {
                times[size++] = minutes[slot] * MINUTE;
            }
        }
        Arrays.sort(times);
        long[] weights = new long[points];
        for (int slot = 0; slot < SLOTS; slot++) {
            if (counts[slot] != 0) {
                weights[Arrays.binarySearch(times, minutes[slot] * MINUTE)] = counts[slot];
            }
        }
        for (; size > MAX_ENTRIES; size--) {
            joinNearest(times, weights, size);
        }
        return TombstoneHistogram.of(MAX_ENTRIES, times, weights, size);
    }

    /** Replaces the two entries that are closest in time by one at their weighted mean. */
    private static void joinNearest(long[] times, long[] weights, int size) {
        int left = 0;
        for (int i = 1; i + 1 < size; i++) {
            if (times[i + 1] - times[i] < times[left + 1] - times[left]) {
                left = i;
            }
        }
        int right = left + 1;
        weights[left] += weights[right];
        double pull = (double) weights[right] / (double) weights[left];
        times[left] += minuteOf((long) (pull * (double) (times[right] - times[left]))) * MINUTE;
        System.arraycopy(times, right + 1, times, right, size - right - 1);
        System.arraycopy(weights, right + 1, weights, right, size - right - 1);
    }
}
