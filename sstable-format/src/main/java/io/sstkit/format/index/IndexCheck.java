package io.sstkit.format.index;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Partition;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.storage.StorageException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Walks the partition index in step with the data: each must have exactly what the other has. It
 * finds nothing before it is {@linkplain #open opened}, or once the index has proved unreadable.
 */
public final class IndexCheck {
    /**
     * Hears of a fault in the partition index, and of its partition if it has one. It may throw.
     */
    public interface Faults {
        void add(RuntimeException fault, @Nullable PartitionKey key);
    }

    private final long start;
    private final Faults faults;
    private final Consumer<RuntimeException> rowIndexFaults;

    /** Null once it has ended. */
    private PartitionIndex.@Nullable Entries entries;

    private boolean isReadable;
    private boolean gapExcused;

    /** Checks the data from a position on. A fault of a row index is in the current partition. */
    public IndexCheck(long start, Faults faults, Consumer<RuntimeException> rowIndexFaults) {
        this.start = start;
        this.faults = faults;
        this.rowIndexFaults = rowIndexFaults;
    }

    public void open(Supplier<PartitionIndex.Entries> index) {
        try {
            entries = index.get();
            advance();
            skipTo(start);
            isReadable = true;
        } catch (CorruptFileException | StorageException e) {
            // Damage before this range is for an earlier one to report.
            if (start == 0) {
                fail(e);
            }
        }
    }

    /** Where the index has the next partition, or -1 if it has no more. */
    public long nextPosition() {
        return isReadable && entries != null ? entries.position() : -1;
    }

    /** Says that the data has partitions that cannot be read before the next that is checked. */
    public void excuseGap() {
        gapExcused = true;
    }

    /** Returns the check for the partition's row index, if it has one. */
    public @Nullable RowIndexCheck check(Partition partition, long position) {
        if (!isReadable) {
            return null;
        }
        try {
            skipTo(position);
            gapExcused = false;
            PartitionIndex.Entries current = entries;
            if (current == null || current.position() != position) {
                report("it has no entry for position " + position + " of Data.db", partition.key());
                return null;
            }
            if (!current.key().sameAs(partition.key())) {
                report(
                        "it has another key for position " + position + " of Data.db",
                        partition.key());
            }
            RowIndexCheck rows =
                    current.hasRowIndex()
                            ? new RowIndexCheck(
                                    current.entry(), partition.deletion(), rowIndexFaults)
                            : null;
            advance();
            return rows;
        } catch (CorruptFileException | StorageException e) {
            fail(e);
            return null;
        }
    }

    public void finish(long end) {
        try {
            if (isReadable) {
                skipTo(end);
            }
        } catch (CorruptFileException | StorageException e) {
            fail(e);
        }
    }

    private void skipTo(long position) {
        while (entries != null && entries.position() < position) {
            if (!gapExcused && entries.position() >= start) {
                report(
                        "an entry points to position "
                                + entries.position()
                                + " of Data.db, where no partition starts",
                        null);
            }
            advance();
        }
    }

    private void advance() {
        if (entries != null && !entries.next()) {
            entries = null;
        }
    }

    private void report(String problem, @Nullable PartitionKey key) {
        faults.add(new MalformedValueException(problem), key);
    }

    private void fail(RuntimeException cause) {
        isReadable = false;
        faults.add(cause, null);
    }
}
