package io.sstkit.core.row;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteReader;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that follow a cursor's current row in the same input, as they are stored. A writer that
 * copies them from here spares each its way through the cursors.
 *
 * <p>Invariant: every cursor above the input would lend such a row unchanged but for its
 * {@linkplain #retime(Liveness) timestamp}, provided that it is what one INSERT leaves, holds no
 * deletion, sorts below {@link #limit} and is live at {@link #now}. Each cursor narrows those two
 * as it passes the run on.
 */
public class StoredRun {
    private final ByteReader bytes;
    private @Nullable ClusteringOrder orderOfLimit;
    private long limit;
    private long now;
    private @Nullable LongUnaryOperator retiming;

    public StoredRun(ByteReader bytes) {
        this.bytes = bytes;
    }

    /** Lifts all limits. */
    public StoredRun reset() {
        limit = Long.MAX_VALUE;
        now = Long.MIN_VALUE;
        retiming = null;
        return this;
    }

    /** Stands at the next item, and may end in the middle of any. Move it only by {@link #take}. */
    public ByteReader bytes() {
        return bytes;
    }

    /**
     * Notes that the row which ends at this index has been taken, and returns where the next item
     * starts. An input whose rows do not lie back to back overrides it.
     */
    public int take(int end) {
        bytes.moveTo(end);
        return end;
    }

    /** Has the rows' timestamps changed on the way. At most one cursor may ask for that. */
    public void retime(LongUnaryOperator change) {
        assert retiming == null;
        retiming = change;
    }

    /** Gives a row the timestamp with which the cursors would lend it. */
    public void retime(Liveness stored) {
        if (retiming != null) {
            stored.set(retiming.applyAsLong(stored.timestamp()), stored.ttl(), stored.expiry());
        }
    }

    /**
     * The run ends before the first row whose {@link ClusteringOrder#sortPrefix} is this or more.
     */
    public long limit(ClusteringOrder order) {
        boolean isComparable =
                limit == Long.MAX_VALUE || order.sharesPrefixesWith(requireNonNull(orderOfLimit));
        return isComparable ? limit : Long.MIN_VALUE;
    }

    public void endBefore(long sortPrefix, ClusteringOrder order) {
        limit = Math.min(limit(order), sortPrefix);
        orderOfLimit = order;
    }

    /** The run ends before the first row that has expired by this second. */
    public long now() {
        return now;
    }

    public void endIfExpiredAt(long second) {
        now = Math.max(now, second);
    }
}
