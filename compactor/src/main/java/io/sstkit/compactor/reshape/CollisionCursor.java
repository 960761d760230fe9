package io.sstkit.compactor.reshape;

import io.sstkit.compactor.step.Effect;
import io.sstkit.compactor.step.Effects;
import io.sstkit.compactor.step.RowText;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.merge.RowMerger;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.ForwardingCursor;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.value.CurrentRow;

/** Folds tagged rows that share a key into one, as the user asked, or else stops the work. */
final class CollisionCursor extends ForwardingCursor {
    private final Collisions tags;
    private final TableSchema target;
    private final Reshape.OnCollision rule;
    private final long now;
    private final Effects effects;
    private final ClusteringOrder order;
    private final RowMerger merger = new RowMerger(TieBreak.CASSANDRA);
    private final Deletion none = new Deletion();

    private final Partition partition = new Partition();
    private final Row ahead = new Row();
    private final Row merged = new Row();
    private final Row row = new Row();
    private final ByteWriter bytes = new ByteWriter();
    private final ByteWriter spareBytes = new ByteWriter();
    private final ByteWriter staticBytes = new ByteWriter(0);
    private boolean hasAhead;

    CollisionCursor(RowCursor sorted, Collisions tags, TableMapping mapping, Effects effects) {
        super(sorted);
        this.tags = tags;
        this.effects = effects;
        target = mapping.target();
        rule = mapping.request.onCollision();
        now = mapping.now;
        order = new ClusteringOrder(target);
    }

    @Override
    public boolean nextPartition() {
        if (!source.nextPartition()) {
            return false;
        }
        partition.key().set(source.partition().key());
        partition.deletion().set(source.partition().deletion());
        partition.staticRow().clear();
        advance();
        if (hasAhead && ahead.clustering().size() < target.clustering().size()) {
            fold(true);
            partition.staticRow().copyFrom(row, staticBytes);
        }
        return true;
    }

    @Override
    public Partition partition() {
        return partition;
    }

    @Override
    public boolean nextRow() {
        if (!hasAhead) {
            return false;
        }
        fold(false);
        return true;
    }

    @Override
    public Row row() {
        return row;
    }

    private void advance() {
        hasAhead = source.nextRow();
        if (hasAhead) {
            tags.untag(source.row(), ahead);
        }
    }

    private void fold(boolean isStatic) {
        row.copyFrom(ahead, bytes);
        for (advance();
                hasAhead && order.compare(row.clustering(), ahead.clustering()) == 0;
                advance()) {
            if (isStatic) {
                // One row's null must not delete another's value.
                removeDeadCells(row);
                removeDeadCells(ahead);
            }
            if (!isStatic || disagree(row, ahead)) {
                count(isStatic);
            }
            if (isStatic || rule == Reshape.OnCollision.MERGE) {
                merger.add(row);
                merger.add(ahead);
                merger.mergeInto(merged, none);
                row.copyFrom(merged, spareBytes);
                bytes.swap(spareBytes);
            } else if (newestWrite(ahead) > newestWrite(row)) {
                row.copyFrom(ahead, bytes);
            }
        }
    }

    private void count(boolean isStatic) {
        if (rule == Reshape.OnCollision.STOP) {
            CurrentRow values = new CurrentRow(target);
            values.enter(partition);
            values.enter(row);
            throw new SstkitException(
                    (isStatic
                                    ? "Different static values would go to the partition with "
                                    : "Several rows would get the key ")
                            + RowText.key(target, values)
                            + ".\nNothing was published. Add the old key's columns to the new key, or give --on-collision newest to keep the row that was written last, or merge to keep the newest cell of each column.");
        }
        effects.add(Effect.COLLISIONS, 1);
    }

    private void removeDeadCells(Row statics) {
        int kept = 0;
        for (int i = 0; i < statics.cellCount(); i++) {
            if (statics.cell(i).isLive(now)) {
                statics.keepCell(i, kept++);
            }
        }
        statics.truncateCells(kept);
    }

    /** Whether some column has a value in both, and not the same one. */
    private static boolean disagree(Row a, Row b) {
        for (int i = 0, j = 0; i < a.cellCount() && j < b.cellCount(); ) {
            int side = Integer.compare(a.cell(i).column().index(), b.cell(j).column().index());
            int endOfA = side <= 0 ? a.endOfColumn(i) : i;
            int endOfB = side >= 0 ? b.endOfColumn(j) : j;
            for (int k = 0; side == 0 && i + k < endOfA; k++) {
                if (endOfA - i != endOfB - j || !isSame(a.cell(i + k), b.cell(j + k))) {
                    return true;
                }
            }
            i = endOfA;
            j = endOfB;
        }
        return false;
    }

    private static boolean isSame(Cell a, Cell b) {
        return Cell.compare(a, b) == 0 && a.hasValueOf(b);
    }

    private static long newestWrite(Row row) {
        long newest = row.liveness().timestamp();
        for (int i = 0; i < row.cellCount(); i++) {
            newest = Math.max(newest, row.cell(i).timestamp());
        }
        return newest;
    }
}
