package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.position.Checkpoint;
import io.sstkit.table.purge.TopicBound;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Leads the reading of one topic, from the first poll to the last flush, on the topic's thread. */
final class PollLoop implements ConsumerRebalanceListener {
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final DaemonContext context;
    private final DaemonOptions options;
    private final FlushFiller filler;
    private final Fetchers fetchers;
    private final AssignedPartitions assignment;
    private final Publisher publisher;
    private final TopicState first;
    private long flushedAt = System.nanoTime();
    private boolean ended;

    PollLoop(
            DaemonContext context,
            FlushFiller filler,
            List<Checkpoint> checkpoints,
            TopicState first) {
        this.context = context;
        this.options = context.options();
        this.filler = filler;
        this.assignment = new AssignedPartitions(context, first);
        this.fetchers = new Fetchers(context, filler, assignment);
        this.publisher = new Publisher(context, fetchers, checkpoints);
        this.first = first;
    }

    /** Returns the bound to leave in the directory. */
    TopicBound run(BooleanSupplier stopRequested) {
        try (publisher;
                fetchers) {
            if (options.group().isPresent()) {
                context.consumer().subscribe(List.of(options.topic()), this);
            } else {
                assignment.takeAll();
            }
            if (!options.from().equals(StartPoint.EARLIEST)) {
                // "Latest" must not mean something else after a crash.
                publisher.settle(true);
            }
            TopicBound bound = publisher.bound(Publisher.LATENESS);
            context.feeds().forEach(feed -> feed.table.startCompacting(bound));
            RuntimeException failure = null;
            while (failure == null
                    && !stopRequested.getAsBoolean()
                    && !(options.untilCaughtUp()
                            && assignment.hasRead(first)
                            && isAllPublished())) {
                failure = step();
            }
            finish(failure);
            return publisher.bound(Duration.ZERO);
        } finally {
            ended = true;
        }
    }

    /** A job may yet be set back by a lookup that fails, or by the group. */
    private boolean isAllPublished() {
        fetchers.stop();
        return filler.halt() == null && publisher.settle(true) && assignment.hasRead(first);
    }

    /**
     * Does what is due, and lets the fetchers read a little. Returns a failure of Kafka or of a
     * record, after which all that has been applied is still good. A failure of the directory is
     * thrown instead.
     */
    private @Nullable RuntimeException step() {
        RuntimeException failure = keepPartitions();
        if (failure != null) {
            return failure;
        }
        boolean throttled = context.feeds().stream().anyMatch(feed -> feed.table.isBehind());
        fetchers.read(assignment.readers(), throttled || context.outages().isBackingOff());
        LockSupport.parkNanos(STEP_NANOS);
        context.metrics().bufferedBytes = filler.memoryUsed();
        failure = fetchers.failure();
        if (failure instanceof OffsetOutOfRangeException loss) {
            return passLoss(loss);
        }
        return failure != null ? failure : flushIfDue();
    }

    /** Follows the topic's partitions, and keeps the daemon's place in the group. */
    private @Nullable RuntimeException keepPartitions() {
        try {
            context.consumer().poll(Duration.ZERO);
        } catch (OffsetOutOfRangeException late) {
            // An answer to a TruncationCheck that gave up waiting. It will ask again.
        } catch (KafkaException e) {
            if (e.getCause() instanceof SstkitException whileRebalancing) {
                throw whileRebalancing;
            }
            return e;
        }
        try {
            refreshState();
            assignment.startWaiting(publisher.checkpoints());
            context.outages().check();
        } catch (OffsetOutOfRangeException late) {
            // The same.
        } catch (SstkitException | KafkaException e) {
            return e;
        }
        return null;
    }

    private void refreshState() {
        try {
            update(Objects.requireNonNull(context.monitor().latest()));
        } catch (UnknownTopicOrPartitionException e) {
            context.group().abandon();
            throw context.losses().topicMissing(true);
        }
    }

