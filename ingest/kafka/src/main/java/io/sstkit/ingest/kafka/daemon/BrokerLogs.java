package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.work.Parallel;
import java.lang.management.ManagementFactory;
import java.time.Clock;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** The topics of a real cluster, which share one admin client. */
public final class BrokerLogs implements TopicLogs, AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    final ClientSettings settings;
    private final Clock clock;
    private @Nullable Admin client;
    private boolean closed;

    public BrokerLogs(ClientSettings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
    }

    /**
     * Starts on another thread what Kafka's first client would wait for: the JVM's management
     * server, at which each client registers, and the definitions of the client's settings.
     */
    public static void warmUp() {
        Runnable work =
                () -> {
                    ConsumerConfig.configNames();
                    ManagementFactory.getPlatformMBeanServer();
                };
        Parallel.newThread(work, "kafka-warm-up").start();
    }

    @Override
    public Set<String> names() {
        return await(admin().listTopics().names());
    }

    @Override
    public TopicLog topic(String name) {
        return new BrokerLog(this, name, clock);
    }

    /** Made at first use, since that fails for as long as the broker's name does not resolve. */
    synchronized Admin admin() {
        if (closed) {
            throw new IllegalStateException("closed");
        }
        if (client == null) {
            client = settings.newAdmin(TIMEOUT);
        }
        return client;
    }

    static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause
                    ? cause
                    : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (client != null) {
            client.close(Duration.ZERO);
        }
    }
}
