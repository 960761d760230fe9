package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.directory.Provenance;
import io.sstkit.ingest.kafka.position.Checkpoint;
import io.sstkit.ingest.kafka.position.Position;
import io.sstkit.table.directory.Commit;
import io.sstkit.table.purge.TopicBound;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Seals flushes and publishes them with their offsets.
 *
 * <p>Invariant: in a group, nothing is published that the group has not been told of. The order is
 * claim, publish, commit. A daemon that has lost its partitions fails to claim, and publishes
 * nothing. One that dies or is fenced after claiming may have published, but whoever reads those
 * records again finds the claim and writes the same cells.
 *
 * <p>The tables are committed one after the other, each with its own offsets.
 */
final class Publisher implements AutoCloseable {
    /** An idle compacted topic has its completeness stored this many times per retention. */
    private static final int RENEWALS_PER_RETENTION = 10;

    /**
     * While the daemon runs, its compaction leaves room for records that arrive this late. That is
     * a producer's default delivery.timeout.ms, and a minute for a slow clock.
     */
    static final Duration LATENESS = Duration.ofMinutes(3);

    /** The topic's bound is stored again, even with no records, once it has moved this far. */
    private static final long BOUND_STEP_MICROS = 60_000_000;

    private record Sealed(Flush flush, List<PartitionReader.Seal> seals) {
        Map<Integer, Position> positions(Function<PartitionReader.Seal, Position> which) {
            return seals.stream()
                    .collect(Collectors.toMap(seal -> seal.reader().id.partition(), which));
        }
    }

    private final Fetchers fetchers;
    private final FlushFiller filler;
    private final AssignedPartitions assignment;
    private final GroupOffsets group;
    private final DaemonOptions options;
    private final List<TableFeed> feeds;
    private final List<Checkpoint> checkpoints;
    private final Companions companions;
    private long bound = TopicBound.UNKNOWN;
    private @Nullable Sealed sealed;

    Publisher(DaemonContext context, Fetchers fetchers, List<Checkpoint> checkpoints) {
        this.fetchers = fetchers;
        this.filler = fetchers.filler;
        this.assignment = fetchers.assignment;
        this.checkpoints = new ArrayList<>(checkpoints);
        this.group = context.group();
        this.options = context.options();
        this.feeds = context.feeds();
        this.companions = new Companions(options, feeds);
    }

    List<Checkpoint> checkpoints() {
        return checkpoints;
    }

    /** Whether a sealed flush has yet to be published. There is at most one. */
    boolean isBusy() {
        return sealed != null;
    }

    /** Whether a restart would be worse off without a flush. */
    boolean hasNews() {
        long renewal =
                assignment.state().deleteRetention().map(Duration::toMillis).orElse(Long.MAX_VALUE)
                        / RENEWALS_PER_RETENTION;
        for (PartitionReader reader : assignment.readers()) {
            Position published = reader.published();
            if (reader.readTo() != published.offset()
                    || reader.completeAt() - published.completeAt() > renewal) {
                return true;
            }
        }
        return readThrough(LATENESS) > bound + BOUND_STEP_MICROS;
    }

    /** How far the published records go, if others may arrive so late. */
    TopicBound bound(Duration lateness) {
        return TopicBound.of(options.topic(), readThrough(lateness));
    }

    /** That of the table that lags most, which is safe for all. */
    private long readThrough(Duration lateness) {
        return checkpoints.stream()
                .mapToLong(checkpoint -> assignment.readThrough(checkpoint, lateness))
                .min()
                .orElseThrow();
    }

    /** Ends the flush that is filling, and starts to write it. Unless it halts, reading goes on. */
    void seal() {
        fetchers.whileDrained(this::sealDrained);
    }

    private void sealDrained() {
        if (filler.halt() == null) {
            for (PartitionReader reader : assignment.readers()) {
                reader.appliedAll();
                // A job ends with this flush, which must store that it has reached the log's end.
                reader.update(assignment.state());
            }
        }
        sealed =
                new Sealed(
                        filler.takeFlush(),
                        assignment.readers().stream().map(PartitionReader::seal).toList());
        sealed.flush().startWriting(fetchers::wakeOwner);
    }

