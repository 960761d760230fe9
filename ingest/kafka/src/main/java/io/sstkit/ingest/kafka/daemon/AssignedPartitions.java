package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.display.Human;
import io.sstkit.ingest.kafka.position.Checkpoint;
import io.sstkit.ingest.kafka.position.Position;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;

/**
 * The partitions that this daemon reads, and where it takes each of them up. The topic's own
 * consumer holds them all, and keeps them paused, since {@link Fetchers} read them.
 */
final class AssignedPartitions {
    private final Consumer<?, ?> consumer;
    private final GroupOffsets group;
    private final TopicLog log;
    private final TruncationCheck truncationCheck;
    private final DataLossPolicy losses;
    private final DaemonOptions options;
    private final TopicMetrics metrics;
    private final Map<Integer, PartitionReader> readers = new TreeMap<>();

    /** Assigned, but not read until we know where they left off. */
    private final Set<Integer> waiting = new TreeSet<>();

    private volatile TopicState state;

    /** Whether the partitions are known, as opposed to being dealt out. */
    private boolean received;

    AssignedPartitions(DaemonContext context, TopicState state) {
        this.state = state;
        this.log = context.log();
        this.metrics = context.metrics();
        this.consumer = context.consumer();
        this.group = context.group();
        this.losses = context.losses();
        this.options = context.options();
        this.truncationCheck =
                new TruncationCheck(consumer, context.log(), losses, options.topic());
    }

    /** For a lone daemon: takes every partition, also those that have just been added. */
    void takeAll() {
        if (state.ends().size() > readers.size() + waiting.size()) {
            List<TopicPartition> all = state.ends().keySet().stream().map(this::idOf).toList();
            consumer.assign(all);
            add(all);
        }
    }

    void add(Collection<TopicPartition> partitions) {
        received = true;
        for (TopicPartition id : partitions) {
            if (!readers.containsKey(id.partition()) && waiting.add(id.partition())) {
                // Without some position, even a paused partition makes a poll fail.
                consumer.seek(id, 0);
                consumer.pause(List.of(id));
            }
        }
    }

    void remove(Collection<TopicPartition> partitions) {
        for (TopicPartition id : partitions) {
            readers.remove(id.partition());
            waiting.remove(id.partition());
            metrics.lagByPartition.remove(id.partition());
        }
        received = !readers.isEmpty();
    }

    /** Starts the waiting partitions, unless Kafka cannot be asked about them just now. */
    void startWaiting(List<Checkpoint> checkpoints) {
        if (waiting.isEmpty()) {
            return;
        }
        List<Map<Integer, Position>> starts = new ArrayList<>();
        try {
            Map<Integer, Position> committed =
                    options.group().isPresent() ? group.fetch(waiting) : Map.of();
            // Tables are mostly level, and a loss is to be checked and reported once.
            Map<Map<Integer, Position>, Map<Integer, Position>> confirmed = new HashMap<>();
            for (Checkpoint checkpoint : checkpoints) {
                starts.add(
                        confirmed.computeIfAbsent(
                                leftOff(checkpoint, committed),
                                at -> truncationCheck.confirm(at, state)));
            }
        } catch (RetriableException outage) {
            return;
        }
        // Taken first, so that no time counts against a partition whose reading begins here.
        long now = options.clock().millis();
        for (int partition : waiting) {
            PartitionReader reader =
                    new PartitionReader(
                            idOf(partition),
                            starts.stream()
                                    .map(table -> Objects.requireNonNull(table.get(partition)))
                                    .toList(),
                            state,
                            options.group().isPresent(),
                            options.clock());
            Position start = reader.published();
            reader.update(state);
            if (start.offset() < state.endOf(partition)) {
                checkUnread(reader, now, Duration.ZERO);
            }
            readers.put(partition, reader);
        }
        waiting.clear();
    }

    private Map<Integer, Position> leftOff(
            Checkpoint checkpoint, Map<Integer, Position> committed) {
        Map<Integer, Position> positions = new TreeMap<>();
        for (int partition : waiting) {
            Position stored = checkpoint.positionOf(partition);
            positions.put(partition, stored.orLater(committed.getOrDefault(partition, stored)));
        }
        return positions;
    }

    /**
     * Checks that no deletion can have been compacted away before records that have just arrived.
     * The partition's fetcher calls it.
     *
     * @param nextOffset the one after them
     */
    void checkUnread(PartitionReader reader, int records, long nextOffset) {
        long now = options.clock().millis();
        if (log.mayReadSettings()) {
            checkUnread(reader, now, DataLossPolicy.MIN_CHECKED_RETENTION);
        } else if (nextOffset - reader.readTo() > records) {
            // Only an offset without a record can have been a deletion.
            Duration unread = Duration.ofMillis(now - reader.completeAt());
            String finding =
                    "it was last read to its end %s ago, and some offsets from %d on have no record"
                            .formatted(Human.duration(unread), reader.readTo());
            losses.checkUnknownRetention(losses.where(reader.id.partition()) + finding, unread);
        }
    }

    private void checkUnread(PartitionReader reader, long now, Duration atLeast) {
        Duration retention = state.deleteRetention().orElse(null);
        long unread = now - reader.completeAt();
        if (retention != null && unread > Math.max(retention.toMillis(), atLeast.toMillis())) {
            losses.unreadTooLong(reader.id.partition(), Duration.ofMillis(unread), retention);
            reader.presumeComplete();
        }
    }

    PartitionReader reader(TopicPartition id) {
        return Objects.requireNonNull(readers.get(id.partition()));
    }

    Collection<PartitionReader> readers() {
        return readers.values();
    }

    Map<Integer, Position> published() {
        Map<Integer, Position> positions = new HashMap<>();
        readers.forEach((partition, reader) -> positions.put(partition, reader.published()));
        return positions;
    }

    boolean hasRead(TopicState target) {
        boolean all = received && waiting.isEmpty();
        for (PartitionReader reader : readers.values()) {
            all &= reader.hasReached(target, state);
        }
        return all;
    }

    TopicState state() {
        return state;
    }

    void update(TopicState latest) {
        if (latest.takenAt() >= state.takenAt()) {
            state = latest;
        }
        readers.values().forEach(reader -> reader.update(state));
        reportLag();
    }

    void reportLag() {
        readers.forEach(
                (partition, reader) -> metrics.lagByPartition.put(partition, reader.lag(state)));
        metrics.oldestUnpublished =
                readers.values().stream()
                        .mapToLong(reader -> reader.oldestUnpublished(state))
                        .min()
                        .orElse(TopicMetrics.NONE_WAITING);
    }

    /** See {@link TopicState#readThrough}. A member of a group answers for its own partitions. */
    long readThrough(Checkpoint published, Duration lateness) {
        Set<Integer> partitions = state.ends().keySet();
        if (options.group().isPresent()) {
            partitions = waiting.isEmpty() ? readers.keySet() : Set.of();
        }
        Map<Integer, Position> positions = new HashMap<>();
        partitions.forEach(partition -> positions.put(partition, published.positionOf(partition)));
        return state.readThrough(positions, lateness);
    }

    private TopicPartition idOf(int partition) {
        return new TopicPartition(options.topic(), partition);
    }
}
