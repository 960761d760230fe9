package io.sstkit.ingest.kafka.daemon;

import static io.sstkit.ingest.kafka.daemon.TopicMetrics.NONE_WAITING;

import io.sstkit.ingest.kafka.position.Claim;
import io.sstkit.ingest.kafka.position.Position;
import io.sstkit.ingest.kafka.position.WriteTimes;
import io.sstkit.ingest.kafka.record.Message;
import io.sstkit.ingest.kafka.record.PartitionFacts;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * How far this daemon has come in one of its partitions.
 *
 * <p>Each table has its own position. They differ after a crash between two tables' commits, or
 * when a table is new. Reading starts at the lowest, and a table that is ahead joins at its own.
 *
 * <p>The partition's fetcher holds this object's lock while it reads records. The topic's thread
 * uses the synchronized methods at any time, and changes it otherwise only while no fetcher runs.
 */
final class PartitionReader {
    /** How long after its own date a record is taken to reach the broker, at most. */
    private static final long ARRIVAL_MILLIS = 60_000;

    final TopicPartition id;
    final PartitionFacts facts = new PartitionFacts();

    private final boolean shared;
    private final Clock clock;

    /** Where the log ended, if no table had read any of it yet; else 0. */
    private final long endOfFirstReading;

    /** How far each table has published. */
    private final List<Position> tables;

    /** Each table's offset while any is ahead of the reading; else null. Never changed in place. */
    private long @Nullable [] resumeOffsets;

    /** The times of the first records of the flush that is filling, and of the sealed one. */
    private long fillingSince = NONE_WAITING;

    private long sealedSince = NONE_WAITING;
    private WriteTimes writeTimes;
    private long readTo;
    private long afterLastRecord;
    private boolean isBeforeFirstRecord;

    /** Where the log ended when a gap of its compaction was last met. */
    private long compactedUpTo;

    private int leaderEpoch;
    private long appliedTo;
    private long appliedWriteTime;
    private long completeAt;

    /** The state whose end we are making for. On reaching it, we are complete as of its time. */
    private TopicState goal;

    PartitionReader(
            TopicPartition id,
            List<Position> starts,
            TopicState state,
            boolean shared,
            Clock clock) {
        this.clock = clock;
        this.shared = shared;
        this.id = id;
        this.goal = state;
        this.tables = new ArrayList<>(starts);
        boolean isUnread = starts.stream().allMatch(at -> at.lastWriteTime() == Position.NONE);
        this.endOfFirstReading = isUnread ? state.endOf(id.partition()) : 0;
        this.writeTimes = new WriteTimes(published(), shared);
        restart();
    }

    /** Moves each table's position into the part of the log that is left. Then {@link #restart}. */
    void confineTo(long start, long end, int epoch) {
        long lowest = published().offset();
        tables.replaceAll(
                at -> {
                    long nearest = Math.max(start, Math.min(at.offset(), end));
                    return nearest == at.offset() && nearest > lowest
                            ? at
                            : at.movedTo(nearest).withEpoch(epoch);
                });
    }

    /** Forgets all that has been read and not published. */
    void restart() {
        Position position = published();
        resumeOffsets =
                tables.stream().allMatch(position::equals)
                        ? null
                        : tables.stream().mapToLong(Position::offset).toArray();
        fillingSince = Math.min(fillingSince, sealedSince);
        sealedSince = NONE_WAITING;
        writeTimes = new WriteTimes(position, shared);
        readTo = position.offset();
        afterLastRecord = readTo;
        tables.forEach(at -> compactedUpTo = Math.max(compactedUpTo, at.compactedUpTo()));
        tables.forEach(at -> facts.addAll(at.facts()));
        isBeforeFirstRecord = position.lastWriteTime() == Position.NONE;
        leaderEpoch = position.leaderEpoch();
        appliedTo = position.offset();
        appliedWriteTime = position.lastWriteTime();
        // Only the deletion of a record that has been read can be missed.
        completeAt =
                tables.stream()
                        .filter(
                                at ->
                                        at.completeAt() != Position.NONE
                                                && at.lastWriteTime() != Position.NONE)
                        .filter(
                                at ->
                                        at.offset() == readTo
                                                || at.offset() < goal.endOf(id.partition()))
                        .mapToLong(Position::completeAt)
                        .min()
                        .orElseGet(clock::millis);
    }

    /** Before a record gets its write time: a table that joins must not see its times go back. */
    void reach(long offset) {
        if (resumeOffsets != null) {
            boolean isAnyAhead = false;
            for (int place = 0; place < tables.size(); place++) {
                if (offset < resumeOffsets[place]) {
                    isAnyAhead = true;
                } else {
                    writeTimes.continueAfter(tables.get(place).lastWriteTime());
                }
            }
            resumeOffsets = isAnyAhead ? resumeOffsets : null;
        }
    }

    long @Nullable [] resumeOffsets() {
        return resumeOffsets;
    }

    /** Notes that a record of this time, in milliseconds, is not published. Negative means now. */
    void noteWaiting(long recordTime) {
        long now = clock.millis();
        fillingSince = Math.min(fillingSince, recordTime < 0 ? now : Math.min(now, recordTime));
    }

    /** The time of the first unpublished record. Until that is read, it is when it was heard of. */
    synchronized long oldestUnpublished(TopicState state) {
        if (lag(state) <= 0) {
            fillingSince = NONE_WAITING;
        } else if (readTo < state.endOf(id.partition())) {
            noteWaiting(state.takenAt());
        }
        return Math.min(fillingSince, sealedSince);
    }

