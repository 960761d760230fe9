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
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records around another, for a decoder that cannot tell from one record what it means.
 * Safe for use by many threads.
 */
final class Lookback {
    private static final int IDLE_POLLS = 600;
    private static final Duration POLL = Duration.ofMillis(100);

    /** The broker may answer later. It has no cause, because Kafka's texts can hold secrets. */
    static final class Outage extends SstkitException {
        private static final long serialVersionUID = 1L;

        Outage(TopicPartition id) {
            super("Kafka does not send the records of " + id + " that explain another");
        }
    }

    private final TopicLog log;

    Lookback(TopicLog log) {
        this.log = log;
    }

    /**
     * See {@link Message.Log}. A failure is no bad record. Unless it is an outage, it is Kafka's.
     */
    synchronized void read(
            TopicPartition id, long from, long to, java.util.function.Consumer<Message> each) {
        try (Consumer<ByteBuffer, ByteBuffer> consumer = log.newConsumer(null, Map.of())) {
            TopicState state = log.describe();
            long end = Math.min(to, state.endOf(id.partition()));
            long start = log.offsetsAt(StartPoint.EARLIEST, state).getOrDefault(id.partition(), 0L);
            consumer.assign(List.of(id));
            consumer.seek(id, Math.max(from, start));
            for (int idle = 0; consumer.position(id) < end; idle++) {
                if (idle == IDLE_POLLS) {
                    throw new TimeoutException("the broker sent no records");
                }
                for (ConsumerRecord<ByteBuffer, ByteBuffer> record : consumer.poll(POLL)) {
                    idle = 0;
                    if (record.offset() < end) {
                        each.accept(messageOf(record));
                    }
                }
            }
        } catch (RetriableException outage) {
            throw new Outage(id);
        }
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
