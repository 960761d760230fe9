package io.sstkit.compactor.filter;

import io.sstkit.compactor.step.HeldItems;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import java.util.List;

/**
 * Rewrites a partition's range deletions without some of their bounds, because a bound holds a
 * clustering key, and a key that is dropped must not stay behind in one.
 *
 * <p>An <em>anchor</em> is a place that may be written: a bound that stays, an edge of the
 * condition, or either side of a row that stays. Invariant: the stretch between two anchors gets
 * the weakest deletion that was in force anywhere in it. So nothing new is ever deleted, and a
 * range whose bounds both stay comes out as it was.
 */
final class RangeClipper {
    private final ClusteringOrder order;
    private final List<Clustering> edges;
    private final HeldItems out;

    /** In force in the input; open in the output; and the weakest since the anchor. */
    private final Deletion stored = new Deletion();

    private final Deletion written = new Deletion();
    private final Deletion weakest = new Deletion();

    private final Clustering anchor = new Clustering();
    private final ByteWriter anchorBytes = new ByteWriter(0);
    private final Clustering beside = new Clustering();
    private final Row marker = new Row();
    private boolean anchored;
    private int nextEdge;

    RangeClipper(ClusteringOrder order, List<Clustering> edges, HeldItems out) {
        this.order = order;
        this.edges = edges.stream().sorted(order).toList();
        this.out = out;
    }

    void startPartition() {
        stored.clear();
        written.clear();
        weakest.clear();
        anchored = false;
        nextEdge = 0;
    }

    /** Passes a stored marker, and returns whether its place stays. */
    boolean passMarker(Row item, boolean mayStay) {
        passEdgesUpTo(item.clustering());
        boolean stays = mayStay || isAnchor(item.clustering());
        stored.set(item.rangeAfter());
        if (stays) {
            anchorAt(item.clustering());
        }
        if (stays || weakest.supersedes(stored)) {
            weakest.set(stored);
        }
        return stays;
    }

    /** Passes a row that stays. The markers that belong before it are queued. */
    void passRow(Clustering place) {
        if (stored.exists() || written.exists() || weakest.exists()) {
            passEdgesUpTo(place);
            anchorBeside(place, Clustering.Side.BEFORE);
            anchorBeside(place, Clustering.Side.AFTER);
        }
    }

    void endPartition() {
        endStretch();
    }

    private void passEdgesUpTo(Clustering place) {
        while (nextEdge < edges.size() && order.compare(edges.get(nextEdge), place) <= 0) {
            anchorAt(edges.get(nextEdge++));
        }
    }

    private void anchorBeside(Clustering row, Clustering.Side side) {
        beside.set(row, side, row.size());
        anchorAt(beside);
    }

    private boolean isAnchor(Clustering place) {
        return anchored && order.compare(anchor, place) == 0;
    }

    private void anchorAt(Clustering place) {
        if (!isAnchor(place)) {
            endStretch();
            anchor.copyFrom(place, anchorBytes);
            anchored = true;
            weakest.set(stored);
        }
    }

    private void endStretch() {
        if (!weakest.sameAs(written)) {
            marker.setMarker(anchor, written, weakest);
            out.add(marker);
            written.set(weakest);
        }
    }
}
