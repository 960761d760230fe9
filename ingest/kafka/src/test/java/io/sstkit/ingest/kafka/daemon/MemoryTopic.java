package io.sstkit.ingest.kafka.daemon;

import io.sstkit.ingest.kafka.ConsumeJob;
import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.ingest.kafka.ConsumeResult;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/**
 * A topic in memory, for a lone daemon. Any thread may append to it.
 *
 * <pre>{@code
 * MemoryTopic topic = new MemoryTopic(2, clock);
 * topic.append(0, clock.millis(), "1", "{\"k\": 1}");
 * topic.consume(out, topic.options(createTable));
 * }</pre>
 */
public final class MemoryTopic implements TopicLog, TopicLogs {
    public static final String NAME = "memory";

    private record Entry(long millis, byte[] key, byte[] value) {}

    /** A null entry is an offset without a record, as after compaction or a transaction. */
    private final List<List<Entry>> partitions = new ArrayList<>();

    private final Map<Integer, Long> starts = new HashMap<>();
    private final Map<Integer, Long> stableEnds = new HashMap<>();
    private final Clock clock;
    private Optional<Duration> deleteRetention = Optional.empty();
    private Duration compactionLag = Duration.ZERO;
    private boolean showsSettings = true;
    private int outagesLeft;

    /** What each fetcher's consumer was made with, in order. */
    final List<String> fetchSizes = new CopyOnWriteArrayList<>();

    /** How many steps the topic's own thread has begun. Each begins with a poll. */
    final AtomicLong steps = new AtomicLong();

    /** The time of the last state that was asked for. */
    volatile long describedAt;

    int offsetsPerPoll = Integer.MAX_VALUE;

    public MemoryTopic(int partitionCount, Clock clock) {
        this.clock = clock;
        for (int partition = 0; partition < partitionCount; partition++) {
            partitions.add(new ArrayList<>());
        }
    }

    /** The options of a job that reads this topic to its end, by its clock. */
    public ConsumeOptions.Builder options(String schema) {
        return ConsumeOptions.builder(schema, NAME)
                .bootstrapServer("127.0.0.1:1")
                .untilCaughtUp(true)
                .threads(1)
                .clock(clock);
    }

    public ConsumeResult consume(Path out, ConsumeOptions.Builder options) {
        return new ConsumeJob(out, options.build()).runAll(this).get(0);
    }

    @Override
    public Set<String> names() {
        return Set.of(NAME);
    }

    @Override
    public TopicLog topic(String name) {
        return this;
    }

    /** Returns the record's offset. The key and the value may be null, and -1 is no time. */
    public synchronized long append(int partition, long millis, String key, String value) {
        partitions.get(partition).add(new Entry(millis, bytes(key), bytes(value)));
        return partitions.get(partition).size() - 1;
    }

