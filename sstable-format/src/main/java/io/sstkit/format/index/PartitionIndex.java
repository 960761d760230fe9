package io.sstkit.format.index;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.version.IndexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The index files of one SSTable, for any number of threads. Neither opening nor a look-up reads
 * more than a few pages, however many partitions there are. Damage is reported when it is met, as a
 * {@link CorruptFileException}.
 */
public abstract class PartitionIndex implements AutoCloseable {
    PartitionIndex() {}

    public static PartitionIndex open(IndexContext context, KeyAt keyAt) {
        return context.version().format() == IndexFormat.BIG
                ? new BigPartitionIndex(context, keyAt)
                : new BtiPartitionIndex(context, keyAt);
    }

    /** Shared: do not change it. */
    public abstract PartitionKey firstKey();

    /** Shared: do not change it. */
    public abstract PartitionKey lastKey();

    /** The entry of a key, confirmed in Data.db; null if the SSTable has no such partition. */
    public abstract @Nullable IndexEntry find(PartitionKey key);

    /**
     * False if the index has no entry for the key. This is cheaper than {@link #find}, as it does
     * not read Data.db. Damage can therefore go unnoticed, so trust a false only if the Bloom
     * filter agrees.
     */
    public abstract boolean mayList(PartitionKey key);

    /** The position of the first partition whose 64-bit token is at least this; -1 if none is. */
    public final long positionOf(long token) {
        if (token <= firstKey().token()) {
            return 0;
        }
        return token > lastKey().token() ? -1 : search(token);
    }

    /** {@link #positionOf} for a token above the first key's, and not above the last's. */
    abstract long search(long token);

    /** Starts a walk over all entries. They are checked for order, but not against Data.db. */
    public abstract Entries entries();

    /**
     * As {@link #entries}, but the walk ends by throwing unless Summary.db, in a format that has
     * one, is just what a writer would make of those entries.
     */
    public Entries entriesCheckingSummary(int minIndexInterval) {
        return entries();
    }

    /**
     * Throws if there is a Summary.db and it is damaged, which look-ups work around without an
     * error.
     */
    public abstract void verifySummary();

    @Override
    public abstract void close();

    /** The entries in key order. For one thread. */
    public interface Entries {
        /** Moves to the next entry; false at the end. */
        boolean next();

        /**
         * Borrowed until {@link #next}. A {@code bti} index reads most keys from Data.db; if that
         * fails, the walk can still go on.
         */
        PartitionKey key();

        long position();

        IndexEntry entry();

        /** Whether the {@link #entry} has a row index. It may be cheaper to ask here. */
        default boolean hasRowIndex() {
            return entry().rows() != null;
        }
    }
}
