package io.sstkit.ingest.kafka.daemon;

import io.sstkit.ingest.kafka.position.Position;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Checks that a partition still has what was read from it, before reading resumes. Fetching would
 * not show it: a job that finds itself at or past the end never fetches.
 *
 * <p>Say offsets up to 20 were read under leader epoch 3, and a replica that had only 15 is then
 * elected and takes ten more records. Offset 20 is in range, but five of the new records lie before
 * it. Only that leader can tell, when asked where epoch 3 ended.
 */
record TruncationCheck(Consumer<?, ?> consumer, TopicLog log, DataLossPolicy losses, String topic) {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /**
     * Returns where to resume, with epochs. That is elsewhere only after a loss that the user
     * accepts. The partitions must be assigned and paused.
     *
     * @throws RetriableException if a leader cannot be reached
     */
    Map<Integer, Position> confirm(Map<Integer, Position> positions, TopicState state) {
        // The state may be older than a group's offsets, and it stops at an open transaction,
        // which an offset that another tool has committed need not.
        Map<Integer, LogEnd> ends =
                positions.entrySet().stream()
                                .allMatch(at -> fits(at.getKey(), at.getValue(), state))
                        ? state.ends()
                        : log.describe().highWatermarks();
        if (!ends.keySet().containsAll(positions.keySet())) {
            throw new UnknownTopicOrPartitionException(
                    "the broker has yet to learn of a new partition");
        }
        Map<Integer, Long> cuts = findCuts(positions, ends);
        Map<Integer, Position> confirmed = new TreeMap<>();
        positions.forEach(
                (partition, position) -> {
                    LogEnd end = Objects.requireNonNull(ends.get(partition));
                    long intactEnd = cuts.getOrDefault(partition, end.offset());
                    Position start = position;
                    if (end.leaderEpoch() != Position.NO_EPOCH
                            && position.leaderEpoch() > end.leaderEpoch()) {
                        start =
                                position.movedTo(
                                        log.offsetsAt(StartPoint.EARLIEST, state)
                                                .getOrDefault(partition, 0L));
                        losses.restored(partition, position.leaderEpoch(), end.leaderEpoch());
                    } else if (position.offset() > intactEnd) {
                        start = position.movedTo(intactEnd);
                        losses.cutBack(partition, position.offset(), intactEnd);
                    }
                    confirmed.put(
                            partition,
                            start.hasEpoch() ? start : start.withEpoch(end.leaderEpoch()));
                });
        return confirmed;
    }

    private static boolean fits(int partition, Position position, TopicState state) {
        LogEnd end = state.ends().get(partition);
        return end != null
                && position.offset() <= end.offset()
                && position.leaderEpoch() <= end.leaderEpoch();
    }

    /** Of the partitions whose leader has changed, those that lost records, and from where. */
    private Map<Integer, Long> findCuts(
            Map<Integer, Position> positions, Map<Integer, LogEnd> ends) {
        Map<TopicPartition, Position> doubted = new HashMap<>();
        positions.forEach(
                (partition, at) -> {
                    if (at.hasEpoch()
                            && at.leaderEpoch()
                                    < Objects.requireNonNull(ends.get(partition)).leaderEpoch()) {
                        doubted.put(new TopicPartition(topic, partition), at);
                    }
                });
        Map<Integer, Long> cuts = new HashMap<>();
        if (doubted.isEmpty()) {
            return cuts;
        }
        // The client trusts a position for as long as it knows no leader, so have it find them.
        consumer.endOffsets(doubted.keySet(), TIMEOUT);
        try {
            doubted.forEach((id, at) -> consumer.seek(id, GroupOffsets.encode(at)));
            for (TopicPartition id : doubted.keySet()) {
                awaitVerdict(id, doubted, cuts);
            }
        } finally {
            doubted.keySet().forEach(id -> consumer.seek(id, 0));
        }
        return cuts;
    }

    /** The client asks about all partitions at once, and so may first report the cuts of others. */
    private void awaitVerdict(
            TopicPartition id, Map<TopicPartition, Position> doubted, Map<Integer, Long> cuts) {
        while (!cuts.containsKey(id.partition())) {
            try {
                consumer.position(id, TIMEOUT);
                return;
            } catch (LogTruncationException truncation) {
                if (!doubted.keySet().containsAll(truncation.partitions())) {
                    throw truncation;
                }
                for (TopicPartition cut : truncation.partitions()) {
                    cuts.put(cut.partition(), DataLossPolicy.intactEnd(truncation, cut, 0));
                    consumer.seek(cut, 0);
                }
            }
        }
    }
}
