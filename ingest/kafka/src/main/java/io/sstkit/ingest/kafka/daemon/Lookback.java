package io.sstkit.ingest.kafka.daemon;

import io.sstkit.ingest.kafka.record.Message;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the record before another, for a decoder whose first record is a null value: that deletes
 * a row, unless it only follows one of Debezium's delete events. Safe for use by many threads.
 */
final class Lookback {
    private static final int POLLS = 100;
    private static final Duration POLL = Duration.ofMillis(100);

    private final TopicLog log;
    private final Map<TopicPartition, ConsumerRecord<ByteBuffer, ByteBuffer>> fetched =
            new HashMap<>();

    Lookback(TopicLog log) {
        this.log = log;
    }

    /** Null if the offset before this one has no record, or if the broker does not give it. */
    synchronized @Nullable Message before(TopicPartition id, long offset) {
        ConsumerRecord<ByteBuffer, ByteBuffer> record = fetched.get(id);
        if (offset > 0 && (record == null || record.offset() != offset - 1)) {
            record = fetch(id, offset - 1);
        }
        if (record == null || record.offset() != offset - 1 || record.value() == null) {
            return null;
        }
        // Each table asks.
        fetched.put(id, record);
        byte[] value = new byte[record.value().remaining()];
        record.value().duplicate().get(value);
        Message message = new Message();
        message.value().set(value, 0, value.length);
        message.setHeaders(record.headers().toArray());
        return message;
    }

    private @Nullable ConsumerRecord<ByteBuffer, ByteBuffer> fetch(TopicPartition id, long offset) {
        try (Consumer<ByteBuffer, ByteBuffer> consumer = log.newConsumer(null, Map.of())) {
            consumer.assign(List.of(id));
            consumer.seek(id, offset);
            for (int poll = 0; poll < POLLS; poll++) {
                List<ConsumerRecord<ByteBuffer, ByteBuffer>> records =
                        consumer.poll(POLL).records(id);
                if (!records.isEmpty()) {
                    return records.get(0);
                }
            }
            return null;
        } catch (KafkaException gone) {
            return null;
        }
    }
}
