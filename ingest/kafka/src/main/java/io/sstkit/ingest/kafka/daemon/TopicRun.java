package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.kafka.position.Checkpoint;
import io.sstkit.ingest.kafka.position.Position;
import io.sstkit.ingest.kafka.record.RecordDecoder;
import io.sstkit.table.purge.TopicBound;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** The consuming of one topic into its tables, led by a thread of its own. */
final class TopicRun {
    private static final long WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long RESOLVE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(2);

    final TopicMetrics metrics = new TopicMetrics();
    final List<TableFeed> feeds;
    private final Daemon daemon;
    private final Supplier<RecordDecoder> decoders;
    private final ClientSettings settings;
    private final DaemonOptions options;
    private final TopicLog log;
    private final String groupId;
    private boolean refusalReported;

    /** Whether it knows where to start, and any group has been told. */
    volatile boolean hasStart;

    TopicRun(Daemon daemon, TopicRoute route, DaemonOptions options, List<OpenTable> tables) {
        this.daemon = daemon;
        this.options = options;
        this.settings = daemon.settings;
        this.log = daemon.logs.topic(options.topic());
        List<TableSchema> schemas = tables.stream().map(table -> table.writer.schema()).toList();
        this.decoders = route.decoding().of(options.topic(), schemas);
        this.feeds =
                tables.stream().map(table -> table.feedFrom(options.topic(), metrics)).toList();
        String ownGroup = "sstkit-" + schemas.get(0).keyspace() + "." + schemas.get(0).name();
        this.groupId = options.group().or(settings::groupId).orElse(ownGroup);
    }

    String topic() {
        return options.topic();
    }

    /**
     * Consumes until a stop is requested or, if the options say so, it has caught up. Either way it
     * publishes what it has read.
     *
     * @return how far the topic has been read; null if a stop came before reading began
     * @throws SstkitException at a bad record or a loss, after publishing all before it
     */
    @Nullable TopicBound run(BooleanSupplier stopRequested) {
        try (TopicMonitor monitor = new TopicMonitor(log)) {
            OutageTracker outages =
                    new OutageTracker(monitor, settings.bootstrapServers(), options, metrics);
            Consumer<ByteBuffer, ByteBuffer> consumer = awaitConsumer(outages, stopRequested);
            if (consumer == null) {
                return null;
            }
            GroupOffsets group = new GroupOffsets(consumer, options.topic(), this::commitRefused);
            DataLossPolicy losses = new DataLossPolicy(options, metrics);
            try {
                return read(
                        new DaemonContext(
                                options,
                                consumer,
                                log,
                                monitor,
                                group,
                                losses,
                                outages,
                                feeds,
                                daemon.threadsPerTopic(),
                                daemon::memoryPerTopic,
                                metrics),
                        stopRequested);
            } finally {
                close(consumer);
            }
        } catch (KafkaException e) {
            throw settings.failures.explain("topic " + options.topic(), e);
        }
    }

    /** Only leaving a group is worth waiting for. A failure must not hide the run's outcome. */
    private void close(Consumer<?, ?> consumer) {
        boolean isMember = options.group().isPresent();
        try {
            consumer.close(CloseOptions.timeout(isMember ? LEAVE_TIMEOUT : Duration.ZERO));
        } catch (KafkaException e) {
            if (isMember) {
                options.warn(
                        "the group may wait for this daemon's session to expire: "
                                + settings.failures.describe(e)
                                + ".");
            }
        }
    }

    /** Waits until the broker's name resolves; null if a stop comes first. */
    private @Nullable Consumer<ByteBuffer, ByteBuffer> awaitConsumer(
            OutageTracker outages, BooleanSupplier stopRequested) {
        while (!stopRequested.getAsBoolean()) {
            try {
                return log.newConsumer(groupId, Map.of());
            } catch (RetriableException outage) {
                outages.check();
                LockSupport.parkNanos(RESOLVE_NANOS);
            }
        }
        return null;
    }

    private @Nullable TopicBound read(DaemonContext context, BooleanSupplier stopRequested) {
        try (FlushFiller filler = new FlushFiller(context, daemon.topicCount(), decoders)) {
            PollLoop loop = null;
            while (!stopRequested.getAsBoolean()) {
                // A group takes the start of a topic only while it has no members.
                if (loop != null && (options.group().isEmpty() || daemon.haveAllStarts())) {
                    return loop.run(stopRequested);
                }
                LockSupport.parkNanos(WAIT_NANOS);
                context.outages().check();
                loop = loop != null ? loop : tryToStart(context, filler);
                hasStart = loop != null;
            }
            return null;
        }
    }

    /** Null while the broker has not answered. */
    private @Nullable PollLoop tryToStart(DaemonContext context, FlushFiller filler) {
        try {
            TopicState state = context.monitor().latest();
            if (state == null) {
                return null;
            }
            boolean hasSSTables = feeds.stream().anyMatch(feed -> feed.table.writer.hasSSTables());
            StartingOffsets starts =
                    new StartingOffsets(
                            options, log, context.group(), context.losses(), hasSSTables);
            // New tables must agree on what "latest" is, and a loss is to be reported once.
            Map<Optional<Checkpoint>, Checkpoint> decided = new HashMap<>();
            List<Checkpoint> checkpoints = new ArrayList<>();
            for (TableFeed feed : feeds) {
                Optional<Checkpoint> stored = storedIn(feed).or(this::unusedLatest);
                checkpoints.add(
                        decided.computeIfAbsent(
                                stored, it -> starts.checkpoint(it.orElse(null), state)));
            }
            return new PollLoop(context, filler, checkpoints, state);
        } catch (UnknownTopicOrPartitionException e) {
            throw context.losses()
                    .topicMissing(feeds.stream().anyMatch(feed -> storedIn(feed).isPresent()));
        } catch (RetriableException outage) {
            return null;
        }
    }

    /**
     * A crash may have come after some tables stored what "latest" was, and before the rest did.
     */
    private Optional<Checkpoint> unusedLatest() {
        return feeds.stream()
                .filter(feed -> options.from().equals(StartPoint.LATEST))
                .flatMap(feed -> storedIn(feed).stream())
                .filter(
                        start ->
                                start.positions().values().stream()
                                        .allMatch(at -> at.lastWriteTime() == Position.NONE))
                .findFirst();
    }

    private Optional<Checkpoint> storedIn(TableFeed feed) {
        return Optional.ofNullable(feed.table.writer.state().get(Checkpoint.entryName(topic())))
                .map(Checkpoint::parse);
    }

    private void commitRefused(Exception failure) {
        if (!refusalReported) {
            refusalReported = true;
            options.warn(
                    "offsets could not be committed to the group "
                            + groupId
                            + ", so the lag that it shows is out of date: "
                            + settings.failures.describe(failure)
                            + ".");
        }
    }
}
