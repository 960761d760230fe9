package io.sstkit.inspector.query.read;

import io.sstkit.core.display.Human;
import io.sstkit.core.row.Times;
import java.time.Instant;
import java.util.Optional;

/** What live cursors have met. For one thread at a time. */
public final class ReadCounts {
    /** Cassandra's default tombstone_warn_threshold. */
    public static final long NODE_WARN_THRESHOLD = 1000;

    /** Cassandra's default tombstone_failure_threshold. */
    private static final long NODE_FAILURE_THRESHOLD = 100_000;

    private long liveRows;
    private long tombstones;

    /** Rows that would exist but for their TTLs. */
    private long expiredRows;

    /** The second in which the first of those went. */
    private long earliestExpiry = Times.NEVER;

    /** Rows that exist, whether or not a filter then kept them. */
    public long liveRows() {
        return liveRows;
    }

    /** Deleted or expired cells, deleted rows and partitions, and the bounds of deleted ranges. */
    public long tombstones() {
        return tombstones;
    }

    /** Empty unless more tombstones than the threshold were crossed. */
    public Optional<String> tombstoneWarning(long threshold) {
        if (tombstones <= threshold) {
            return Optional.empty();
        }
        String crossed =
                Human.count(tombstones, "tombstone") + " for " + Human.count(liveRows, "live row");
        String onNode =
                tombstones > NODE_FAILURE_THRESHOLD
                        ? " A node would abort a read that crosses more than "
                                + Human.count(NODE_FAILURE_THRESHOLD)
                                + "."
                        : "";
        return Optional.of(
                "This query crossed "
                        + crossed
                        + "."
                        + onNode
                        + "\n'sstkit tombstones' shows where they are.");
    }

    /** Empty unless rows were hidden by their TTLs. */
    public Optional<String> expiryNote() {
        if (expiredRows == 0) {
            return Optional.empty();
        }
        return Optional.of(
                Human.count(expiredRows, "row")
                        + " that the query crossed expired after the files were written, and "
                        + (expiredRows == 1 ? "is" : "are")
                        + " hidden.\nTo see the table before the first expired, give --as-of "
                        + Instant.ofEpochSecond(earliestExpiry - 1)
                        + " and no --now. As --now, that time turns back only TTLs: later writes and deletions still show.");
    }

    @Override
    public String toString() {
        return String.join(
                ", ",
                Human.count(liveRows, "live row"),
                Human.count(tombstones, "tombstone"),
                Human.count(expiredRows, "expired row"));
    }

    public void add(ReadCounts other) {
        liveRows += other.liveRows;
        tombstones += other.tombstones;
        expiredRows += other.expiredRows;
        earliestExpiry = Math.min(earliestExpiry, other.earliestExpiry);
    }

    public void set(ReadCounts other) {
        liveRows = other.liveRows;
        tombstones = other.tombstones;
        expiredRows = other.expiredRows;
        earliestExpiry = other.earliestExpiry;
    }

    void addLiveRows(int count) {
        liveRows += count;
    }

    void addTombstones(int count) {
        tombstones += count;
    }

    void addExpiredRow(long expiry) {
        expiredRows++;
        earliestExpiry = Math.min(earliestExpiry, expiry);
    }
}
