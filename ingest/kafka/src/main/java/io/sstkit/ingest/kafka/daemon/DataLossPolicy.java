package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/**
 * The ways in which Kafka can cease to have what the directory still needs. None passes in silence.
 * A void method that reports a loss throws, unless the user has given {@code --accept-loss}.
 */
final class DataLossPolicy {
    /** The topic's state is asked for too seldom to check a shorter retention while reading. */
    static final Duration MIN_CHECKED_RETENTION = Duration.ofMinutes(1);

    private static final String START_AGAIN =
            "to apply the new topic from its start on top of what is here";

    private final DaemonOptions options;

    private final TopicMetrics metrics;
    private final Set<String> snapshots = ConcurrentHashMap.newKeySet();

    DataLossPolicy(DaemonOptions options, TopicMetrics metrics) {
        this.options = options;

        this.metrics = metrics;
    }

    SstkitException topicMissing(boolean wasRead) {
        return wasRead
                ? new SstkitException(
                        "topic "
                                + options.topic()
                                + " has been deleted.\n"
                                + "Check --bootstrap-server. If the topic is created again, consume"
                                + " it into a new directory.")
                : new InvalidRequestException(
                        "topic "
                                + options.topic()
                                + " does not exist.\n"
                                + "Check --topic and --bootstrap-server, or create the topic.");
    }

    void topicReplaced(String oldId, String newId) {
        report(replaced(oldId, newId), START_AGAIN);
    }

    SstkitException topicReplacedWhileRunning(String oldId, String newId) {
        return failure(replaced(oldId, newId), START_AGAIN);
    }

    private String replaced(String oldId, String newId) {
        return ("topic %s was deleted and recreated, or this is another cluster: its id was %s"
                        + " and is now %s, so the stored offsets mean nothing.")
                .formatted(options.topic(), oldId, newId);
    }

    /**
     * Up to where a partition still has the records that were read. A log that lost its tail to an
     * unclean election may since have grown past our offset, with records that we have not seen.
     */
    static long intactEnd(OffsetOutOfRangeException failure, TopicPartition id, long otherwise) {
        OffsetAndMetadata fork =
                failure instanceof LogTruncationException truncation
                        ? truncation.divergentOffsets().get(id)
                        : null;
        return fork == null ? otherwise : fork.offset();
    }

    void outOfRange(int partition, long offset, long start, long end) {
        if (offset >= start) {
            cutBack(partition, offset, end);
            return;
        }
        report(
                where(partition)
                        + "offsets "
                        + offset
                        + " to "
                        + (start - 1)
                        + " were deleted, as by retention, before they had been read.",
                "to carry on with what is left");
    }

    void cutBack(int partition, long offset, long intactEnd) {
        report(
                where(partition)
                        + "the log has been cut back to offset "
                        + intactEnd
                        + ", as by an unclean leader election, but it had been read up to "
                        + offset
                        + ". What was read beyond the cut is no longer in the topic, and new"
                        + " records take its offsets.",
                "to keep what has been applied and carry on from the cut");
    }

    void restored(int partition, int epochRead, int epochNow) {
        String loss =
                where(partition)
                        + "it was read at leader epoch "
                        + epochRead
                        + " but is now at "
                        + epochNow
                        + ", as after a restore from a backup, so the stored offset means nothing.";
        if (options.group().isPresent()) {
            // Once the client has seen an epoch in a group's offsets, it ignores leaders before it.
            throw new SstkitException(loss + "\nConsume into a new directory with a new --group.");
        }
        report(loss, "to apply the partition from its start on top of what is here");
    }

    void unreadTooLong(int partition, Duration unread, Duration deleteRetention) {
        report(
                where(partition)
                        + "this compacted topic was last read to its end "
                        + Human.duration(unread)
                        + " ago, but its delete.retention.ms keeps deletions for only "
                        + Human.duration(deleteRetention)
                        + ". Some may be gone, and their rows would live on.",
                "to carry on regardless");
    }

    /**
     * Without the topic's settings, nothing says that no deletion was cleaned away in so long a
     * time. Returns only if the user has said so, or accepts the loss.
     */
    void checkUnknownRetention(String finding, Duration unread) {
        if (unread.compareTo(options.deleteRetention().orElse(MIN_CHECKED_RETENTION)) <= 0) {
            return;
        }
        String loss =
                finding
                        + ". If the topic is compacted, deletions may be gone, and their"
                        + " rows would live on.";
        if (options.deleteRetention().isEmpty() && !options.acceptLoss()) {
            throw new SstkitException(
                    loss
                            + "\nGrant this user DescribeConfigs on the topic, or give"
                            + " its delete.retention.ms as --delete-retention, such as"
                            + " 3650d if it is not compacted.");
        }
        report(loss, "to carry on regardless");
    }

    void snapshotTakenAgain(int partition, long offset) {
        // Each table asks, and asks again if the record is decoded again.
        if (!snapshots.add(where(partition) + offset) && options.acceptLoss()) {
            return;
        }
        String loss =
                where(partition)
                        + "offset "
                        + offset
                        + " is part of a new snapshot of the source. A snapshot deletes nothing, so"
                        + " rows that were deleted or moved while the connector was not following"
                        + " the source would live on.";
        String wayOn =
                "Have a new connector fill a new topic, and consume that into a new directory."
                        + " Truncate any table that the old directory was sent to. If the connector"
                        + " missed no change, run once with --accept-loss instead.";
        acceptOrThrow(loss, new SstkitException(loss + "\n" + wayOn));
    }

    void startIsGone(int partition, long firstOffset) {
        String loss =
                where(partition)
                        + "no record is as old as --from "
                        + options.from().time()
                        + ", and those before offset "
                        + firstOffset
                        + " have been deleted. Some of them may have been later than that.";
        reportAtStart(loss);
    }

    void startIsCleaned(Duration deleteRetention) {
        reportAtStart(
                "topic "
                        + options.topic()
                        + " is compacted and keeps deletions for "
                        + Human.duration(deleteRetention)
                        + ", but --from "
                        + options.from().time()
                        + " is longer ago. Rows that the directory holds may have been"
                        + " deleted since, and would live on.");
    }

    private void reportAtStart(String loss) {
        acceptOrThrow(
                loss,
                new SstkitException(
                        loss
                                + "\nStart from newer data with a later --from, or run"
                                + " once with --accept-loss to carry on with what is"
                                + " left."));
    }

    String where(int partition) {
        return "topic " + options.topic() + ", partition " + partition + ": ";
    }

    private void report(String loss, String wayOn) {
        acceptOrThrow(loss, failure(loss, wayOn));
    }

    private void acceptOrThrow(String loss, SstkitException refusal) {
        if (!options.acceptLoss()) {
            throw refusal;
        }
        metrics.losses.incrementAndGet();
        options.warn(loss + " Carrying on, as --accept-loss allows.");
    }

    private SstkitException failure(String loss, String wayOn) {
        return new SstkitException(
                loss
                        + "\nConsume into a new directory"
                        + (options.group().isPresent() ? " with a new --group" : "")
                        + ", or run once with --accept-loss "
                        + wayOn
                        + ".");
    }
}
