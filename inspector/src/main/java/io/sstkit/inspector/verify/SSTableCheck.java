package io.sstkit.inspector.verify;

import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Parallel;
import io.sstkit.format.chunk.Digest;
import io.sstkit.format.filter.BloomFilter;
import io.sstkit.format.index.PartitionIndex;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Descriptor;
import io.sstkit.inspector.report.OddWriteTimes;
import io.sstkit.storage.StorageException;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.SSTableFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs every check on one SSTable. A check is left out only if what it needs is damaged. */
final class SSTableCheck {
    private static final long MIN_RANGE_BYTES = 1 << 20;

    private final Verifier options;
    private final DirectorySnapshot directory;
    private final SSTableFiles files;
    private final Descriptor descriptor;
    private final TableName name;
    private final Findings findings;
    private final List<String> notes = new ArrayList<>();
    private long partitions;
    private long rows;

    SSTableCheck(
            Verifier options, DirectorySnapshot directory, SSTableFiles files, TableName name) {
        this.directory = directory;
        this.options = options;
        this.files = files;
        this.descriptor = files.descriptor();
        this.name = name;
        this.findings = new Findings(descriptor);
    }

    /** Starts from what a manifest has against this SSTable, if anything. */
    SSTableReport run(@Nullable Finding swapped) {
        if (swapped != null) {
            findings.add(swapped);
        }
        new ComponentsCheck(files, findings, notes).run();
        findings.attempt(Check.DIGEST, Component.DIGEST, () -> Digest.check(descriptor));
        findings.attempt(Check.STATISTICS, Component.STATISTICS, this::checkContent);
        if (options.schema() != null) {
            new SideFilesCheck(directory, descriptor, findings, notes).run(options.schema());
        }
        return new SSTableReport(
                files.name(),
                partitions,
                rows,
                findings.listed(),
                findings.unlisted(),
                List.copyOf(notes));
    }

    private void checkContent() {
        TableSchema schema = schemaToReadWith();
        try (Table table = open(schema)) {
            SSTable sstable = table.sstables().get(0);
            notes.addAll(OddWriteTimes.in(sstable.stats(), options.now()));
            if (findings.attempt(Check.COMPONENTS, Component.DATA, sstable::data)) {
                checkData(table, schema);
            }
        }
    }

    private Table open(@Nullable TableSchema schema) {
        return Table.open(List.of(descriptor), schema, name);
    }

    /** Null for the header's own. A schema that drops cells would hide them from the checks. */
    private @Nullable TableSchema schemaToReadWith() {
        TableSchema given = options.schema();
        if (given == null) {
            return null;
        }
        try (Table table = open(given)) {
            for (Column column : table.schema().columnsMissingFrom(given)) {
                notes.add(
                        "the schema has no column "
                                + column.cqlName()
                                + "; Cassandra refuses the SSTable unless its table has that"
                                + " column or has dropped it");
            }
            return table.schema().storedColumns().stream().anyMatch(Column::wasDropped)
                    ? null
                    : given;
        } catch (InvalidRequestException e) {
            String location = descriptor.folder().locationOf(descriptor.name());
            String problem = Findings.firstSentence(e).replace(location, "it");
            findings.add(Check.SCHEMA, Component.STATISTICS, problem);
            return null;
        }
    }

    private void checkData(Table table, @Nullable TableSchema schema) {
        SSTable sstable = table.sstables().get(0);
        List<Long> starts = new ArrayList<>(rangeStarts(sstable));
        starts.add(Long.MAX_VALUE);
        boolean hasFilter = findings.attempt(Check.BLOOM_FILTER, Component.FILTER, sstable::filter);
        BloomFilter filter = hasFilter ? sstable.filter() : null;
        List<Integer> parts = IntStream.range(0, starts.size() - 1).boxed().toList();
        List<CheckedRange> ranges =
                Parallel.map(
                        parts,
                        options.threads(),
                        i -> checkRange(schema, filter, starts.get(i), starts.get(i + 1)));
        ranges.forEach(this::add);
        List<CheckedRange> read = ranges.stream().filter(range -> range.partitions() > 0).toList();
        new StatisticsCheck(sstable, table.order(), findings).run(read);
        if (!findings.has(Check.CHUNK) && !findings.has(Check.DECODING)) {
            checkEnds(sstable, read);
        }
    }

    /**
     * Opens the SSTable anew: an index reads keys through one window, which threads would fight
     * over.
     */
    private CheckedRange checkRange(
            @Nullable TableSchema schema, @Nullable BloomFilter filter, long start, long end) {
        try (Table own = open(schema)) {
            return new DataRangeCheck(own, filter, start, end).run(options.progress());
        }
    }

    private Set<Long> rangeStarts(SSTable sstable) {
        Set<Long> starts = new TreeSet<>(List.of(0L));
        int count =
                (int) Math.min(options.threads(), 1 + sstable.data().length() / MIN_RANGE_BYTES);
        try {
            for (TokenRange range : Table.split(List.of(sstable), TokenRange.ALL, count)) {
                if (range.first() != Long.MIN_VALUE) {
                    starts.add(Math.max(0, sstable.index().positionOf(range.first())));
                }
            }
            return starts;
        } catch (CorruptFileException | StorageException reportedByTheWalk) {
            return Set.of(0L);
        }
    }

    private void add(CheckedRange range) {
        partitions += range.partitions();
        rows += range.rows();
        findings.addAll(range.findings());
    }

    /** Checks what only the whole file shows. */
    private void checkEnds(SSTable sstable, List<CheckedRange> read) {
        if (read.isEmpty()) {
            findings.add(Check.DECODING, Component.DATA, "it holds no partition");
            return;
        }
        for (int i = 1; i < read.size(); i++) {
            PartitionKey key = read.get(i).firstKey();
            if (sstable.statistics().partitioner().compare(read.get(i - 1).lastKey(), key) >= 0) {
                findings.add(
                        Check.KEY_ORDER, Component.DATA, "the key " + key + " is out of order");
            }
        }
        if (sstable.hasIndex()
                && !findings.has(Check.PARTITION_INDEX)
                && !findings.has(Check.KEY_ORDER)) {
            checkKeyRange(sstable, read.get(0).firstKey(), read.get(read.size() - 1).lastKey());
        }
    }

    private void checkKeyRange(SSTable sstable, PartitionKey first, PartitionKey last) {
        PartitionIndex index = sstable.index();
        Component file = descriptor.version().format().indexComponents().get(0);
        if (findings.attempt(Check.SUMMARY, Component.SUMMARY, index::verifySummary)) {
            findings.attempt(
                    Check.PARTITION_INDEX,
                    file,
                    () -> {
                        if (!index.firstKey().sameAs(first) || !index.lastKey().sameAs(last)) {
                            findings.add(
                                    Check.PARTITION_INDEX,
                                    file,
                                    "its first and last key are not those of Data.db");
                        }
                    });
        }
    }
}
