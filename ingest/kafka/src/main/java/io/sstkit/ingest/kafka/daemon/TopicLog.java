package io.sstkit.ingest.kafka.daemon;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** One topic: a broker's, or in tests one in memory. Calls wait, and throw Kafka's exceptions. */
public interface TopicLog {
    /**
     * For the caller to close.
     *
     * @param group null for a consumer that only fetches
     * @param tuning settings of Kafka's consumer, over which the user's own win
     */
    Consumer<ByteBuffer, ByteBuffer> newConsumer(
            @Nullable String group, Map<String, String> tuning);

    TopicState describe();

    /** By partition, the offset at which to start. */
    Map<Integer, Long> offsetsAt(StartPoint start, TopicState state);

    /** False once the broker has refused to show the topic's settings. */
    boolean mayReadSettings();

    /** Closes a consumer that only fetches, and so has no group to leave and nothing to commit. */
    static void discard(@Nullable Consumer<?, ?> consumer) {
        try {
            if (consumer != null) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
        } catch (KafkaException ignored) {
            // It must not hide the run's outcome.
        }
    }
}
