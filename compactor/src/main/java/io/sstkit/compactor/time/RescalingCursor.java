package io.sstkit.compactor.time;

import io.sstkit.compactor.step.Effect;
import io.sstkit.compactor.step.Effects;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.merge.ActiveDeletion;
import io.sstkit.core.merge.RowMerger;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.PackedCells;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Times;
import org.jspecify.annotations.Nullable;

/**
 * Gives one SSTable's items their provisional times, as {@link WriteTimeFix} explains. A deletion
 * that was dated in seconds may now cover rows beside it, so those are dropped, which keeps the
 * cursor in merged form.
 */
final class RescalingCursor extends ForwardingCursor {
    private final WriteTimeFix fix;
    private final boolean takesFuture;
    private final Effects effects;
    private final ActiveDeletion active = new ActiveDeletion(false);
    private final RowMerger merger = new RowMerger(TieBreak.CASSANDRA);
    private final Row uncovered = new Row();
    private Row current = uncovered;

    /** What was wrong with the partition's first time, and whether another has differed in that. */
    private @Nullable Effect firstFault;

    private boolean hasTime;
    private boolean mixesUnits;

    RescalingCursor(RowCursor source, WriteTimeFix fix, boolean takesFuture, Effects effects) {
        super(source);
        this.fix = fix;
        this.takesFuture = takesFuture;
        this.effects = effects;
    }

    @Override
    public boolean nextPartition() {
        if (!source.nextPartition()) {
            return false;
        }
        hasTime = false;
        mixesUnits = false;
        rescale(source.partition().deletion());
        active.startPartition(source.partition().deletion());
        Row statics = source.partition().staticRow();
        if (rescale(statics) != statics) {
            statics.set(uncovered);
        }
        return true;
    }

    @Override
    public boolean nextRow() {
        do {
            if (!source.nextRow()) {
                return false;
            }
            Row item = source.row();
            if (item.isMarker()) {
                rescale(item.rangeAfter());
                active.pass(item.clustering(), item.rangeAfter(), uncovered);
            }
            current = item.isMarker() ? uncovered : rescale(item);
        } while (current.isEmpty());
        return true;
    }

    @Override
    public Row row() {
        return current;
    }

    private Row rescale(Row row) {
        Liveness liveness = row.liveness();
        liveness.set(rescale(liveness.timestamp(), 1), liveness.ttl(), liveness.expiry());
        rescale(row.deletion());
        boolean hasDeletion = row.deletion().exists() || active.current().exists();
        if (row.isPackedWithoutDeletions()) {
            PackedCells cells = row.packedCells();
            cells.setTimestamp(rescale(cells.times().timestamp(), row.cellCount()));
        } else {
            for (int i = 0; i < row.cellCount(); i++) {
                Cell cell = row.cell(i);
                // An assignment deletes all before its own time, not all before one second less.
                int below = cell.isColumnDeletion() && isAssignment(row, i) ? 1 : 0;
                cell.setTimestamp(rescale(cell.timestamp() + below, 1) - below);
                hasDeletion |= cell.isColumnDeletion();
            }
        }
        if (!hasDeletion || !mixesUnits) {
            return row;
        }
        merger.add(row);
        merger.mergeInto(uncovered, active.current());
        return uncovered;
    }

    private static boolean isAssignment(Row row, int deletion) {
        for (int i = deletion + 1, end = row.endOfColumn(deletion); i < end; i++) {
            if (row.cell(i).timestamp() - 1 == row.cell(deletion).timestamp()) {
                return true;
            }
        }
        return false;
    }

    private void rescale(Deletion deletion) {
        deletion.set(rescale(deletion.timestamp(), 1), deletion.localTime());
    }

    private long rescale(long time, int uses) {
        if (time == Times.NO_TIMESTAMP) {
            return time;
        }
        Effect fault = fix.faultOf(time);
        if (fault != null) {
            if (!takesFuture && fix.isInFuture(time)) {
                throw new InvalidRequestException(
                        "These files have write times in the future, and other nodes may have the same rows. Each rewrite would bring them to another present,"
                                + " and the replica that is fixed last would win, even over new writes. Nothing was changed."
                                + "\nGive the snapshots of all nodes to one rewrite with --out, and replace the table with its result."
                                + " If the result will meet no other replica's files, give --only-copy.");
            }
            effects.add(fault, uses);
        }
        if (!hasTime) {
            hasTime = true;
            firstFault = fault;
        }
        mixesUnits |= fault != firstFault;
        return fix.provisional(time);
    }
}
