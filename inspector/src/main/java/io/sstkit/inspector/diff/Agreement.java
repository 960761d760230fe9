package io.sstkit.inspector.diff;

import io.sstkit.core.cqltype.Counters;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether two copies say the same.
 *
 * <p>Invariant: nothing that a compaction may do up to {@code now} makes a copy disagree with what
 * it was. So an expired value equals a tombstone with its timestamp, and what is past grace equals
 * nothing at all. As in Cassandra's digests, the second in which a deletion was made is ignored.
 */
record Agreement(long now, long gcBefore) {

    /** The same, but for which nothing is past grace. */
    Agreement forgettingNothing() {
        return new Agreement(now, Long.MIN_VALUE);
    }

    boolean deletions(Deletion a, Deletion b) {
        return a.timestamp() == b.timestamp() || (isForgotten(a) && isForgotten(b));
    }

    /** An empty row stands for an absent one. */
    boolean rows(Row a, Row b) {
        if (!deletions(a.deletion(), b.deletion()) || !liveness(a.liveness(), b.liveness())) {
            return false;
        }
        int i = 0;
        int j = 0;
        while (i < a.cellCount() || j < b.cellCount()) {
            int order =
                    i == a.cellCount()
                            ? 1
                            : j == b.cellCount() ? -1 : Cell.compare(a.cell(i), b.cell(j));
            if (!cells(order <= 0 ? a.cell(i++) : null, order >= 0 ? b.cell(j++) : null)) {
                return false;
            }
        }
        return true;
    }

    boolean liveness(Liveness a, Liveness b) {
        return (a.timestamp() == b.timestamp() && a.ttl() == b.ttl() && a.expiry() == b.expiry())
                || (isForgotten(a) && isForgotten(b));
    }

    /** Takes two versions of one cell; null stands for an absent one. */
    boolean cells(@Nullable Cell a, @Nullable Cell b) {
        boolean same = a != null && b != null && a.timestamp() == b.timestamp() && sameState(a, b);
        return same || (isForgotten(a) && isForgotten(b));
    }

    private boolean sameState(Cell a, Cell b) {
        if (!a.isLive(now) || !b.isLive(now)) {
            return a.isLive(now) == b.isLive(now);
        }
        return a.ttl() == b.ttl() && a.localTime() == b.localTime() && sameValue(a, b);
    }

    private static boolean sameValue(Cell a, Cell b) {
        if (a.hasValueOf(b)) {
            return true;
        }
        // A legacy shard is local on one node and remote on the others, so only totals compare.
        return isLegacyCounter(a) && isLegacyCounter(b) && total(a) == total(b);
    }

    private static boolean isLegacyCounter(Cell cell) {
        return cell.column().isCounter()
                && cell.valueLength() > 0
                && Counters.hasLegacyShards(cell.bytes(), cell.valueOffset(), cell.valueLength());
    }

    private static long total(Cell counter) {
        return Counters.value(counter.bytes(), counter.valueOffset(), counter.valueLength());
    }

    private boolean isForgotten(Deletion deletion) {
        return !deletion.exists() || deletion.localTime() < gcBefore;
    }

    private boolean isForgotten(Liveness liveness) {
        return !liveness.exists() || liveness.expiry() < gcBefore;
    }

    private boolean isForgotten(@Nullable Cell cell) {
        return cell == null || (!cell.isLive(now) && cell.localTime() - cell.ttl() < gcBefore);
    }
}
