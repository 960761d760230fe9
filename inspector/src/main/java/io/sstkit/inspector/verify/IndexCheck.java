package io.sstkit.inspector.verify;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.row.Partition;
import io.sstkit.format.damage.KeyNames;
import io.sstkit.format.index.IndexEntry;
import io.sstkit.format.index.PartitionIndex;
import io.sstkit.format.index.RowIndexCheck;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.StorageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the partition index in step with the data: each must have exactly what the other has. */
final class IndexCheck {
    private final SSTable sstable;
    private final Findings findings;
    private final Component file;
    private final KeyNames names;
    private final long start;

    /** Null once it has ended, or failed. */
    private PartitionIndex.@Nullable Entries entries;

    private boolean isReadable;
    private boolean gapExcused;

    IndexCheck(SSTable sstable, long start, Findings findings) {
        this.sstable = sstable;
        this.findings = findings;
        this.file = partitionFile(sstable.descriptor());
        this.names = KeyNames.of(sstable);
        this.start = start;
        this.isReadable = sstable.hasIndex();
        try {
            if (isReadable) {
                entries = sstable.index().entries();
                advance();
                skipTo(start);
            }
        } catch (CorruptFileException | StorageException e) {
            // Damage before this range is for an earlier one to report.
            isReadable = false;
            if (start == 0) {
                fail(e);
            }
        }
    }

    static Component partitionFile(Descriptor sstable) {
        return sstable.version().format().indexComponents().get(0);
    }

    /** Says that the data has partitions that cannot be read before the next that is checked. */
    void excuseGap() {
        gapExcused = true;
    }

    /** Returns the check for the partition's row index, if it has one. */
    @Nullable RowIndexCheck check(Partition partition, long position) {
        if (!isReadable) {
            return null;
        }
        try {
            skipTo(position);
            gapExcused = false;
            PartitionIndex.Entries current = entries;
            if (current == null || current.position() != position) {
                report(partition, "it has no entry for position " + position + " of Data.db");
                return null;
            }
            if (!current.key().sameAs(partition.key())) {
                report(partition, "it has another key for position " + position + " of Data.db");
            }
            RowIndexCheck rows = rowIndexOf(current.entry(), partition);
            advance();
            return rows;
        } catch (CorruptFileException | StorageException e) {
            fail(e);
            return null;
        }
    }

    void finish(long end) {
        try {
            if (isReadable) {
                skipTo(end);
            }
        } catch (CorruptFileException | StorageException e) {
            fail(e);
        }
    }

    private @Nullable RowIndexCheck rowIndexOf(IndexEntry entry, Partition partition) {
        if (entry.rows() == null) {
            return null;
        }
        List<Component> components = sstable.descriptor().version().format().indexComponents();
        String rowFile = sstable.descriptor().location(components.get(components.size() - 1));
        String key = names.key(partition.key());
        return new RowIndexCheck(
                entry,
                partition.deletion(),
                fault ->
                        findings.add(
                                Findings.unreadable(Check.ROW_INDEX, rowFile, fault)
                                        .inPartition(key)));
    }

    private void skipTo(long position) {
        while (entries != null && entries.position() < position) {
            if (!gapExcused && entries.position() >= start) {
                findings.add(
                        Check.PARTITION_INDEX,
                        file,
                        "an entry points to position "
                                + entries.position()
                                + " of Data.db, where no partition starts");
            }
            advance();
        }
    }

    private void advance() {
        if (entries != null && !entries.next()) {
            entries = null;
        }
    }

    private void report(Partition partition, String problem) {
        findings.add(Check.PARTITION_INDEX, file, problem, names, partition.key());
    }

    private void fail(RuntimeException cause) {
        isReadable = false;
        findings.add(
                Findings.unreadable(
                        Check.PARTITION_INDEX, sstable.descriptor().location(file), cause));
    }
}
