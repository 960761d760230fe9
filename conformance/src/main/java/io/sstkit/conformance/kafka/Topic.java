package io.sstkit.conformance.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A topic of a test or benchmark, with a producer for it. */
public final class Topic implements AutoCloseable {
    private final Broker broker;
    private final String name;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

    /** A handle on a topic that need not exist yet. */
    public Topic(Broker broker, String name) {
        this.broker = broker;
        this.name = name;
        this.admin = Admin.create(Map.of("bootstrap.servers", broker.address()));
        this.producer = newProducer(Map.of("batch.size", 1 << 18, "linger.ms", 20));
    }

    /** Creates it, and waits until it can be written to. Its records may have any date. */
    public Topic create(int partitions, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(settings);
        all.put(TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG, Long.toString(Long.MAX_VALUE));
        await(
                admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(all)))
                        .all());
        awaitPartitions(partitions);
        return this;
    }

    public void growTo(int partitions) {
        await(admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions))).all());
        awaitPartitions(partitions);
    }

    /**
     * A producer that writes before the leader is ready is set back, and may then never recover its
     * order.
     */
    private void awaitPartitions(int partitions) {
        try (KafkaConsumer<byte[], byte[]> consumer = newConsumer()) {
            consumer.endOffsets(IntStream.range(0, partitions).mapToObj(this::partition).toList());
        }
    }

    /** Waits for the broker too, which would else take a successor's records into this log. */
    public void delete() {
        await(admin.deleteTopics(List.of(name)).all());
        while (await(admin.listTopics().names()).contains(name)) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    /** Does what retention would. */
    public void deleteBefore(int partition, long offset) {
        await(
                admin.deleteRecords(
                                Map.of(partition(partition), RecordsToDelete.beforeOffset(offset)))
                        .all());
    }

    public String name() {
        return name;
    }

    /** Sends without waiting; see {@link #flush}. */
    public void send(
            int partition,
            long millis,
            byte @Nullable [] key,
            byte @Nullable [] value,
            Header... headers) {
        Future<?> unused =
                producer.send(
                        new ProducerRecord<>(name, partition, millis, key, value, List.of(headers)),
                        (metadata, refusal) -> failure.compareAndSet(null, refusal));
    }

    /** Waits until all that was sent is in the topic. */
    public void flush() {
        producer.flush();
        if (failure.get() != null) {
            throw new IllegalStateException("a record was not delivered", failure.get());
        }
    }

    /** Sets a group's offset, as Kafka's own tools do. */
    public void commit(String group, int partition, long offset) {
        await(
                admin.alterConsumerGroupOffsets(
                                group, Map.of(partition(partition), new OffsetAndMetadata(offset)))
                        .all());
    }

    /** By partition, what the group has committed. */
    public Map<Integer, OffsetAndMetadata> committedBy(String group) {
        Map<Integer, OffsetAndMetadata> offsets = new TreeMap<>();
        await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .forEach(
                        (id, offset) -> {
                            if (id.topic().equals(name)) {
                                offsets.put(id.partition(), offset);
                            }
                        });
        return offsets;
    }

    /**
     * Reads it through and commits, so that the broker has compiled, cached and created all that
     * takes.
     */
    public void warmUp() {
        readAll(record -> {});
    }

    /** Reads all that it has by now. */
    public void readAll(Consumer<ConsumerRecord<byte[], byte[]>> reader) {
        try (KafkaConsumer<byte[], byte[]> consumer = newConsumer()) {
            List<TopicPartition> all =
                    consumer.partitionsFor(name).stream()
                            .map(info -> partition(info.partition()))
                            .toList();
            consumer.assign(all);
            consumer.seekToBeginning(all);
            Map<TopicPartition, Long> ends = consumer.endOffsets(all);
            while (ends.entrySet().stream()
                    .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(100)).forEach(reader);
            }
            consumer.commitSync();
        }
    }

    /** Another producer, for the caller to close. */
    public KafkaProducer<byte[], byte[]> newProducer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", broker.address());
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    private KafkaConsumer<byte[], byte[]> newConsumer() {
        return new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        broker.address(),
                        "group.id",
                        "harness",
                        "enable.auto.commit",
                        false,
                        "fetch.max.wait.ms",
                        10),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
    }

    private TopicPartition partition(int number) {
        return new TopicPartition(name, number);
    }

    private static <T> T await(KafkaFuture<T> answer) {
        return answer.toCompletionStage().toCompletableFuture().join();
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }
}
