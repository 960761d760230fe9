package io.sstkit.format.index;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import io.sstkit.format.index.RowIndex.Block;
import io.sstkit.storage.StorageException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the items of one partition through its row index. Every block must start at an item, know
 * the range deletion open there, and be the one that a search for its items finds. Only the first
 * fault is reported.
 */
public final class RowIndexCheck {
    private final RowIndex index;
    private final long partitionStart;
    private final Consumer<RuntimeException> onFault;
    private final Deque<Block> ahead = new ArrayDeque<>();
    private final Clustering first = new Clustering();
    private final Clustering last = new Clustering();
    private final ByteWriter firstStore = new ByteWriter(0);
    private final ByteWriter lastStore = new ByteWriter(0);
    private final Deletion openRange = new Deletion();
    private @Nullable Block current;
    private boolean failed;

    RowIndexCheck(
            IndexEntry entry, Deletion partitionDeletion, Consumer<RuntimeException> onFault) {
        this.index = Objects.requireNonNull(entry.rows());
        this.partitionStart = entry.position();
        this.onFault = onFault;
        if (!partitionDeletion.sameAs(Objects.requireNonNull(entry.deletion()))) {
            fail("its copy of the partition deletion differs from the one in Data.db");
        }
        try {
            Block block = index.blockFor(Clustering.top());
            for (; block != null; block = index.previous(block)) {
                ahead.push(block);
            }
        } catch (CorruptFileException | StorageException e) {
            fail(e);
        }
    }

    public void add(Row item, long position) {
        Clustering place = item.clustering();
        long offset = position - partitionStart;
        Block next = ahead.peek();
        if (next != null && (current == null || offset >= next.offset())) {
            endBlock(offset);
            current = ahead.pop();
            first.copyFrom(place, firstStore);
            if (next.offset() != offset) {
                fail(
                        "a block starts at offset "
                                + next.offset()
                                + " of the partition, expected "
                                + offset);
            } else if (!next.openAtStart().sameAs(openRange)) {
                fail("the block at offset " + offset + " has the wrong open range deletion");
            }
        }
        last.copyFrom(place, lastStore);
        if (item.isMarker()) {
            openRange.set(item.rangeAfter());
        }
    }

    /** Takes the position after the end-of-partition byte, at which an empty block may start. */
    public void finish(long end) {
        long endByte = end - 1 - partitionStart;
        endBlock(endByte);
        if (ahead.stream().anyMatch(block -> block.offset() != endByte)) {
            fail("a block starts after the partition's last item");
        }
    }

    private void endBlock(long end) {
        try {
            if (current != null && !failed && !index.describes(current, first, last, end)) {
                fail(
                        "the block at offset "
                                + current.offset()
                                + " of the partition holds other items than the index says");
            }
        } catch (CorruptFileException | StorageException | MalformedValueException e) {
            fail(e);
        }
    }

    private void fail(String problem) {
        fail(new MalformedValueException(problem));
    }

    private void fail(RuntimeException fault) {
        if (!failed) {
            failed = true;
            onFault.accept(fault);
        }
    }
}
