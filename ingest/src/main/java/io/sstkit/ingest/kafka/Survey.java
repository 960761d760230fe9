package io.sstkit.ingest.kafka;

import io.sstkit.ingest.kafka.position.Position;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What the broker said of the topic.
 *
 * @param takenAt in milliseconds, no later than when the ends were read
 * @param ends by partition, after the last committed record
 * @param deleteRetention for a compacted topic, how long it keeps a deletion
 */
record Survey(
        String topicId,
        long takenAt,
        Map<Integer, LogEnd> ends,
        Optional<Duration> deleteRetention) {
    /** A partition that has been added since was empty. */
    long endOf(int partition) {
        LogEnd end = ends.get(partition);
        return end == null ? 0 : end.offset();
    }

    int leaderEpochOf(int partition) {
        LogEnd end = ends.get(partition);
        return end == null ? Position.NO_EPOCH : end.leaderEpoch();
    }
}
