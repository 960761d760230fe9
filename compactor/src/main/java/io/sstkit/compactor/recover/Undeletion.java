package io.sstkit.compactor.recover;

import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.step.Effect;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.history.VersionFilter;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.statistics.Stats;
import io.sstkit.table.HistoryGaps;
import io.sstkit.table.TableSource;
import java.util.List;
import java.util.Optional;

/**
 * Undoes the deletions of a window. The first merge leaves them out, and so is the table as it
 * would have been. The second merge holds nothing else. A value of the first that a deletion of the
 * second hides is lent, dated just above the latest such deletion.
 *
 * <p>Invariant: raising a value's date lifts it over nothing but undone deletions. Say it was
 * written at 5 and deleted at 10. A write at 7 would have won the first merge in its place, and a
 * deletion at 7 that is not undone would have removed it there. So would anything at 11.
 *
 * @param narrowing acts on the table as it would have been
 * @param now the present second
 */
record Undeletion(
        Window window,
        Transforms.Step narrowing,
        long now,
        Flushes flushes,
        Recovery.OnAmbiguous onAmbiguous)
        implements Transforms.SecondMerge {
    private static final int MICROS_PER_MILLI = 1000;

    Transforms transforms() {
        return new Transforms(
                List.of((rows, context) -> new Split(rows, false)), List.of(), this, null);
    }

    @Override
    public Optional<String> check(TableSource source, TableSchema schema) {
        Recovery.requireRecoverable(schema);
        return new HistoryGaps(source, window.justBefore()).ofVersions();
    }

    /** False if the SSTable has no deletion in the window. */
    private boolean needs(SSTable input) {
        Stats sstable = input.stats();
        // Assigning null to a collection leaves a deletion one below the statement's time.
        long newest = Math.max(sstable.maxTimestamp(), sstable.maxTimestamp() + 1);
        return sstable.minLocalTime() != Times.NEVER
                && window.overlaps(sstable.minTimestamp(), newest);
    }

    @Override
    public RowCursor join(RowCursor first, Transforms.Merges merges, StepContext context) {
        Table table = context.table();
        // A row is judged without the values that stay away. One that is not wanted stops nothing.
        RowCursor wanted =
                switch (onAmbiguous) {
                    case UNDO -> narrowing.apply(first, context);
                    case KEEP -> narrowing.apply(checked(first, merges, table), context);
                    case STOP -> checked(narrowing.apply(first, context), merges, table);
                };
        return new JoinCursor(
                wanted,
                new Counterpart(
                        merges.open(this::needs, (sstable, rows) -> new Split(rows, true)), table),
                (row, deletions) -> {
                    redate(row, deletions);
                    context.effects().add(Effect.VALUES_RECOVERED, row.cellCount());
                });
    }

    /** Lends either the deletions to undo, or everything else. */
    private final class Split extends VersionFilter {
        private final boolean undone;

        Split(RowCursor source, boolean undone) {
            super(source);
            this.undone = undone;
        }

        @Override
        protected boolean keepsWrite(long timestamp, long expiry) {
            return !undone;
        }

        @Override
        protected boolean keepsDeletion(long timestamp) {
            return window.contains(timestamp) == undone;
        }

        @Override
        protected boolean keepsColumnDeletion(Row row, int index) {
            return makesRoomForElements(row, index)
                    ? !undone
                    : super.keepsColumnDeletion(row, index);
        }
    }

    private RowCursor checked(RowCursor rows, Transforms.Merges merges, Table table) {
        boolean hasCollections =
                table.schema().selectAllColumns().stream().anyMatch(Column::isComplex);
        RowCursor ambiguous =
                merges.open(
                        sstable ->
                                needs(sstable)
                                        && (hasCollections
                                                || !flushes.of(sstable.descriptor())
                                                        .equals(Flushes.Span.ALL)),
                        (sstable, stored) ->
                                new Ambiguous(stored, flushes.of(sstable.descriptor())));
        return new AmbiguityCursor(rows, ambiguous, this, table);
    }

    /**
     * Lends the ambiguous tombstones of one SSTable. Those outside the window do no harm: they are
     * in the first merge, and have left no value under them there.
     */
    private static final class Ambiguous extends VersionFilter {
        private final Flushes.Span flushed;

        Ambiguous(RowCursor source, Flushes.Span flushed) {
            super(source);
            this.flushed = flushed;
        }

        @Override
        protected boolean keepsWrite(long timestamp, long expiry) {
            return false;
        }

        @Override
        protected boolean keepsDeletion(long timestamp) {
            return false;
        }

        @Override
        protected boolean keepsColumnDeletion(Row row, int index) {
            return isAmbiguous(row, index, flushed);
        }

        @Override
        protected boolean keepsCellDeletion(Row row, Cell tombstone) {
            return !flushed.contains(tombstone);
        }
    }

    /**
     * Whether a tombstone may be what is left of a write, so that undoing it would revive what that
     * write replaced. A cell's may be an expired value. A collection's may belong to an assignment
     * whose elements have all been written or deleted again.
     *
     * <p>An assignment dates its tombstone one microsecond early. So where the clock ticks in
     * milliseconds, a tombstone on a whole millisecond is that of a DELETE.
     */
    static boolean isAmbiguous(Row row, int index, Flushes.Span flushed) {
        Cell tombstone = row.cell(index);
        if (!tombstone.isColumnDeletion()) {
            return !flushed.contains(tombstone);
        }
        int end = row.endOfColumn(index);
        boolean isInMillis = true;
        for (int i = index; i < end; i++) {
            isInMillis &= row.cell(i).timestamp() % MICROS_PER_MILLI == 0;
        }
        // "nodetool garbagecollect" also removes the elements that other SSTables have replaced.
        boolean mayHaveLostElements = end > index + 1 || !flushed.contains(tombstone);
        return mayHaveLostElements && !isInMillis && !makesRoomForElements(row, index);
    }

    /**
     * Whether a column deletion is part of an assignment of new elements, and so stays. An element
     * counts even as a tombstone, which is what compaction leaves of it once it has expired.
     */
    private static boolean makesRoomForElements(Row row, int index) {
        long assigned = row.cell(index).timestamp() + 1;
        int end = row.endOfColumn(index);
        for (int i = index + 1; i < end; i++) {
            if (row.cell(i).timestamp() == assigned) {
                return true;
            }
        }
        return false;
    }

    private static void redate(Row row, Counterpart deletions) {
        long rowDeleted = deletions.rowDeletedAt();
        if (rowDeleted == Times.NO_TIMESTAMP && !deletions.hasCells()) {
            row.clear();
            return;
        }
        int kept = 0;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            long deleted = cell.isTombstone() ? Times.NO_TIMESTAMP : deletions.deletedAt(cell);
            if (cell.timestamp() <= deleted) {
                cell.setTimestamp(deleted + 1);
                row.keepCell(i, kept++);
            }
        }
        row.truncateCells(kept);
        Liveness liveness = row.liveness();
        if (liveness.exists() && liveness.timestamp() <= rowDeleted) {
            liveness.set(rowDeleted + 1, liveness.ttl(), liveness.expiry());
        } else {
            liveness.clear();
        }
    }
}
