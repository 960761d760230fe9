package io.sstkit.ingest.kafka.position;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a table directory remembers of a topic. It is a state entry, and so changes atomically with
 * the SSTables.
 *
 * <pre>
 * kafka.TOPIC = topicId (,partition:offset:lastWriteTime:completeAt[:leaderEpoch[:compactedUpTo]][=facts])*
 * </pre>
 *
 * @param topicId what tells the topic from an earlier one of the same name
 * @param positions by partition
 */
public record Checkpoint(String topicId, Map<Integer, Position> positions) {
    public Checkpoint {
        positions = Collections.unmodifiableMap(new TreeMap<>(positions));
    }

    public static String entryName(String topic) {
        return "kafka." + topic;
    }

    /** The manifest's checksum vouches for the text. */
    public static Checkpoint parse(String entry) {
        String[] parts = entry.split(",", -1);
        Map<Integer, Position> positions = new TreeMap<>();
        for (int i = 1; i < parts.length; i++) {
            String[] halves = parts[i].split("=", 2);
            long[] numbers =
                    Arrays.stream(halves[0].split(":")).mapToLong(Long::parseLong).toArray();
            // Version 0.1.0 stored no epoch.
            int epoch = numbers.length > 4 ? (int) numbers[4] : Position.NO_EPOCH;
            long compactedUpTo = numbers.length > 5 ? numbers[5] : Position.NONE;
            positions.put(
                    (int) numbers[0],
                    new Position(
                            numbers[1],
                            epoch,
                            numbers[2],
                            numbers[3],
                            List.of(),
                            compactedUpTo,
                            halves.length > 1 ? halves[1] : ""));
        }
        return new Checkpoint(parts[0], positions);
    }

    /** A partition that is not known has been added since, and all that it ever held is needed. */
    public Position positionOf(int partition) {
        return positions.getOrDefault(partition, Position.startingAt(0));
    }

    public Checkpoint with(Map<Integer, Position> changed) {
        Map<Integer, Position> all = new TreeMap<>(positions);
        all.putAll(changed);
        return new Checkpoint(topicId, all);
    }

    public String toEntry() {
        StringBuilder text = new StringBuilder(topicId);
        positions.forEach(
                (partition, at) ->
                        text.append(',')
                                .append(partition)
                                .append(':')
                                .append(at.offset())
                                .append(':')
                                .append(at.lastWriteTime())
                                .append(':')
                                .append(at.completeAt())
                                .append(':')
                                .append(at.leaderEpoch())
                                .append(
                                        at.compactedUpTo() == Position.NONE
                                                ? ""
                                                : ":" + at.compactedUpTo())
                                .append(at.facts().isEmpty() ? "" : "=" + at.facts()));
        return text.toString();
    }
}
