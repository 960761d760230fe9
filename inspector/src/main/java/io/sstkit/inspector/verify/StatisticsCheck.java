package io.sstkit.inspector.verify;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Component;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Compares the statistics that a node acts on with those of the data. A stated range may be wider
 * than the true one, which costs only speed, so only the unsafe direction is a finding. That also
 * makes the check valid when part of the data cannot be read.
 */
final class StatisticsCheck {
    private final SSTable sstable;
    private final Stats stated;
    private final ClusteringOrder order;
    private final Findings findings;

    StatisticsCheck(SSTable sstable, ClusteringOrder order, Findings findings) {
        this.sstable = sstable;
        this.stated = sstable.stats();
        this.order = order;
        this.findings = findings;
    }

    void run(List<CheckedRange> ranges) {
        if (ranges.isEmpty()) {
            return;
        }
        List<Stats> found = ranges.stream().map(CheckedRange::stats).toList();
        checkTimes(found.stream().filter(s -> s.minTimestamp() != Times.NO_TIMESTAMP).toList());
        if (!stated.mayHavePartitionDeletions()
                && found.stream().anyMatch(Stats::mayHavePartitionDeletions)) {
            report("they deny that a partition is deleted, but one is", "it can reappear");
        }
        if (!stated.hasLegacyCounterShards()
                && found.stream().anyMatch(Stats::hasLegacyCounterShards)) {
            report("they deny that a counter has legacy shards", "streaming can count them twice");
        }
        if (!found.stream().allMatch(stats -> isCovered(stats.coveredClustering()))) {
            report("the clustering bounds leave out a row or marker", "slices can miss it");
        }
        if (!ranges.stream().allMatch(this::isInKeyRange)) {
            report("the first and last key leave out a partition", "reads can miss it");
        }
    }

    private void checkTimes(List<Stats> found) {
        atMost("write time", Stats::minTimestamp, found, "deleted data can come back");
        atLeast("write time", Stats::maxTimestamp, found, "reads can miss newer data");
        atMost("deletion time", Stats::minLocalTime, found, "deletions can be ignored");
        atLeast("deletion time", Stats::maxLocalTime, found, "a node can delete the file unread");
    }

    private void atMost(String what, ToLongFunction<Stats> field, List<Stats> found, String harm) {
        long lowest = found.stream().mapToLong(field).min().orElse(Long.MAX_VALUE);
        if (field.applyAsLong(stated) > lowest) {
            report(mismatch("lowest " + what, field.applyAsLong(stated), lowest), harm);
        }
    }

    private void atLeast(String what, ToLongFunction<Stats> field, List<Stats> found, String harm) {
        long highest = found.stream().mapToLong(field).max().orElse(Long.MIN_VALUE);
        if (field.applyAsLong(stated) < highest) {
            report(mismatch("highest " + what, field.applyAsLong(stated), highest), harm);
        }
    }

    private static String mismatch(String what, long said, long found) {
        return "the " + what + " is given as " + spell(said) + ", but is " + spell(found);
    }

    private static String spell(long time) {
        return time == Times.NEVER ? "never" : Long.toString(time);
    }

    private boolean isCovered(Slice found) {
        Slice covered = stated.coveredClustering();
        try {
            return order.compare(found.start(), found.end()) > 0
                    || (order.compare(covered.start(), found.start()) <= 0
                            && order.compare(found.end(), covered.end()) <= 0);
        } catch (MalformedValueException e) {
            return false;
        }
    }

    /** Older versions keep the range in Summary.db, which is checked against the index. */
    private boolean isInKeyRange(CheckedRange range) {
        Partitioner keys = sstable.statistics().partitioner();
        byte[] first = stated.firstKey();
        byte[] last = stated.lastKey();
        return (first == null || keys.compare(keys.key(first), range.firstKey()) <= 0)
                && (last == null || keys.compare(range.lastKey(), keys.key(last)) <= 0);
    }

    private void report(String problem, String harm) {
        findings.add(Check.STATISTICS, Component.STATISTICS, problem + ", so " + harm);
    }
}