    /** Publishes the sealed flush if it has been written. False if it must be dropped. */
    boolean advance() {
        return sealed == null
                || !sealed.flush().isWritten()
                || publish() != GroupOffsets.Outcome.FENCED;
    }

    /**
     * Publishes all that can be applied, and forgets all else.
     *
     * @param always whether to store the schema and positions even if nothing has been applied
     * @return false if records had to be dropped, as when the group did not take their claim
     */
    boolean settle(boolean always) {
        fetchers.stop();
        boolean whole = publish() == GroupOffsets.Outcome.COMMITTED;
        if (whole && (always || filler.hasApplied())) {
            seal();
            whole = publish() == GroupOffsets.Outcome.COMMITTED;
        }
        whole |= !filler.hasApplied() && sealed != null && sealed.flush().records() == 0;
        drop();
        return whole;
    }

    /** Forgets all that has not been published. */
    void drop() {
        fetchers.stop();
        if (sealed != null) {
            drop(sealed.flush());
            sealed = null;
        }
        drop(filler.takeFlush());
        filler.restart();
        assignment.readers().forEach(PartitionReader::restart);
    }

    private void drop(Flush flush) {
        filler.refund(flush.rejects());
        flush.close();
    }

    private GroupOffsets.Outcome publish() {
        Sealed ready = sealed;
        if (ready == null) {
            return GroupOffsets.Outcome.COMMITTED;
        }
        Flush flush = ready.flush();
        flush.awaitWritten();
        if (options.group().isPresent() && flush.records() > 0) {
            GroupOffsets.Outcome claim =
                    group.commit(ready.positions(PartitionReader.Seal::before));
            if (claim != GroupOffsets.Outcome.COMMITTED) {
                return claim;
            }
        }
        sealed = null;
        try (flush) {
            for (int place = 0; place < feeds.size(); place++) {
                commit(ready, place);
            }
            bound = readThrough(LATENESS);
            group.announce(assignment.published());
            assignment.reportLag();
        } catch (SstkitException refusal) {
            if (!(refusal.getCause() instanceof MalformedValueException)) {
                throw refusal;
            }
            // A compaction has purged a deletion that is newer than one of these records.
            // Reading them again finds that one, as a bad record.
            filler.refund(flush.rejects());
            return GroupOffsets.Outcome.FENCED;
        }
        return GroupOffsets.Outcome.COMMITTED;
    }

    private void commit(Sealed ready, int place) {
        Checkpoint next =
                checkpoints
                        .get(place)
                        .with(ready.positions(seal -> seal.reader().after(place, seal.end())));
        TableFlush flush = ready.flush().tables.get(place);
        Commit commit =
                flush.publish(
                        change -> {
                            change.state(Checkpoint.entryName(options.topic()), next.toEntry());
                            change.from(
                                    options.group().isPresent()
                                            ? Provenance.SHARE
                                            : Provenance.WHOLE);
                            TopicBound.of(options.topic(), assignment.readThrough(next, LATENESS))
                                    .recordIn(change);
                            companions.recordIn(change);
                        });
        checkpoints.set(place, next);
        ready.seals().forEach(seal -> seal.reader().publishedAt(place, seal.end()));
        report(feeds.get(place), flush, commit);
    }

    private void report(TableFeed feed, TableFlush flush, Commit commit) {
        if (flush.records() == 0) {
            return;
        }
        feed.count(flush, commit, options.clock().millis());
        if (!options.untilCaughtUp()) {
            options.note(
                    "Published "
                            + Human.count(flush.records() - flush.rejects(), "record")
                            + " in "
                            + Human.count(commit.added().size(), "SSTable")
                            + " of "
                            + Human.bytes(commit.bytesAdded())
                            + " to "
                            + feed.table.name()
                            + ".");
        }
        if (flush.rejects() > 0) {
            options.warn(
                    Human.count(flush.rejects(), "record")
                            + " rejected: see "
                            + commit.attachments().get(RejectsFile.NAME));
        }
        feed.table.wake();
    }

    @Override
    public void close() {
        if (sealed != null) {
            sealed.flush().close();
        }
    }
}
