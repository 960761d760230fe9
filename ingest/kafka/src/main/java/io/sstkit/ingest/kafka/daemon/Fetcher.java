package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.Parallel;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * A thread that reads some of a topic's partitions, with a consumer of its own. That consumer is in
 * no group, so it may go unpolled for any time. A fetcher only goes forward: to read anything
 * again, or other partitions, it is replaced.
 */
final class Fetcher {
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(50);
    private static final Duration RESOLVE_PAUSE = Duration.ofMillis(500);
    private static final int RECORDS_PER_POLL = 1024;
    private static final long MIN_FETCH = 1 << 20;

    /**
     * Kafka's client allocates each fetch anew. At 2.5 MiB they die in the launcher's young
     * generation. Larger ones pile up in the old, which grows by up to two thirds for them.
     */
    private static final long USUAL_FETCH = 5 << 19;

    /** Bulky records take many requests to make few rows, which leave memory to spare. */
    private static final long BULKY_FETCH = 8 << 20;

    /** A fetcher holds two fetches and their records, which must stay small beside the flushes. */
    private static final int FETCHES_PER_MEMORY = 48;

    final DecodePipeline pipeline;
    final Thread thread = Parallel.newThread(this::run, "fetcher");
    private final DaemonContext context;
    private final Fetchers team;
    private final Map<TopicPartition, PartitionReader> readers;
    private final long memory;
    private volatile @Nullable Consumer<ByteBuffer, ByteBuffer> consumer;
    private volatile boolean isStopped;
    private boolean isBusy;
    private boolean isBulky;

    /** Takes its part of the topic's memory, which decides how much it fetches at once. */
    Fetcher(DaemonContext context, Fetchers team, List<PartitionReader> readers, long memory) {
        this.context = context;
        this.team = team;
        this.readers =
                readers.stream().collect(Collectors.toMap(each -> each.id, Function.identity()));
        this.pipeline = new DecodePipeline(context, team.filler, team.idleCores);
        this.memory = memory;
        this.isBulky = team.filler.areRecordsBulky();
    }

    /** Each request costs the client and the broker about as much as a megabyte of records does. */
    static Map<String, String> tuning(long memory, int partitions, boolean isBulky, boolean isJob) {
        long wanted = isBulky ? BULKY_FETCH : USUAL_FETCH;
        long bytes = Math.max(MIN_FETCH, Math.min(wanted, memory / FETCHES_PER_MEMORY));
        return Map.of(
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                Long.toString(bytes),
                // The limit above is for each broker, and the partitions may all be on different
                // ones.
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                Long.toString(Math.max(MIN_FETCH, bytes / partitions)),
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                Integer.toString(RECORDS_PER_POLL),
                // A job's partitions that are at their end must not hold up the others.
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                isJob ? "20" : "500");
    }

    /** Makes the thread apply what it has read, and end. */
    void stop() {
        isStopped = true;
        Consumer<?, ?> polling = consumer;
        if (polling != null) {
            polling.wakeup();
        }
        LockSupport.unpark(thread);
    }

    private void run() {
        try {
            setBusy(true);
            for (var polled = poll(); polled != null; polled = poll()) {
                setBusy(!polled.isEmpty());
                read(polled);
                if (!isBulky && team.filler.areRecordsBulky()) {
                    // Only a new consumer can fetch more at once.
                    isBulky = true;
                    closeConsumer();
                }
            }
            team.betweenSeals(pipeline::drain);
        } catch (RuntimeException | Error e) {
            team.breakDown(e);
        } finally {
            setBusy(false);
            closeConsumer();
        }
    }

    private void setBusy(boolean busy) {
        team.idleCores.addBusy(Boolean.compare(busy, isBusy));
        isBusy = busy;
    }

    /** Null after a stop, or after a failure that the team has been told of. */
    private @Nullable ConsumerRecords<ByteBuffer, ByteBuffer> poll() {
        try {
            Consumer<ByteBuffer, ByteBuffer> connected = consumer != null ? consumer : connect();
            if (connected == null || isStopped) {
                return null;
            }
            ConsumerRecords<ByteBuffer, ByteBuffer> polled = connected.poll(POLL_TIMEOUT);
            for (PartitionReader reader : readers.values()) {
                var next = polled.nextOffsets().get(reader.id);
                if (next != null) {
                    team.assignment.checkUnread(
                            reader, polled.records(reader.id).size(), next.offset());
                }
            }
            return polled;
        } catch (SstkitException | KafkaException e) {
            if (!isStopped) {
                team.report(e);
            }
            return null;
        }
    }

    /** Waits until the broker's name resolves; null if a stop comes first. */
    private @Nullable Consumer<ByteBuffer, ByteBuffer> connect() {
        var tuning = tuning(memory, readers.size(), isBulky, context.options().untilCaughtUp());
        while (!isStopped) {
            try {
                var made = context.log().newConsumer(null, tuning);
                consumer = made;
                made.assign(readers.keySet());
                // With the epoch, the client itself checks the log of each new leader.
                readers.forEach((id, reader) -> made.seek(id, reader.nextToRead()));
                return made;
            } catch (RetriableException outage) {
                LockSupport.parkNanos(RESOLVE_PAUSE.toNanos());
            }
        }
        return null;
    }

    private void read(ConsumerRecords<ByteBuffer, ByteBuffer> polled) {
        for (PartitionReader reader : readers.values()) {
            var next = polled.nextOffsets().get(reader.id);
            if (next != null && read(reader, polled.records(reader.id))) {
                team.betweenSeals(() -> reader.readTo(next.offset(), next.leaderEpoch()));
                if (context.options().untilCaughtUp() && reader.hasReachedGoal()) {
                    team.wakeOwner();
                }
            }
        }
        team.betweenSeals(() -> pipeline.advance(polled.count() < RECORDS_PER_POLL));
    }

    /** Reads a chunk at a time, so that a flush can end after any. False if a stop came first. */
    private boolean read(
            PartitionReader reader, List<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
        int[] next = {0};
        while (next[0] < records.size() && !isStopped) {
            if (team.mayRead(reader)) {
                team.betweenSeals(() -> next[0] = pipeline.add(reader, records, next[0]));
            } else {
                team.betweenSeals(pipeline::drain);
                team.wakeOwner();
                while (!team.mayRead(reader) && !isStopped) {
                    LockSupport.parkNanos(POLL_TIMEOUT.toNanos());
                }
            }
        }
        return next[0] == records.size();
    }

    private void closeConsumer() {
        TopicLog.discard(consumer);
        consumer = null;
    }
}
