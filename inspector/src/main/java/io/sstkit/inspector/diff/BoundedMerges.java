package io.sstkit.inspector.diff;

import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.core.work.Closing;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.format.sstable.MultiPassMerge;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.version.Descriptor;
import io.sstkit.format.version.SSTableId;
import io.sstkit.format.version.Version;
import io.sstkit.storage.Folder;
import io.sstkit.storage.LocalFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Opens merges that each stay within a memory limit. Where a copy has too many SSTables for that,
 * it merges some of them first, into a private temporary folder. For one thread.
 */
final class BoundedMerges implements AutoCloseable {
    private final Table table;
    private final long memoryPerMerge;
    private final List<RowCursor> cursors = new ArrayList<>();
    private final List<MultiPassMerge> merges = new ArrayList<>();
    private @Nullable Folder scratch;
    private long scratchIds;

    BoundedMerges(Table table, long memoryPerMerge) {
        this.table = table;
        this.memoryPerMerge = memoryPerMerge;
    }

    /** The cursor closes with this. */
    RowCursor open(List<SSTable> sstables, Scan scan) {
        List<SSTable> inputs =
                sstables.stream()
                        .filter(input -> input.relevanceTo(scan) == SSTable.Relevance.MAY_HOLD)
                        .toList();
        RowCursor cursor =
                inputs.size() < 2
                        ? table.cursor(inputs, scan, Table.DEFAULT_READ_AHEAD)
                        : merge(inputs, scan);
        cursors.add(cursor);
        return cursor;
    }

    private RowCursor merge(List<SSTable> inputs, Scan scan) {
        MemoryBudget budget = MemoryBudget.of(memoryPerMerge, MemoryBudget.cursorBytes(inputs));
        WriteSpec spec =
                WriteSpec.ofAllColumns(
                        table.schema(), table.partitioner(), Times.NO_TIMESTAMP, Times.NEVER);
        MultiPassMerge merge = new MultiPassMerge(table, budget, this::newScratchSSTable, spec);
        merges.add(merge);
        List<Supplier<RowCursor>> openers = new ArrayList<>();
        for (SSTable input : inputs) {
            openers.add(() -> input.cursor(scan, budget.readAhead()));
        }
        return merge.merge(openers);
    }

    private Descriptor newScratchSSTable() {
        if (scratch == null) {
            scratch = LocalFolder.temporary("sstkit-diff-");
        }
        // This version can store every deletion time that the others can.
        return new Descriptor(scratch, Version.OA, SSTableId.of(++scratchIds));
    }

    @Override
    public void close() {
        try {
            Closing.all(cursors, RowCursor::close);
            Closing.all(merges, MultiPassMerge::close);
        } finally {
            if (scratch != null) {
                scratch.deleteRecursively();
            }
        }
    }
}