    private void update(TopicState latest) {
        if (!latest.topicId().equals(first.topicId())) {
            context.group().abandon();
            throw context.losses().topicReplacedWhileRunning(first.topicId(), latest.topicId());
        }
        assignment.update(latest);
        if (options.group().isEmpty()) {
            assignment.takeAll();
        }
    }

    private @Nullable SstkitException flushIfDue() {
        if (!publisher.advance()) {
            publisher.drop();
        }
        boolean timeIsUp =
                Duration.ofNanos(System.nanoTime() - flushedAt).compareTo(options.flushInterval())
                        >= 0;
        if (filler.halt() == null && !publisher.isBusy() && (timeIsUp || isFull())) {
            flushedAt = System.nanoTime();
            if (publisher.hasNews()) {
                publisher.seal();
            } else {
                // A broker forgets offsets that are not committed again within a week.
                context.group().announce(assignment.published());
            }
        }
        SstkitException halt = filler.halt();
        if (halt != null && OutageTracker.isPassing(halt)) {
            publisher.settle(false);
            context.outages().lookupFailed(halt);
            return null;
        }
        return halt;
    }

    private boolean isFull() {
        return filler.isFull()
                || assignment.readers().stream().anyMatch(PartitionReader::needsFlush);
    }

    private @Nullable RuntimeException passLoss(OffsetOutOfRangeException loss) {
        Map<TopicPartition, Long> outOfRange = loss.offsetOutOfRangePartitions();
        TopicState now;
        Map<Integer, Long> starts;
        try {
            // A topic that has been recreated shows first as an offset out of range.
            now = context.log().describe();
            update(now);
            starts = context.log().offsetsAt(StartPoint.EARLIEST, now);
            outOfRange.forEach(
                    (id, offset) ->
                            context.losses()
                                    .outOfRange(
                                            id.partition(),
                                            offset,
                                            starts.getOrDefault(id.partition(), 0L),
                                            DataLossPolicy.intactEnd(
                                                    loss, id, now.endOf(id.partition()))));
        } catch (RetriableException outage) {
            return null;
        } catch (SstkitException | KafkaException e) {
            return e;
        }
        publisher.settle(false);
        for (TopicPartition id : outOfRange.keySet()) {
            PartitionReader reader = assignment.reader(id);
            reader.confineTo(
                    starts.getOrDefault(id.partition(), 0L),
                    DataLossPolicy.intactEnd(loss, id, now.endOf(id.partition())),
                    now.leaderEpochOf(id.partition()));
            reader.restart();
        }
        return null;
    }

    private void finish(@Nullable RuntimeException failure) {
        fetchers.stop();
        SstkitException halt = filler.halt();
        RuntimeException reason = failure != null || OutageTracker.isPassing(halt) ? failure : halt;
        boolean whole = publisher.settle(reason == null && !options.untilCaughtUp());
        if (!context.outages().isBrokerSilent()) {
            context.group().announceLast(assignment.published());
        }
        if (reason != null) {
            throw reason;
        }
        if (!whole) {
            throw new SstkitException(
                    "The last records were not published, because the group could not"
                            + " be told of them or a compaction had just purged newer"
                            + " deletions.\n"
                            + "Nothing is lost: whichever daemon next has their partitions reads"
                            + " them again.");
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        assignment.add(partitions);
        context.outages().forgetLookup();
        if (!partitions.isEmpty()) {
            options.note("Took over " + describe(partitions) + ".");
        }
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (!ended) {
            publisher.settle(false);
            context.group().announceLast(assignment.published());
            assignment.remove(partitions);
        }
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (!ended) {
            options.warn(
                    "the group has given "
                            + describe(partitions)
                            + " away. What was not yet published is left to the next"
                            + " owner.");
            publisher.drop();
            assignment.remove(partitions);
        }
    }

    private static String describe(Collection<TopicPartition> partitions) {
        return "partitions " + partitions.stream().map(TopicPartition::partition).sorted().toList();
    }
}
