package io.sstkit.inspector.report;

import io.sstkit.core.display.Human;
import io.sstkit.core.display.JsonObject;
import io.sstkit.format.statistics.TombstoneHistogram;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How many things happen when. It keeps each distinct second, so give it summaries. */
public final class TimeHistogram {
    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;
    private static final long[] BIN_WIDTHS = {
        60, 600, HOUR, 6 * HOUR, DAY, 2 * DAY, 7 * DAY, 28 * DAY, 91 * DAY, 364 * DAY, 3640 * DAY
    };

    /** Deletion times are unsigned 32-bit numbers, and a grace period adds at most half as much. */
    private static final long LAST_SECOND = 1L << 33;

    /** The seconds from {@code start} up to, but not including, {@code end}. */
    public record Bin(long start, long end, long count) {
        /** Its first and last day or, if it is shorter than one, its start and end. In UTC. */
        public String label() {
            if (end - start < DAY) {
                return moment(start) + " to " + moment(end).substring("2026-01-31 ".length());
            }
            return moment(start) + (end - start == DAY ? "" : " to " + moment(end - 1));
        }

        /** A time, as precisely as suits a bin of this width. */
        public String moment(long second) {
            String instant = Instant.ofEpochSecond(second).toString();
            return instant.substring(0, end - start < DAY ? 16 : 10).replace('T', ' ');
        }
    }

    private final NavigableMap<Long, Long> counts = new TreeMap<>();
    private final long narrowestBin;

    /** Takes the precision of the times that will be added. */
    public TimeHistogram(Duration precision) {
        narrowestBin = precision.toSeconds();
    }

    public void add(long second, long count) {
        if (count > 0) {
            counts.merge(Math.max(0, Math.min(second, LAST_SECOND)), count, Long::sum);
        }
    }

    public void add(TombstoneHistogram stored) {
        for (int entry = 0; entry < stored.size(); entry++) {
            add(stored.time(entry), stored.count(entry));
        }
    }

    /** The part from {@code start} up to, but not including, {@code end}. */
    public TimeHistogram between(long start, long end) {
        TimeHistogram part = new TimeHistogram(Duration.ofSeconds(narrowestBin));
        part.counts.putAll(counts.subMap(start, end));
        return part;
    }

    public boolean isEmpty() {
        return counts.isEmpty();
    }

    /** The count for each second that has one. */
    public List<JsonObject> toJson() {
        List<JsonObject> entries = new ArrayList<>();
        counts.forEach(
                (second, count) ->
                        entries.add(
                                new JsonObject()
                                        .put("time", Words.second(second))
                                        .put("count", count)));
        return entries;
    }

    /** A histogram for a terminal, of no more than 20 lines. Empty bins are left out. */
    public Grid toGrid(String title) {
        Grid grid = new Grid(title, 1, List.of());
        List<Bin> bins = bins(20);
        long highest = bins.stream().mapToLong(Bin::count).max().orElse(0);
        for (Bin bin : bins) {
            if (bin.count() > 0) {
                grid.add(bin.label(), Human.count(bin.count()), Grid.bar(bin.count(), highest));
            }
        }
        return grid;
    }

    /** The count from {@code start} up to, but not including, {@code end}. */
    public long countIn(long start, long end) {
        return start >= end
                ? 0
                : counts.subMap(start, end).values().stream().mapToLong(Long::longValue).sum();
    }

    /** Consecutive bins of the smallest round width that makes no more than so many. */
    public List<Bin> bins(int most) {
        List<Bin> bins = new ArrayList<>();
        if (counts.isEmpty()) {
            return bins;
        }
        long first = counts.firstKey();
        long last = counts.lastKey();
        long width =
                Arrays.stream(BIN_WIDTHS)
                        .filter(candidate -> candidate >= narrowestBin)
                        .filter(candidate -> last / candidate - first / candidate < most)
                        .findFirst()
                        .orElse(BIN_WIDTHS[BIN_WIDTHS.length - 1]);
        for (long start = first - first % width; start <= last; start += width) {
            bins.add(new Bin(start, start + width, countIn(start, start + width)));
        }
        return bins;
    }
}
