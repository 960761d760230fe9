package io.sstkit.table.purge;

import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.PackedCells;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.schema.Column;
import io.sstkit.format.purge.Obstacle;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.purge.TombstoneKind;
import org.jspecify.annotations.Nullable;

/**
 * Drops the tombstones that have nothing left to hide.
 *
 * <p>Invariant: purging never brings data back. A tombstone goes only when its grace period is over
 * and it is older than all data for its key outside the job. Dropping a deletion at timestamp 10
 * while an outsider holds a write at 5 would revive that write.
 */
final class PurgingCursor extends ForwardingCursor {
    /** In place of a timestamp, to ask whether any outsider holds the key at all. */
    private static final long ANY_AGE = Long.MAX_VALUE;

    private final PurgePolicy policy;
    private final long now;
    private final long gcBefore;
    private final @Nullable Obstacle obstacleToAll;
    private final boolean strictLiveness;
    private final OverlapCheck outsiders;
    private final ExpiryTieCheck twins;
    private final PurgeTally tally;
    private final PurgeWitness witness;

    /** Whether the range deletion now open was purged, so that its end must go too. */
    private boolean openRangePurged;

    PurgingCursor(RowCursor source, Purge purge, PurgeTally tally, PurgeWitness witness) {
        super(source);
        this.policy = purge.policy();
        this.now = policy.now();
        this.gcBefore = policy.gcBefore();
        this.obstacleToAll = policy.obstacleFor(purge.lineage());
        this.strictLiveness = purge.strictLiveness();
        this.outsiders = new OverlapCheck(purge.outsiders(), purge.filterBudget());
        this.twins = new ExpiryTieCheck(purge.outsiders(), now);
        this.tally = tally;
        this.witness = witness;
    }

    @Override
    public boolean nextPartition() {
        if (!source.nextPartition()) {
            return false;
        }
        Partition partition = source.partition();
        outsiders.startPartition(partition.key());
        openRangePurged = false;
        purge(partition.deletion(), TombstoneKind.PARTITION);
        purgeRow(partition.staticRow());
        return true;
    }

    @Override
    public boolean nextRow() {
        while (source.nextRow()) {
            Row item = source.row();
            if (item.isMarker()) {
                purgeMarker(item);
            } else {
                purgeRow(item);
            }
            if (!item.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable StoredRun run() {
        StoredRun run = source.run();
        if (run != null) {
            run.endIfExpiredAt(now);
        }
        return run;
    }

    private void purgeMarker(Row marker) {
        if (openRangePurged) {
            marker.rangeBefore().clear();
        }
        openRangePurged = purge(marker.rangeAfter(), TombstoneKind.RANGE);
    }

    private void purgeRow(Row row) {
        if (purge(row.deletion(), TombstoneKind.ROW)) {
            row.setDeletionShadowable(false);
        }
        Liveness liveness = row.liveness();
        if (liveness.isExpiring()
                && !liveness.isLive(now)
                && judge(
                        TombstoneKind.EXPIRED_ROW, null, liveness.timestamp(), liveness.expiry())) {
            tally.noteExpiry(liveness.expiry());
            liveness.clear();
        }
        if (!row.isPacked() || now >= row.packedCells().times().expiry()) {
            purgeCells(row);
        } else if (row.packedCells().deletionCount() > 0) {
            purgeColumnDeletions(row);
        }
        if (strictLiveness && isBeyondRevival(row)) {
            row.clear();
        }
    }

    /** A packed row's deletions are all alike. So all go, or all stay and the row stays packed. */
    private void purgeColumnDeletions(Row row) {
        PackedCells cells = row.packedCells();
        Deletion deletion = cells.columnDeletion();
        boolean go = false;
        for (int i = 0; i < cells.deletionCount(); i++) {
            go =
                    judge(
                            TombstoneKind.COLLECTION,
                            cells.deletedColumn(i),
                            deletion.timestamp(),
                            deletion.localTime());
        }
        if (go) {
            int kept = 0;
            for (int i = 0; i < row.cellCount(); i++) {
                if (!row.cell(i).isColumnDeletion()) {
                    row.keepCell(i, kept++);
                }
            }
            row.truncateCells(kept);
        }
    }

    private void purgeCells(Row row) {
        int kept = 0;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            if (cell.isLive(now) || !purgeDead(row, cell)) {
                row.keepCell(i, kept++);
            }
        }
        row.truncateCells(kept);
    }

    /** A view's row without liveness does not exist, unless its liveness lies elsewhere. */
    private boolean isBeyondRevival(Row row) {
        return !row.liveness().exists()
                && !row.deletion().exists()
                && obstacleToAll == null
                && policy.topicBound() == TopicBound.ENDED
                && outsiders.blockerOf(ANY_AGE) == OverlapCheck.NONE;
    }

    private boolean purgeDead(Row row, Cell cell) {
        // A deleted counter hides newer versions too.
        long reach = cell.column().isCounter() ? ANY_AGE : cell.timestamp();
        // The grace of an expired cell runs from when it was written.
        long deadSince = cell.localTime() - cell.ttl();
        boolean goes = judge(TombstoneKind.of(cell), cell.column(), reach, deadSince);
        if (cell.isExpiring() && (goes || mayBecomeTombstone(row, cell))) {
            tally.noteExpiry(cell.localTime());
            // If it stays, it still hides older versions, but needs no value for that.
            cell.delete(cell.timestamp(), deadSince);
        }
        return goes;
    }

    private boolean mayBecomeTombstone(Row row, Cell expired) {
        return policy.knowsGrace()
                && policy.wholeTable()
                && expired.timestamp() <= policy.topicBound()
                && !twins.mayExist(source.partition().key(), row, expired);
    }

    private boolean purge(Deletion deletion, TombstoneKind kind) {
        boolean goes =
                deletion.exists() && judge(kind, null, deletion.timestamp(), deletion.localTime());
        if (goes) {
            deletion.clear();
        }
        return goes;
    }

    /** Whether a tombstone goes. Counts it either way. */
    private boolean judge(
            TombstoneKind kind, @Nullable Column column, long timestamp, long localTime) {
        Obstacle obstacle = obstacleTo(timestamp, localTime);
        if (obstacle == null) {
            tally.countPurged(kind, timestamp);

        } else {
            tally.countKept(obstacle);
        }
        witness.judged(kind, column, localTime, obstacle);
        return obstacle == null;
    }

    private @Nullable Obstacle obstacleTo(long timestamp, long localTime) {
        if (localTime >= gcBefore && policy.knowsGrace()) {
            tally.noteGraceEnd(policy.graceEnd(localTime));
            return Obstacle.IN_GRACE;
        }
        if (obstacleToAll != null) {
            return obstacleToAll;
        }
        int blocker = outsiders.blockerOf(timestamp);
        if (blocker == OverlapCheck.NONE) {
            return policy.obstacleAt(timestamp);
        }
        outsiders.blame(blocker);
        return Obstacle.BLOCKED;
    }

    @Override
    public void close() {
        outsiders.reportTo(tally);
        super.close();
    }
}
