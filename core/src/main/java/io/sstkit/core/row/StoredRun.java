package io.sstkit.core.row;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteReader;
import org.jspecify.annotations.Nullable;

/**
 * The rows that follow a cursor's current row in the same input, as they are stored. A writer that
 * copies them from here spares each its way through the cursors.
 *
 * <p>Invariant: every cursor above the input would lend such a row unchanged, provided that it is
 * what one INSERT leaves, holds no deletion, sorts below {@link #limit} and is live at {@link
 * #now}. Each cursor narrows those two as it passes the run on.
 */
public final class StoredRun {
    private final ByteReader bytes;
    private @Nullable ClusteringOrder orderOfLimit;
    private long limit;
    private long now;

    public StoredRun(ByteReader bytes) {
        this.bytes = bytes;
    }

    /** Lifts all limits. */
    public StoredRun reset() {
        limit = Long.MAX_VALUE;
        now = Long.MIN_VALUE;
        return this;
    }

    /**
     * Stands at the next item, and may end in the middle of any. To take rows, move it past them,
     * but do not refill it.
     */
    public ByteReader bytes() {
        return bytes;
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
