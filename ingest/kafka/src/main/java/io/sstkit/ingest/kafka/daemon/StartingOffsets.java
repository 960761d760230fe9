package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.display.Human;
import io.sstkit.ingest.kafka.position.Checkpoint;
import io.sstkit.ingest.kafka.position.Position;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.CoordinatorNotAvailableException;
import org.jspecify.annotations.Nullable;

/** Decides where a run begins, from what the directory and the group remember of the topic. */
record StartingOffsets(
        DaemonOptions options,
        TopicLog log,
        GroupOffsets group,
        DataLossPolicy losses,
        boolean hasSSTables) {
    /**
     * The checkpoint to start with.
     *
     * @throws RetriableException if the broker cannot be reached
     */
    Checkpoint checkpoint(@Nullable Checkpoint stored, TopicState state) {

        if (stored == null) {
            return fresh(state);
        }
        noteFromIgnored("the directory");
        return stored.topicId().equals(state.topicId()) ? stored : onNewTopic(stored, state);
    }

    private Checkpoint fresh(TopicState state) {
        if (options.group().isEmpty()) {
            return new Checkpoint(state.topicId(), firstPositions(state));
        }
        // Only the group keeps the start, and it takes one only while it has no members. Were a
        // directory to keep its own "latest", say 105, it would skip what lies before that when it
        // took over at 102 from a daemon that began a moment earlier.
        if (!group.fetch(state.ends().keySet()).isEmpty()) {
            noteFromIgnored("the group");
        } else if (group.commit(firstPositions(state)) == GroupOffsets.Outcome.TRY_AGAIN) {
            throw new CoordinatorNotAvailableException("the group has not taken its start");
        }
        return new Checkpoint(state.topicId(), Map.of());
    }

    private Map<Integer, Position> firstPositions(TopicState state) {
        Map<Integer, Long> offsets = log.offsetsAt(options.from(), state);
        if (options.from().isInstant()) {
            checkNothingIsGone(offsets, state);
        }
        Map<Integer, Position> positions = new HashMap<>();
        offsets.forEach(
                (partition, offset) ->
                        positions.put(
                                partition,
                                Position.startingAt(offset)
                                        .withEpoch(state.leaderEpochOf(partition))));
        return positions;
    }

    /** A start at an instant asks for every record and deletion since then. */
    private void checkNothingIsGone(Map<Integer, Long> offsets, TopicState state) {
        log.offsetsAt(StartPoint.EARLIEST, state)
                .forEach(
                        (partition, first) -> {
                            if (first > 0
                                    && first.equals(offsets.get(partition))
                                    && options.from().time().toEpochMilli() < state.takenAt()) {
                                losses.startIsGone(partition, first);
                            }
                        });
        // A missed deletion matters only if the directory already has rows.
        Duration age = Duration.ofMillis(state.takenAt() - options.from().time().toEpochMilli());
        if (hasSSTables && log.mayReadSettings()) {
            state.deleteRetention()
                    .filter(kept -> age.compareTo(kept) > 0)
                    .ifPresent(losses::startIsCleaned);
        } else if (hasSSTables) {
            losses.checkUnknownRetention(
                    "topic "
                            + options.topic()
                            + " is to be read from "
                            + Human.duration(age)
                            + " ago",
                    age);
        }
    }

    private void noteFromIgnored(String holder) {
        if (!options.from().equals(StartPoint.EARLIEST)) {
            options.note(
                    "Resuming where "
                            + holder
                            + " left off; --from counts only at the first start.");
        }
    }

    private Checkpoint onNewTopic(Checkpoint stored, TopicState state) {
        Map<Integer, Long> starts = log.offsetsAt(StartPoint.EARLIEST, state);
        losses.topicReplaced(stored.topicId(), state.topicId());
        long lastWriteTime =
                stored.positions().values().stream()
                        .mapToLong(Position::lastWriteTime)
                        .max()
                        .orElse(Position.NONE);
        Position last = new Position(0, Position.NO_EPOCH, lastWriteTime, Position.NONE, List.of());
        Map<Integer, Position> positions = new HashMap<>();
        starts.forEach((partition, offset) -> positions.put(partition, last.movedTo(offset)));
        return new Checkpoint(state.topicId(), positions);
    }
}
