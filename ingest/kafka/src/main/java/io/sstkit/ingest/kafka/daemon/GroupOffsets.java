package io.sstkit.ingest.kafka.daemon;

import io.sstkit.ingest.kafka.position.Position;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;

/**
 * The offsets committed to the consumer group. For a lone daemon they only show its lag, so failing
 * to commit them is no failure. For one that shares the topic they are how partitions change hands.
 */
final class GroupOffsets {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** Nothing repeats the last commit, so it waits out a pause of the broker. */
    private static final Duration LAST_TIMEOUT = Duration.ofSeconds(15);

    /** How a commit went. */
    enum Outcome {
        COMMITTED,
        /** The group is rebalancing, or its coordinator cannot be reached. */
        TRY_AGAIN,
        /** The group has gone on without this daemon. */
        FENCED
    }

    private final Consumer<?, ?> consumer;
    private final String topic;
    private final java.util.function.Consumer<Exception> onRefusal;
    private boolean abandoned;

    /** {@code onRefusal} runs when the broker refuses a commit that only serves to show the lag. */
    GroupOffsets(
            Consumer<?, ?> consumer,
            String topic,
            java.util.function.Consumer<Exception> onRefusal) {
        this.consumer = consumer;
        this.topic = topic;
        this.onRefusal = onRefusal;
    }

    /**
     * The positions of those partitions that have one.
     *
     * @throws RetriableException if the group cannot be reached
     */
    Map<Integer, Position> fetch(Collection<Integer> partitions) {
        Set<TopicPartition> asked = partitions.stream().map(this::idOf).collect(Collectors.toSet());
        Map<Integer, Position> positions = new HashMap<>();
        for (var entry : consumer.committed(asked, TIMEOUT).entrySet()) {
            OffsetAndMetadata committed = entry.getValue();
            if (committed != null) {
                Position at = Position.fromMetadata(committed.offset(), committed.metadata());
                int epoch = committed.leaderEpoch().orElse(Position.NO_EPOCH);
                positions.put(entry.getKey().partition(), at.withEpoch(epoch));
            }
        }
        return positions;
    }

    /** Commits, and thereby learns whether the partitions are still this daemon's. */
    Outcome commit(Map<Integer, Position> positions) {
        if (abandoned) {
            return Outcome.FENCED;
        }
        try {
            consumer.commitSync(encode(positions), TIMEOUT);
            return Outcome.COMMITTED;
        } catch (RetriableException | RebalanceInProgressException e) {
            return Outcome.TRY_AGAIN;
        } catch (CommitFailedException e) {
            return Outcome.FENCED;
        }
    }

    /** Commits if it can, without waiting. */
    void announce(Map<Integer, Position> positions) {
        if (!abandoned && !positions.isEmpty()) {
            consumer.commitAsync(
                    encode(positions),
                    (offsets, failure) -> {
                        if (failure != null
                                && !(failure instanceof RetriableException
                                        || failure instanceof RebalanceInProgressException)) {
                            onRefusal.accept(failure);
                        }
                    });
        }
    }

    /** Commits if it can, and waits. */
    void announceLast(Map<Integer, Position> positions) {
        try {
            if (!abandoned && !positions.isEmpty()) {
                consumer.commitSync(encode(positions), LAST_TIMEOUT);
            }
        } catch (KafkaException e) {
            onRefusal.accept(e);
        }
    }

    /**
     * Commits no more: the topic is gone, and our offsets would mislead readers of its successor.
     */
    void abandon() {
        abandoned = true;
    }

    private Map<TopicPartition, OffsetAndMetadata> encode(Map<Integer, Position> positions) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        positions.forEach((partition, at) -> offsets.put(idOf(partition), encode(at)));
        return offsets;
    }

    /** As Kafka's client takes it, to commit or to seek. */
    static OffsetAndMetadata encode(Position at) {
        return new OffsetAndMetadata(
                at.offset(),
                at.hasEpoch() ? Optional.of(at.leaderEpoch()) : Optional.empty(),
                at.toMetadata());
    }

    private TopicPartition idOf(int partition) {
        return new TopicPartition(topic, partition);
    }
}
