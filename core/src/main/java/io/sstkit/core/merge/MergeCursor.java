package io.sstkit.core.merge;

import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.StoredRun;
import io.sstkit.core.token.Partitioner;
import io.sstkit.core.work.Closing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The union of several cursors. It keeps the winning version of each cell, and drops what a
 * deletion shadows.
 *
 * <p>It holds one partition head and one item of each input, whatever the size of a partition.
 */
public final class MergeCursor implements RowCursor {
    private final List<RowCursor> cursors;
    private final Tournament partitions;
    private final RowMerger statics;
    private final ItemMerge items;
    private final Partition merged = new Partition();

    /** The inputs that stand at the current partition. */
    private final MergeInput[] members;

    private int memberCount;

    private MergeCursor(
            List<RowCursor> cursors,
            Partitioner partitioner,
            ClusteringOrder order,
            boolean reversed,
            TieBreak tieBreak) {
        this.cursors = List.copyOf(cursors);
        MergeInput[] inputs = new MergeInput[cursors.size()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = new MergeInput(cursors.get(i));
        }
        members = inputs.clone();
        partitions =
                new Tournament(inputs, (a, b) -> partitioner.compare(a.head.key(), b.head.key()));
        partitions.start(inputs.length);
        statics = new RowMerger(tieBreak);
        items = new ItemMerge(members, order, reversed, tieBreak);
    }

    /**
     * Merges cursors that all read in the given direction, and takes them over. Their cells must
     * refer to the columns of one and the same schema object.
     */
    public static RowCursor of(
            List<RowCursor> cursors,
            Partitioner partitioner,
            ClusteringOrder order,
            boolean reversed,
            TieBreak tieBreak) {
        return cursors.size() == 1
                ? cursors.get(0)
                : new MergeCursor(cursors, partitioner, order, reversed, tieBreak);
    }

    @Override
    public boolean nextPartition() {
        for (int i = 0; i < partitions.lowestCount(); i++) {
            MergeInput input = partitions.lowest(i);
            if (input.cursor.nextPartition()) {
                input.head = input.cursor.partition();
                partitions.moved(i, input.head.key().token());
            } else {
                partitions.ended(i);
            }
        }
        partitions.play();
        memberCount = partitions.lowestCount();
        for (int i = 0; i < memberCount; i++) {
            members[i] = partitions.lowest(i);
        }
        if (memberCount > 1) {
            mergeHeads();
            items.start(memberCount, merged.deletion());
        }
        return memberCount > 0;
    }

    private void mergeHeads() {
        merged.key().set(members[0].head.key());
        merged.deletion().clear();
        merged.staticRow().clear();
        boolean hasStatics = false;
        for (int i = 0; i < memberCount; i++) {
            Partition head = members[i].head;
            merged.deletion().raiseTo(head.deletion());
            if (!head.staticRow().isEmpty()) {
                statics.add(head.staticRow());
                hasStatics = true;
            }
        }
        if (hasStatics) {
            statics.mergeInto(merged.staticRow(), merged.deletion());
        }
    }

    // Inputs are in merged form, so a partition that only one of them holds
    // passes straight through.

    @Override
    public Partition partition() {
        return memberCount == 1 ? members[0].head : merged;
    }

    @Override
    public boolean nextRow() {
        return memberCount == 1 ? members[0].cursor.nextRow() : memberCount > 1 && items.next();
    }

    @Override
    public boolean nextRow(RowSieve sieve) {
        return memberCount == 1 ? members[0].cursor.nextRow(sieve) : nextRow();
    }

    @Override
    public Row row() {
        return memberCount == 1 ? members[0].cursor.row() : items.current();
    }

    @Override
    public @Nullable StoredRun run() {
        return memberCount == 1 ? members[0].cursor.run() : items.run();
    }

    @Override
    public void close() {
        Closing.all(cursors, RowCursor::close);
    }
}
