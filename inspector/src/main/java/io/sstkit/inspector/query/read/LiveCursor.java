package io.sstkit.inspector.query.read;

import io.sstkit.core.row.Cell;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;

/**
 * What a read sees at one moment: only rows that exist, each with only its live cells. It lends no
 * marker and no deletion. A partition may turn out to have neither rows nor static cells.
 *
 * <p>Invariant: its source is the merge of everything. An expired cell still hides older versions,
 * so judging the SSTables one by one would bring those back.
 */
public final class LiveCursor extends ForwardingCursor {
    private final long now;
    private final boolean strictLiveness;
    private final ReadCounts counts;
    private final ReadGuard guard;

    /**
     * The latest expiry among what was last taken out of a row; NO_TIMESTAMP if nothing expired.
     */
    private long lastExpiry;

    /** {@code now} is in seconds. */
    public LiveCursor(RowCursor merged, TableSchema schema, long now) {
        this(merged, schema, now, new ReadCounts(), new ReadGuard(Long.MAX_VALUE));
    }

    public LiveCursor(
            RowCursor merged, TableSchema schema, long now, ReadCounts counts, ReadGuard guard) {
        super(merged);
        this.now = now;
        this.strictLiveness = schema.hasStrictLiveness();
        this.counts = counts;
        this.guard = guard;
    }

    @Override
    public boolean nextPartition() {
        guard.check();
        return source.nextPartition() && keepLiveHead();
    }

    @Override
    public boolean nextPartition(RowSieve sieve) {
        guard.check();
        return source.nextPartition(sieve) && keepLiveHead();
    }

    private boolean keepLiveHead() {
        Partition partition = source.partition();
        if (partition.deletion().exists()) {
            partition.deletion().clear();
            countTombstones(1);
        }
        Row statics = partition.staticRow();
        if (!statics.isEmpty() && !keepLive(statics)) {
            statics.clear();
        }
        return true;
    }

    @Override
    public boolean nextRow() {
        while (source.nextRow()) {
            if (isLive(source.row())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean nextRow(RowSieve sieve) {
        while (source.nextRow(sieve)) {
            if (isLive(source.row())) {
                return true;
            }
        }
        return false;
    }

    /** Counts live rows that a sieve passed over. */
    public void countPassedOver(int rows) {
        guard.check();
        counts.addLiveRows(rows);
    }

    private boolean isLive(Row item) {
        guard.check();
        if (item.isMarker()) {
            countTombstones(1);
            return false;
        }
        boolean exists = keepLive(item);
        counts.addLiveRows(exists ? 1 : 0);
        return exists;
    }

    /** Takes all that is dead out of the row, and says whether the row exists. */
    private boolean keepLive(Row row) {
        lastExpiry = Times.NO_TIMESTAMP;
        int deadCells = removeDeadCells(row);
        Liveness liveness = row.liveness();
        if (liveness.exists() && !liveness.isLive(now)) {
            if (liveness.ttl() != Times.EXPIRED_TTL) {
                lastExpiry = Math.max(lastExpiry, liveness.expiry());
            }
            liveness.clear();
        }
        boolean exists = row.exists(now, strictLiveness);
        if (!exists && lastExpiry != Times.NO_TIMESTAMP) {
            counts.addExpiredRow(lastExpiry);
        }
        if (deadCells > 0 || !exists) {
            countTombstones(deadCells == 0 && row.deletion().exists() ? 1 : deadCells);
        }
        row.deletion().clear();
        return exists;
    }

    /** Like Cassandra, does not count the deletion that each overwritten collection has. */
    private int removeDeadCells(Row row) {
        int kept = 0;
        int dead = 0;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            if (cell.isLive(now)) {
                row.keepCell(i, kept++);
            } else if (!cell.isColumnDeletion()) {
                dead++;
                if (cell.isExpiring()) {
                    lastExpiry = Math.max(lastExpiry, cell.localTime());
                }
            }
        }
        row.truncateCells(kept);
        return dead;
    }

    private void countTombstones(int count) {
        counts.addTombstones(count);
        guard.check(counts);
    }
}
