package io.sstkit.ingest.kafka.daemon;

import io.sstkit.ingest.kafka.position.Position;
import io.sstkit.table.purge.TopicBound;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What the broker said of the topic.
 *
 * @param takenAt in milliseconds, no later than when the ends were read
 * @param ends by partition, after the last committed record
 * @param highWatermarks by partition, after the last record, even of an open transaction
 * @param deleteRetention for a compacted topic, how long it keeps a deletion
 * @param compactionLag how long no compaction removes a record, which is {@link #NEVER_COMPACTED}
 *     for most topics; empty if the topic's settings cannot be read
 */
public record TopicState(
        String topicId,
        long takenAt,
        Map<Integer, LogEnd> ends,
        Map<Integer, LogEnd> highWatermarks,
        Optional<Duration> deleteRetention,
        Optional<Duration> compactionLag) {
    static final Duration NEVER_COMPACTED = Duration.ofMillis(Long.MAX_VALUE);

    /** A partition that has been added since was empty. */
    long endOf(int partition) {
        LogEnd end = ends.get(partition);
        return end == null ? 0 : end.offset();
    }

    /**
     * The write time up to which these partitions are known to be read, in microseconds.
     *
     * <p>A partition's next record always gets a write time above the last one. If the partition
     * had nothing unread, not even in an open transaction, its next record was also produced after
     * this state was taken, less the time that it took to arrive. So an idle partition holds
     * nothing back.
     *
     * @param lateness how long after its own date a record may still arrive
     */
    long readThrough(Map<Integer, Position> positions, Duration lateness) {
        long now = takenAt * 1000 - 1;
        long bound = positions.isEmpty() ? TopicBound.UNKNOWN : now;
        for (Map.Entry<Integer, Position> at : positions.entrySet()) {
            LogEnd end = highWatermarks.get(at.getKey());
            boolean isIdle = end != null && at.getValue().offset() == end.offset();
            long idleThrough = isIdle ? now - lateness.toMillis() * 1000 : TopicBound.UNKNOWN;
            bound = Math.min(bound, Math.max(at.getValue().lastWriteTime(), idleThrough));
        }
        return bound;
    }

    /** Whether a record of this time is still within the compaction lag. Takes milliseconds. */
    boolean isTooYoungToCompact(long millis, long now) {
        return now - millis < compactionLag.orElse(Duration.ZERO).toMillis();
    }

    int leaderEpochOf(int partition) {
        LogEnd end = ends.get(partition);
        return end == null ? Position.NO_EPOCH : end.leaderEpoch();
    }
}
