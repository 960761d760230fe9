package io.sstkit.format.damage;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.StoredValues;
import java.util.function.BiConsumer;

/**
 * Checks the rules within a partition that decoding alone does not. Cassandra checks none of them
 * when it loads a file. For one thread at a time.
 */
public final class PartitionRules {
    /** The rule that a fault breaks. */
    public enum Rule {
        VALUE,
        CLUSTERING_ORDER,
        CELL_ORDER,
        MARKER_PAIRING,
        SHADOWED_DATA
    }

    private final TableSchema schema;
    private final ClusteringOrder order;
    private final BiConsumer<Rule, String> faults;
    private final Clustering last = new Clustering();
    private final ByteWriter lastStore = new ByteWriter();
    private final Deletion openRange = new Deletion();
    private long partitionDeletedAt;
    private boolean hasLast;

    /** Calls the listener for each fault, while the faulty item is still current. It may throw. */
    public PartitionRules(TableSchema schema, BiConsumer<Rule, String> faults) {
        this.schema = schema;
        this.order = new ClusteringOrder(schema);
        this.faults = faults;
    }

    public void start(Partition partition) {
        hasLast = false;
        openRange.clear();
        partitionDeletedAt = partition.deletion().timestamp();
        try {
            StoredValues.checkKey(schema, partition.key());
        } catch (MalformedValueException e) {
            faults.accept(Rule.VALUE, e.getMessage());
        }
        if (isValid(partition.staticRow())) {
            checkRow(partition.staticRow());
        }
    }

    public void add(Row item) {
        boolean isValid = isValid(item);
        if (isValid) {
            checkPlace(item.clustering());
        }
        if (item.isMarker()) {
            checkMarker(item);
        } else if (isValid) {
            checkRow(item);
        }
    }

    private void checkMarker(Row item) {
        if (item.rangeBefore().timestamp() != openRange.timestamp()) {
            faults.accept(
                    Rule.MARKER_PAIRING,
                    item.rangeBefore().exists()
                            ? "a marker ends a range deletion that is not the open one"
                            : "a marker starts a range deletion while another is open");
        }
        openRange.set(item.rangeAfter());
    }

    public void end() {
        if (openRange.exists()) {
            faults.accept(Rule.MARKER_PAIRING, "a range deletion never ends");
        }
    }

    private void checkPlace(Clustering place) {
        if (hasLast && order.compare(last, place) >= 0) {
            faults.accept(
                    Rule.CLUSTERING_ORDER, "a row or marker does not sort after the one before");
        }
        last.copyFrom(place, lastStore);
        hasLast = true;
    }

    private void checkRow(Row row) {
        long rowDeletedAt = Math.max(partitionDeletedAt, openRange.timestamp());
        if (!row.isDeletionShadowable()) {
            rowDeletedAt = Math.max(rowDeletedAt, row.deletion().timestamp());
        }
        Liveness liveness = row.liveness();
        if (liveness.exists()) {
            checkExpiry(liveness.ttl(), liveness.expiry());
            if (liveness.timestamp() <= rowDeletedAt) {
                shadowed("a row");
            }
        }
        long deletedAt = rowDeletedAt;
        Cell previous = null;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            if (previous != null && previous.column() != cell.column()) {
                previous = null;
                deletedAt = rowDeletedAt;
            }
            checkExpiry(cell.ttl(), cell.localTime());
            if (cell.isColumnDeletion()) {
                deletedAt = Math.max(rowDeletedAt, cell.timestamp());
            } else if (!cell.isTombstone() && cell.timestamp() <= deletedAt) {
                shadowed("a cell of column " + cell.column().cqlName());
            }
            if (previous != null && Cell.compare(previous, cell) >= 0) {
                faults.accept(
                        Rule.CELL_ORDER,
                        "the cells of column " + cell.column().cqlName() + " are out of order");
            }
            previous = cell;
        }
    }

    private void shadowed(String what) {
        faults.accept(
                Rule.SHADOWED_DATA,
                what + " lies beside its own deletion, and Cassandra may return it as live");
    }

    private void checkExpiry(int ttl, long expiry) {
        if (ttl < 0 || (expiry < ttl && ttl != Times.EXPIRED_TTL)) {
            faults.accept(Rule.VALUE, "a TTL of " + ttl + " cannot end at second " + expiry);
        }
    }

    /** The other rules compare values, and so pass over an item with a malformed one. */
    private boolean isValid(Row item) {
        try {
            StoredValues.checkItem(schema, item);
            return true;
        } catch (MalformedValueException e) {
            faults.accept(Rule.VALUE, e.getMessage());
            return false;
        }
    }
}
