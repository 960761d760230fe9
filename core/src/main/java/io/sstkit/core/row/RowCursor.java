package io.sstkit.core.row;

import org.jspecify.annotations.Nullable;

/**
 * Partitions in key order, each with its items in clustering order or in the reverse of it. For one
 * thread at a time.
 *
 * <p>Every cursor is in <em>merged form</em>: a key or place appears once, nothing that it lends is
 * shadowed by a deletion that it lends, no item is empty, and every range deletion that a partition
 * enters it also leaves. A partition may be empty.
 *
 * <p>The borrower may change what it is lent, other than keys, places and bytes. That is how a
 * cursor that wraps another filters without copying.
 */
public interface RowCursor extends AutoCloseable {
    /** Skips what is left of this partition and moves to the next; false at the end. */
    boolean nextPartition();

    /**
     * As {@link #nextPartition()}, but it may pass over rows as {@link #nextRow(RowSieve)} does,
     * and over partitions that hold nothing else. The partition that it moves to may have lost rows
     * too.
     */
    default boolean nextPartition(RowSieve sieve) {
        return nextPartition();
    }

    /** Key, deletion and static row. Borrowed until the next {@link #nextPartition()}. */
    Partition partition();

    /**
     * Moves to the next row or marker; false, however often it is asked, at the partition's end.
     */
    boolean nextRow();

    /** As {@link #nextRow()}, but it may first pass over rows that the sieve has no use for. */
    default boolean nextRow(RowSieve sieve) {
        return nextRow();
    }

    /** The current row or marker. Borrowed until the cursor moves: copy to keep. */
    Row row();

    /**
     * The rows after the current one that may be taken without this cursor seeing them; null if
     * none may. Borrowed until the cursor moves, which it does past the rows that were taken.
     */
    default @Nullable StoredRun run() {
        return null;
    }

    @Override
    void close();
}
