package io.sstkit.compactor.recover;

import io.sstkit.compactor.step.RowText;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.expression.value.CurrentRow;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that would come back only if an {@linkplain Undeletion#isAmbiguous ambiguous}
 * tombstone is a deletion. It leaves them out, or stops at the first.
 *
 * <p>A merge of the ambiguous tombstones picks out the rows in question, which are few. Each is
 * then read from every SSTable, since another may hold the same tombstone and show what it is.
 */
final class AmbiguityCursor extends ForwardingCursor {
    private static final int READ_AHEAD = 1 << 12;

    private final Counterpart ambiguous;
    private final Undeletion rule;
    private final Table table;
    private boolean isInDoubt;

    /** One SSTable's version of the current row. */
    private record Stored(SSTable sstable, Row row) {}

    /** Takes over the table as it would have been, and the merge of the ambiguous tombstones. */
    AmbiguityCursor(RowCursor source, RowCursor ambiguous, Undeletion rule, Table table) {
        super(source);
        this.ambiguous = new Counterpart(ambiguous, table);
        this.rule = rule;
        this.table = table;
    }

    @Override
    public boolean nextPartition() {
        boolean found = source.nextPartition();
        isInDoubt = found && ambiguous.moveTo(source.partition().key());
        if (isInDoubt) {
            judge(source.partition().staticRow(), true);
        }
        return found;
    }

    @Override
    public boolean nextRow() {
        while (source.nextRow()) {
            Row item = source.row();
            if (!isInDoubt || item.isMarker()) {
                return true;
            }
            ambiguous.moveTo(item.clustering());
            judge(item, false);
            if (!item.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void judge(Row row, boolean isStatic) {
        if (!ambiguous.hasCells()) {
            return;
        }
        List<Stored> versions = null;
        int kept = 0;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell value = row.cell(i);
            // A value that has expired stays out of sight under either reading.
            if (value.isLive(rule.now()) && value.timestamp() <= ambiguous.deletedAt(value)) {
                versions = versions == null ? read(isStatic ? null : row.clustering()) : versions;
                if (isLeftOut(value, versions)) {
                    continue;
                }
            }
            row.keepCell(i, kept++);
        }
        row.truncateCells(kept);
    }

    /** Takes null for the static row. */
    private List<Stored> read(@Nullable Clustering place) {
        Scan scan =
                Scan.of(source.partition().key())
                        .withSlices(
                                place == null
                                        ? List.of()
                                        : List.of(
                                                new Slice(
                                                        place.withSide(Clustering.Side.BEFORE),
                                                        place.withSide(Clustering.Side.AFTER))));
        List<Stored> versions = new ArrayList<>();
        for (SSTable sstable : table.sstables()) {
            if (sstable.relevanceTo(scan) == SSTable.Relevance.MAY_HOLD) {
                try (RowCursor rows = sstable.cursor(scan, READ_AHEAD)) {
                    boolean found = rows.nextPartition();
                    if (found && place == null) {
                        versions.add(new Stored(sstable, rows.partition().staticRow().copy()));
                    }
                    while (found && rows.nextRow()) {
                        versions.add(new Stored(sstable, rows.row().copy()));
                    }
                }
            }
        }
        return versions;
    }

    private boolean isLeftOut(Cell value, List<Stored> versions) {
        record Tombstone(long timestamp, boolean ofColumn) {}
        Map<Tombstone, SSTable> doubted = new HashMap<>();
        List<Tombstone> sure = new ArrayList<>();
        long lastElement = Times.NO_TIMESTAMP;
        for (Stored version : versions) {
            for (int i = 0; i < version.row.cellCount(); i++) {
                Cell cell = version.row.cell(i);
                if (cell.column() == value.column() && cell.hasPath()) {
                    lastElement = Math.max(lastElement, cell.timestamp());
                }
                if (hides(cell, value)) {
                    Tombstone tombstone = new Tombstone(cell.timestamp(), cell.isColumnDeletion());
                    if (Undeletion.isAmbiguous(
                            version.row, i, rule.flushes().of(version.sstable.descriptor()))) {
                        doubted.put(tombstone, version.sstable);
                    } else {
                        sure.add(tombstone);
                    }
                }
            }
        }
        sure.forEach(doubted::remove);
        // Only a later element can have replaced those of an assignment.
        long last = lastElement;
        doubted.keySet().removeIf(it -> it.ofColumn && it.timestamp >= last);
        if (!doubted.isEmpty() && rule.onAmbiguous() == Recovery.OnAmbiguous.STOP) {
            Tombstone first = doubted.keySet().iterator().next();
            throw refusal(
                    value, first.timestamp, first.ofColumn, doubted.values().iterator().next());
        }
        return !doubted.isEmpty();
    }

    private static boolean hides(Cell cell, Cell value) {
        return cell.isTombstone()
                && cell.timestamp() >= value.timestamp()
                && (cell.isColumnDeletion()
                        ? cell.column() == value.column()
                        : Cell.compare(cell, value) == 0);
    }

    private InvalidRequestException refusal(
            Cell value, long timestamp, boolean ofColumn, SSTable sstable) {
        CurrentRow key = new CurrentRow(table.schema());
        key.enter(source.partition());
        if (!value.column().isStatic()) {
            key.enter(source.row());
        }
        return new InvalidRequestException(
                "The tombstone of "
                        + value.column()
                        + " where "
                        + RowText.key(table.schema(), key)
                        + ", written at "
                        + Times.ofMicros(timestamp)
                        + ", may be no deletion. "
                        + (ofColumn
                                ? "It may be part of an assignment whose elements have all been replaced."
                                : sstable
                                        + " may come from a compaction, which turns an expired value into such a tombstone.")
                        + " Undoing it would then revive a value that was overwritten. Nothing was written."
                        + "\nGive --on-ambiguous undo if all such tombstones in the window are deletions"
                        + (ofColumn ? "" : ", as they are if nothing was written with a TTL")
                        + ", or --on-ambiguous keep to recover only the rest.");
    }

    @Override
    public void close() {
        try (ambiguous) {
            super.close();
        }
    }
}
