package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.work.Parallel;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the topic's state again and again on a thread of its own, which is also how outages are
 * noticed.
 */
final class TopicMonitor implements AutoCloseable {
    private static final long INTERVAL_MILLIS = 2_000;
    private static final long RETRY_MILLIS = 300;

    /**
     * Just after a broker starts or a topic is created, the broker may briefly deny that the topic
     * exists.
     */
    private static final int MISSES_TO_BELIEVE = 5;

    private final TopicLog log;
    private final Thread thread = Parallel.newThread(this::keepAsking, "topic-monitor");
    private volatile @Nullable TopicState latest;
    private volatile @Nullable RuntimeException failure;

    /** When the first question since the last answer was asked, if one has been. */
    private volatile @Nullable Long askedAt;

    TopicMonitor(TopicLog log) {
        this.log = log;

        thread.start();
    }

    private void keepAsking() {
        int misses = 0;
        while (failure == null && !thread.isInterrupted()) {
            long pause = RETRY_MILLIS;
            if (askedAt == null) {
                askedAt = System.nanoTime();
            }
            try {
                latest = log.describe();
                askedAt = null;
                misses = 0;
                pause = INTERVAL_MILLIS;
            } catch (UnknownTopicOrPartitionException e) {
                if (++misses == MISSES_TO_BELIEVE) {
                    failure = e;
                }
            } catch (RetriableException outage) {
                misses = 0;
            } catch (RuntimeException e) {
                failure = e;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
        }
    }

    /**
     * The last state, or null before the first.
     *
     * @throws KafkaException if there will be no more, as when the topic does not exist
     */
    @Nullable TopicState latest() {
        RuntimeException thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
        return latest;
    }

    /** For how long the broker has owed an answer. A pause between questions is not its fault. */
    Duration silence() {
        Long since = askedAt;
        return since == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - since);
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