    WriteTimes writeTimes() {
        return writeTimes;
    }

    /** The position of the table that lags most. */
    Position published() {
        Position lowest = tables.get(0);
        for (Position other : tables) {
            lowest = other.offset() < lowest.offset() ? other : lowest;
        }
        return lowest;
    }

    /** Where the table at this place stands once it has a flush that ends here. */
    Position after(int place, Position end) {
        Position stored = tables.get(place);
        return stored.offset() > end.offset()
                ? stored
                : new Position(
                        end.offset(),
                        end.leaderEpoch(),
                        Math.max(end.lastWriteTime(), stored.lastWriteTime()),
                        end.completeAt(),
                        end.claims(),
                        end.compactedUpTo(),
                        end.facts());
    }

    synchronized void publishedAt(int place, Position end) {
        tables.set(place, after(place, end));
        if (place == tables.size() - 1) {
            sealedSince = NONE_WAITING;
        }
    }

    synchronized long readTo() {
        return readTo;
    }

    /** Where a new consumer carries on. */
    synchronized OffsetAndMetadata nextToRead() {
        return GroupOffsets.encode(Position.startingAt(readTo).withEpoch(leaderEpoch));
    }

    /** Whether what has been read must be published before any more is. */
    synchronized boolean needsFlush() {
        return writeTimes.isCrowded() && readTo != published().offset();
    }

    /** Offsets have gaps: where the log was compacted, and for transactions' markers and aborts. */
    synchronized void readTo(long offset, Optional<Integer> epoch) {
        leaderEpoch = Math.max(leaderEpoch, epoch.orElse(Position.NO_EPOCH));
        readTo = Math.max(readTo, offset);
    }

    /**
     * Notes the next record's offset, and returns what came before it. Compaction removes a key's
     * records from the oldest on, so what it took before reading began has left nothing in a table.
     */
    Message.Gap gapBefore(long offset, long recordMillis) {
        boolean skips = offset > afterLastRecord;
        afterLastRecord = offset + 1;
        if (isBeforeFirstRecord) {
            isBeforeFirstRecord = false;
            facts.setFirstOffset(offset);
        }
        Message.Gap none =
                offset < compactedUpTo && !goal.isTooYoungToCompact(recordMillis, clock.millis())
                        ? Message.Gap.EARLIER
                        : Message.Gap.NONE;
        if (!skips) {
            return none;
        }
        if (goal.deleteRetention().isEmpty()) {
            return goal.compactionLag().isPresent() ? none : Message.Gap.UNEXPLAINED;
        }
        long unreadSince = completeAt - ARRIVAL_MILLIS;
        boolean isNews = offset >= endOfFirstReading && recordMillis >= unreadSince;
        // Where compaction cannot have been at work, the gap is a transaction's marker or abort.
        if (isNews && goal.isTooYoungToCompact(unreadSince, clock.millis())) {
            return none;
        }
        compactedUpTo = goal.endOf(id.partition());
        return isNews ? Message.Gap.MISSED : Message.Gap.HARMLESS;
    }

    boolean isOnlyPartition() {
        return goal.ends().size() == 1;
    }

    void applied(long offset, long writeTime) {
        appliedTo = offset + 1;
        appliedWriteTime = writeTime;
    }

    /** All that has been read has been applied, so any gap after the last record is passed too. */
    void appliedAll() {
        appliedTo = readTo;
    }

    /**
     * Whether all that the log had in the target state has been read, or all that is left of it: a
     * later leader may have cut it shorter. A cut behind our offset passes only if the log has
     * regrown to just that offset. The client then reports the loss, or else {@link
     * TruncationCheck} does in the next run.
     */
    synchronized boolean hasReached(TopicState target, TopicState latest) {
        int partition = id.partition();
        return readTo >= target.endOf(partition)
                || (readTo == latest.endOf(partition)
                        && latest.leaderEpochOf(partition) > target.leaderEpochOf(partition));
    }

    synchronized boolean hasReachedGoal() {
        return readTo >= goal.endOf(id.partition());
    }

    synchronized void update(TopicState latest) {
        if (hasReached(goal, latest)) {
            TopicState reached = readTo >= latest.endOf(id.partition()) ? latest : goal;
            completeAt = Math.max(completeAt, reached.takenAt());
            goal = latest;
        }
    }

    /** See {@link Position#completeAt}. */
    synchronized long completeAt() {
        return completeAt;
    }

    synchronized void presumeComplete() {
        completeAt = clock.millis();
    }

    /** How many offsets are known of and not yet published. */
    synchronized long lag(TopicState state) {
        return Math.max(readTo, state.endOf(id.partition())) - published().offset();
    }

    /** Ends a flush after the last applied record. */
    Seal seal() {
        List<Claim> claims = writeTimes.claimUpTo(appliedTo, appliedWriteTime);
        // Completeness was judged by what had been read.
        long complete = appliedTo == readTo ? completeAt : published().completeAt();
        sealedSince = fillingSince;
        fillingSince = NONE_WAITING;
        return new Seal(
                this,
                claims,
                new Position(
                        appliedTo,
                        leaderEpoch,
                        appliedWriteTime,
                        complete,
                        claims,
                        compactedUpTo,
                        facts.toText()));
    }

    /**
     * This partition's part in a flush: what the group is told before it is published, and after.
     */
    record Seal(PartitionReader reader, List<Claim> claims, Position end) {
        Position before() {
            return reader.published().withClaims(claims);
        }
    }
}