    private static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
    }

    /**
     * Hides the records from this offset on, as an open transaction does, until {@link #showAll}.
     */
    public synchronized void hideFrom(int partition, long offset) {
        stableEnds.put(partition, offset);
    }

    public synchronized void showAll() {
        stableEnds.clear();
    }

    /** Does what retention would. */
    synchronized void deleteBefore(int partition, long offset) {
        starts.put(partition, offset);
    }

    /** Does what the log cleaner would. */
    synchronized void clean(int partition, long offset) {
        partitions.get(partition).set((int) offset, null);
    }

    synchronized void setCompactionLag(Duration lag) {
        compactionLag = lag;
    }

    synchronized void setDeleteRetention(Duration retention) {
        deleteRetention = Optional.of(retention);
    }

    synchronized void hideSettings() {
        showsSettings = false;
    }

    /** Fails so many of the next questions for offsets, as during the election of a leader. */
    synchronized void failOffsets(int times) {
        outagesLeft = times;
    }

    private long endOf(int partition) {
        return Math.min(
                partitions.get(partition).size(),
                stableEnds.getOrDefault(partition, Long.MAX_VALUE));
    }

    @Override
    public synchronized TopicState describe() {
        Map<Integer, LogEnd> ends = new TreeMap<>();
        Map<Integer, LogEnd> highWatermarks = new TreeMap<>();
        for (int partition = 0; partition < partitions.size(); partition++) {
            ends.put(partition, new LogEnd(endOf(partition), 0));
            highWatermarks.put(partition, new LogEnd(partitions.get(partition).size(), 0));
        }
        describedAt = clock.millis();
        return new TopicState(
                NAME,
                describedAt,
                ends,
                highWatermarks,
                deleteRetention.filter(shown -> showsSettings),
                Optional.of(deleteRetention.isEmpty() ? TopicState.NEVER_COMPACTED : compactionLag)
                        .filter(shown -> showsSettings));
    }

    @Override
    public synchronized Map<Integer, Long> offsetsAt(StartPoint start, TopicState state) {
        if (outagesLeft > 0) {
            outagesLeft--;
            throw new LeaderNotAvailableException("there is no leader");
        }
        Map<Integer, Long> offsets = new TreeMap<>();
        for (int partition : state.ends().keySet()) {
            long offset = starts.getOrDefault(partition, 0L);
            while (offset < state.endOf(partition)
                    && isBefore(partitions.get(partition).get((int) offset), start)) {
                offset++;
            }
            offsets.put(partition, offset);
        }
        return offsets;
    }

    private static boolean isBefore(Entry entry, StartPoint start) {
        return entry == null
                ? !start.equals(StartPoint.EARLIEST)
                : Instant.ofEpochMilli(entry.millis()).isBefore(start.time());
    }

    @Override
    public synchronized boolean mayReadSettings() {
        return showsSettings;
    }

    @Override
    public Consumer<ByteBuffer, ByteBuffer> newConsumer(String group, Map<String, String> tuning) {
        if (tuning.containsKey("fetch.max.bytes")) {
            fetchSizes.add(tuning.get("fetch.max.bytes"));
        }
        return new MockConsumer<>("none") {
            @Override
            public synchronized ConsumerRecords<ByteBuffer, ByteBuffer> poll(Duration timeout) {
                if (group != null) {
                    steps.incrementAndGet();
                }
                Map<TopicPartition, List<ConsumerRecord<ByteBuffer, ByteBuffer>>> records =
                        new HashMap<>();
                Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>();
                for (TopicPartition id : assignment()) {
                    if (!paused().contains(id)) {
                        fetch(id, position(id), records, next);
                    }
                }
                next.forEach((id, at) -> seek(id, at.offset()));
                if (next.isEmpty()) {
                    LockSupport.parkNanos(1_000_000);
                }
                return new ConsumerRecords<>(records, next);
            }
        };
    }

    private synchronized void fetch(
            TopicPartition id,
            long from,
            Map<TopicPartition, List<ConsumerRecord<ByteBuffer, ByteBuffer>>> records,
            Map<TopicPartition, OffsetAndMetadata> next) {
        if (from < starts.getOrDefault(id.partition(), 0L)) {
            throw new OffsetOutOfRangeException(Map.of(id, from));
        }
        long end = Math.min(from + offsetsPerPoll, endOf(id.partition()));
        for (long offset = from; offset < end; offset++) {
            Entry entry = partitions.get(id.partition()).get((int) offset);
            if (entry != null) {
                records.computeIfAbsent(id, first -> new ArrayList<>())
                        .add(
                                new ConsumerRecord<>(
                                        NAME,
                                        id.partition(),
                                        offset,
                                        entry.millis(),
                                        TimestampType.CREATE_TIME,
                                        -1,
                                        -1,
                                        wrap(entry.key()),
                                        wrap(entry.value()),
                                        new RecordHeaders(),
                                        Optional.of(0)));
            }
            next.put(id, new OffsetAndMetadata(offset + 1, Optional.of(0), ""));
        }
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes);
    }
}
