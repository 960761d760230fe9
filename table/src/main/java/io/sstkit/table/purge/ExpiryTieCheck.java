package io.sstkit.table.purge;

import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.sstable.SSTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells whether an expired cell may have a <em>twin</em> outside the job: a version with the same
 * timestamp that has yet to expire. For one thread.
 *
 * <p>The twin beats the expired cell, by its later expiry, but would lose to the tombstone that the
 * cell becomes. Cassandra makes that tombstone regardless, and so loses the twin's value.
 */
final class ExpiryTieCheck {
    /** Each is a point read. Past this many, every cell that would need one is taken for a twin. */
    private static final int MAX_LOOKUPS = 2000;

    private final List<SSTable> withLiveTtls = new ArrayList<>();
    private final long now;
    private int lookups;

    ExpiryTieCheck(List<SSTable> outsiders, long now) {
        // A twin that is live today counts, even if the job is run as of a later time.
        this.now = Math.min(now, Instant.now().getEpochSecond());
        for (SSTable outsider : outsiders) {
            if (outsider.stats().maxTtl() != Times.NO_TTL
                    && outsider.stats().maxLocalTime() > this.now) {
                withLiveTtls.add(outsider);
            }
        }
    }

    boolean mayExist(PartitionKey key, Row row, Cell expired) {
        for (int i = 0; i < withLiveTtls.size(); i++) {
            SSTable outsider = withLiveTtls.get(i);
            if (outsider.stats().minTimestamp() <= expired.timestamp()
                    && expired.timestamp() <= outsider.stats().maxTimestamp()
                    && outsider.tokens().contains(key.token())
                    && (lookups == MAX_LOOKUPS || lookUp(outsider, key, row, expired))) {
                return true;
            }
        }
        return false;
    }

    private boolean lookUp(SSTable outsider, PartitionKey key, Row row, Cell expired) {
        lookups++;
        boolean isStatic = expired.column().isStatic();
        Clustering at = row.clustering();
        Slice onlyRow =
                new Slice(at.withSide(Clustering.Side.BEFORE), at.withSide(Clustering.Side.AFTER));
        Scan scan = Scan.of(key).withSlices(isStatic ? List.of() : List.of(onlyRow));
        try (RowCursor rows = outsider.cursor(scan, 0)) {
            if (!rows.nextPartition()) {
                return false;
            }
            boolean found = isStatic && holdsTwin(rows.partition().staticRow(), expired);
            while (!found && rows.nextRow()) {
                found = holdsTwin(rows.row(), expired);
            }
            return found;
        }
    }

    private boolean holdsTwin(Row row, Cell expired) {
        Cell cell = row.versionOf(expired);
        return cell != null
                && cell.timestamp() == expired.timestamp()
                && cell.isExpiring()
                && cell.isLive(now);
    }
}
