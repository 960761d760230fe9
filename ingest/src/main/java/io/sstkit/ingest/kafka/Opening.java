package io.sstkit.ingest.kafka;

import io.sstkit.ingest.kafka.position.Bookmark;
import io.sstkit.ingest.kafka.position.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.CoordinatorNotAvailableException;
import org.jspecify.annotations.Nullable;

/** Decides where a run begins, from what the directory and the group remember of the topic. */
record Opening(
        ConsumeOptions options, TopicAdmin admin, GroupOffsets group, Losses losses, Host host) {
    /**
     * The bookmark to start with.
     *
     * @throws RetriableException if the broker cannot be reached
     */
    Bookmark bookmark(@Nullable Bookmark stored, Survey survey) {
        if (!admin.mayReadSettings()) {
            host.warn(
                    "this user may not describe the settings of topic "
                            + options.topic()
                            + ". If it is compacted, a pause longer than its delete.retention.ms"
                            + " will go unnoticed.");
        }
        if (stored == null) {
            return fresh(survey);
        }
        noteFromIgnored("the directory");
        return stored.topicId().equals(survey.topicId()) ? stored : onNewTopic(stored, survey);
    }

    private Bookmark fresh(Survey survey) {
        if (options.group().isEmpty()) {
            return new Bookmark(survey.topicId(), firstPositions(survey));
        }
        // Only the group keeps the start, and it takes one only while it has no members. Were a
        // directory to keep its own "latest", say 105, it would skip what lies before that when it
        // took over at 102 from a daemon that began a moment earlier.
        if (!group.fetch(survey.ends().keySet()).isEmpty()) {
            noteFromIgnored("the group");
        } else if (group.commit(firstPositions(survey)) == GroupOffsets.Outcome.TRY_AGAIN) {
            throw new CoordinatorNotAvailableException("the group has not taken its start");
        }
        return new Bookmark(survey.topicId(), Map.of());
    }

    private Map<Integer, Position> firstPositions(Survey survey) {
        Map<Integer, Position> positions = new HashMap<>();
        admin.offsetsAt(options.from(), survey)
                .forEach(
                        (partition, offset) ->
                                positions.put(
                                        partition,
                                        Position.startingAt(offset)
                                                .withEpoch(survey.leaderEpochOf(partition))));
        return positions;
    }

    private void noteFromIgnored(String holder) {
        if (!options.from().equals(Start.EARLIEST)) {
            host.note(
                    "Resuming where "
                            + holder
                            + " left off; --from counts only at the first start.");
        }
    }

    private Bookmark onNewTopic(Bookmark stored, Survey survey) {
        Map<Integer, Long> starts = admin.offsetsAt(Start.EARLIEST, survey);
        losses.topicReplaced(stored.topicId(), survey.topicId());
        long lastWriteTime =
                stored.positions().values().stream()
                        .mapToLong(Position::lastWriteTime)
                        .max()
                        .orElse(Position.NONE);
        Map<Integer, Position> positions = new HashMap<>();
        starts.forEach(
                (partition, offset) ->
                        positions.put(
                                partition,
                                new Position(
                                        offset,
                                        Position.NO_EPOCH,
                                        lastWriteTime,
                                        Position.NONE,
                                        List.of())));
        return new Bookmark(survey.topicId(), positions);
    }
}
