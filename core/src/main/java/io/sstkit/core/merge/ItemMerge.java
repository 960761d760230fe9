package io.sstkit.core.merge;

import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.StoredRun;
import org.jspecify.annotations.Nullable;

/** Merges the rows and markers that several inputs have for one partition. */
final class ItemMerge {
    private final ClusteringOrder order;
    private final boolean reversed;
    private final RowMerger rows;
    private final ActiveDeletion active;
    private final Tournament items;
    private final Row merged = new Row();
    private final Deletion strongestOpen = new Deletion();

    /** The inputs that hold this partition; the array belongs to the caller. */
    private final MergeInput[] members;

    private int memberCount;

    private Row current = merged;

    /** The input whose row is lent as it is. Its next rows often follow without a match. */
    private @Nullable MergeInput leader;

    /**
     * Whether a leader was just overtaken. While inputs take turns, looking for runs is a waste.
     */
    private boolean takeTurns;

    ItemMerge(MergeInput[] members, ClusteringOrder order, boolean reversed, TieBreak tieBreak) {
        this.members = members;
        this.order = order;
        this.reversed = reversed;
        this.rows = new RowMerger(tieBreak);
        this.active = new ActiveDeletion(reversed);
        this.items = new Tournament(members, this::compare);
    }

    /** Starts on the partition at which the first {@code count} members stand. */
    void start(int count, Deletion partitionDeletion) {
        active.startPartition(partitionDeletion);
        items.start(count);
        for (int i = 0; i < count; i++) {
            members[i].openRange.clear();
        }
        memberCount = count;
        leader = null;
    }

    Row current() {
        return current;
    }

    /** The leader's next rows, up to where another input stands. */
    @Nullable StoredRun run() {
        StoredRun run = leader == null || takeTurns || reversed ? null : leader.cursor.run();
        if (run != null) {
            run.endBefore(items.lead(), order);
        }
        return run;
    }

    boolean next() {
        MergeInput input = leader;
        if (input == null) {
            moveLowestInputs();
        } else if (input.cursor.nextRow()) {
            Row item = input.cursor.row();
            long prefix = prefixOf(item);
            if (prefix < items.lead() && item == current && !item.isMarker()) {
                takeTurns = false;
                return true;
            }
            takeTurns = true;
            input.setItem(item);
            items.moved(0, prefix);
        } else {
            takeTurns = false;
            items.ended(0);
        }
        return mergeLowest();
    }

    private boolean mergeLowest() {
        for (items.play(); items.lowestCount() > 0; items.play()) {
            Row lowest = items.lowest(0).item;
            if (!lowest.isMarker() && !active.current().exists() && items.lowestCount() == 1) {
                // Inputs are in merged form, so a row that nothing else touches is final as it is.
                leader = items.lowest(0);
                current = lowest;
                return true;
            }
            leader = null;
            current = merged;
            if (lowest.isMarker() ? mergeMarkers(lowest) : mergeRows()) {
                return true;
            }
            moveLowestInputs();
        }
        leader = null;
        return false;
    }

    private void moveLowestInputs() {
        for (int i = 0; i < items.lowestCount(); i++) {
            MergeInput input = items.lowest(i);
            if (input.cursor.nextRow()) {
                input.setItem(input.cursor.row());
                items.moved(i, prefixOf(input.item));
            } else {
                items.ended(i);
            }
        }
    }

    private long prefixOf(Row item) {
        long prefix = order.sortPrefix(item.clustering());
        return reversed ? ~prefix : prefix;
    }

    private int compare(MergeInput a, MergeInput b) {
        MergeInput first = reversed ? b : a;
        MergeInput second = reversed ? a : b;
        return order.compare(first.item.clustering(), second.item.clustering());
    }

    private boolean mergeRows() {
        for (int i = 0; i < items.lowestCount(); i++) {
            rows.add(items.lowest(i).item);
        }
        rows.mergeInto(merged, active.current());
        return !merged.isEmpty();
    }

    private boolean mergeMarkers(Row marker) {
        for (int i = 0; i < items.lowestCount(); i++) {
            MergeInput input = items.lowest(i);
            input.openRange.set(input.item.rangeAhead(reversed));
        }
        strongestOpen.clear();
        for (int i = 0; i < memberCount; i++) {
            strongestOpen.raiseTo(members[i].openRange);
        }
        return active.pass(marker.clustering(), strongestOpen, merged);
    }
}
