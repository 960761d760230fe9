package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.record.Message;
import io.sstkit.ingest.kafka.record.Payload;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records around another, for a decoder that cannot tell from one record what it means.
 * Safe for use by many threads.
 */
final class Lookback implements Message.Log, AutoCloseable {
    private static final int IDLE_POLLS = 600;
    private static final Duration POLL = Duration.ofMillis(100);

    /** A fetch that waits at the end of one partition would hold up the next reading. */
    private static final Map<String, String> TUNING = Map.of("fetch.max.wait.ms", "10");

    /** The broker may answer later. It has no cause, because Kafka's texts can hold secrets. */
    static final class Outage extends SstkitException {
        private static final long serialVersionUID = 1L;

        Outage(TopicPartition id) {
            super("Kafka does not send the records of " + id + " that explain another");
        }
    }

    private final DaemonContext context;
    private @Nullable Consumer<ByteBuffer, ByteBuffer> consumer;
    private volatile long memoryTaken;

    Lookback(DaemonContext context) {
        this.context = context;
    }

    @Override
    public long takeMemory() {
        memoryTaken = context.memory().getAsLong() / 4;
        return memoryTaken;
    }

    long memoryTaken() {
        return memoryTaken;
    }

    /** A failure is no bad record. Unless it is an outage, it is Kafka's. */
    @Override
    public synchronized long read(
            int partition, long from, long to, java.util.function.Consumer<Message> each) {
        TopicLog log = context.log();
        TopicPartition id = new TopicPartition(context.options().topic(), partition);
        try {
            consumer = consumer == null ? log.newConsumer(null, TUNING) : consumer;
            TopicState state = log.describe();
            long end = Math.min(to, state.endOf(partition));
            long start = log.offsetsAt(StartPoint.EARLIEST, state).getOrDefault(partition, 0L);
            consumer.assign(List.of(id));
            consumer.seek(id, Math.max(from, start));
            long next = from;
            long lastMillis = 0;
            for (int idle = 0; consumer.position(id) < end; idle++) {
                if (idle == IDLE_POLLS) {
                    throw new Outage(id);
                }
                for (ConsumerRecord<ByteBuffer, ByteBuffer> record : consumer.poll(POLL)) {
                    idle = 0;
                    if (record.offset() < end) {
                        Message message = messageOf(record);
                        if (next < start) {
                            message.setPlace(Message.Gap.MISSED, false);
                        } else if (next < record.offset()
                                && state.deleteRetention().isPresent()
                                && !state.isTooYoungToCompact(lastMillis, state.takenAt())) {
                            message.setPlace(Message.Gap.UNEXPLAINED, false);
                        }
                        each.accept(message);
                        next = record.offset() + 1;
                        lastMillis = record.timestamp();
                    }
                }
            }
            return state.endOf(partition);
        } catch (RetriableException | OffsetOutOfRangeException outageOrRetention) {
            throw new Outage(id);
        }
    }

    @Override
    public void reportSnapshot(int partition, long offset) {
        context.losses().snapshotTakenAgain(partition, offset);
    }

    @Override
    public synchronized void close() {
        TopicLog.discard(consumer);
    }

    private static Message messageOf(ConsumerRecord<ByteBuffer, ByteBuffer> record) {
        Message message = new Message();
        copy(record.key(), message.key());
        copy(record.value(), message.value());
        message.setHeaders(record.headers().toArray());
        message.setOffset(record.offset());
        return message;
    }

    private static void copy(@Nullable ByteBuffer from, Payload to) {
        byte[] bytes = new byte[from == null ? 0 : from.remaining()];
        if (from != null) {
            from.duplicate().get(bytes);
        }
        to.set(bytes, 0, from == null ? Message.ABSENT : bytes.length);
    }
}
