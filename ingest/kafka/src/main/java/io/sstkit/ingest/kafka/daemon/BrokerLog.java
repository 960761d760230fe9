package io.sstkit.ingest.kafka.daemon;

import static io.sstkit.ingest.kafka.daemon.BrokerLogs.await;

import io.sstkit.ingest.kafka.position.Position;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/** A topic on a real broker. Kafka's admin client asks what its consumer cannot. */
final class BrokerLog implements TopicLog {
    private final BrokerLogs cluster;
    private final String topic;
    private final Clock clock;
    private volatile boolean mayReadSettings = true;

    BrokerLog(BrokerLogs cluster, String topic, Clock clock) {
        this.clock = clock;
        this.cluster = cluster;
        this.topic = topic;
    }

    @Override
    public Consumer<ByteBuffer, ByteBuffer> newConsumer(
            @Nullable String group, Map<String, String> tuning) {
        return cluster.settings.newConsumer(group, tuning);
    }

    @Override
    public TopicState describe() {
        long now = clock.millis();
        TopicDescription description =
                Objects.requireNonNull(
                        await(cluster.admin().describeTopics(List.of(topic)).allTopicNames())
                                .get(topic));
        List<Integer> partitions =
                description.partitions().stream().map(TopicPartitionInfo::partition).toList();
        Optional<Config> settings = settings();
        return new TopicState(
                description.topicId().toString(),
                now,
                ends(partitions, IsolationLevel.READ_COMMITTED),
                ends(partitions, IsolationLevel.READ_UNCOMMITTED),
                settings.flatMap(
                        config -> ofCompaction(config, TopicConfig.DELETE_RETENTION_MS_CONFIG)),
                settings.map(
                        config ->
                                ofCompaction(config, TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG)
                                        .orElse(TopicState.NEVER_COMPACTED)));
    }

    private Map<Integer, LogEnd> ends(Collection<Integer> partitions, IsolationLevel isolation) {
        Map<Integer, LogEnd> ends = new TreeMap<>();
        for (var each : list(partitions, OffsetSpec.latest(), isolation).entrySet()) {
            int epoch = each.getValue().leaderEpoch().orElse(Position.NO_EPOCH);
            ends.put(each.getKey().partition(), new LogEnd(each.getValue().offset(), epoch));
        }
        return ends;
    }

    @Override
    public Map<Integer, Long> offsetsAt(StartPoint start, TopicState state) {
        Map<Integer, Long> offsets = new TreeMap<>();
        state.ends().forEach((partition, end) -> offsets.put(partition, end.offset()));
        if (start.equals(StartPoint.LATEST)) {
            return offsets;
        }
        OffsetSpec spec =
                start.equals(StartPoint.EARLIEST)
                        ? OffsetSpec.earliest()
                        : OffsetSpec.forTimestamp(start.time().toEpochMilli());
        list(offsets.keySet(), spec, IsolationLevel.READ_COMMITTED)
                .forEach(
                        (id, answer) -> {
                            if (answer.offset() >= 0) {
                                offsets.put(id.partition(), answer.offset());
                            }
                        });
        return offsets;
    }

    private Map<TopicPartition, ListOffsetsResultInfo> list(
            Collection<Integer> partitions, OffsetSpec spec, IsolationLevel isolation) {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        partitions.forEach(partition -> asked.put(new TopicPartition(topic, partition), spec));
        return await(cluster.admin().listOffsets(asked, new ListOffsetsOptions(isolation)).all());
    }

    @Override
    public boolean mayReadSettings() {
        return mayReadSettings;
    }

    private Optional<Config> settings() {
        if (!mayReadSettings) {
            return Optional.empty();
        }
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try {
            return Optional.ofNullable(
                    await(cluster.admin().describeConfigs(List.of(resource)).all()).get(resource));
        } catch (AuthorizationException e) {
            mayReadSettings = false;
            return Optional.empty();
        }
    }

    /** Empty unless the topic is compacted. */
    private static Optional<Duration> ofCompaction(Config config, String name) {
        return setting(config, TopicConfig.CLEANUP_POLICY_CONFIG)
                .filter(policy -> policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT))
                .flatMap(policy -> setting(config, name))
                .map(millis -> Duration.ofMillis(Long.parseLong(millis)));
    }

    private static Optional<String> setting(Config config, String name) {
        return Optional.ofNullable(config.get(name)).map(entry -> entry.value());
    }
}
