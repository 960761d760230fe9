package io.sstkit.compactor.merge;

import io.sstkit.compactor.reshape.Collisions;
import io.sstkit.compactor.reshape.Rekeying;
import io.sstkit.compactor.step.Effects;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Parallel;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.format.sstable.MultiPassMerge;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.sstable.WrittenSSTable;
import io.sstkit.table.directory.Staging;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.output.SSTableSeries;
import io.sstkit.writer.sort.MutationBatch;
import io.sstkit.writer.sort.RowSource;
import io.sstkit.writer.sort.SortOptions;
import io.sstkit.writer.sort.Sorter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Writes a merge under a new key: it reads every row into the sorter, and then writes what the
 * sorter lends. For one use.
 *
 * <p>Where other processes share the work, no sorter sees all rows. Each then stages its own rows
 * as sorted SSTables, and a second round of tasks merges those by their new tokens.
 */
public final class RekeyWriter {
    private final MergeWriter writer;
    private final Staging staging;
    private final long memory;
    private final Map<String, Long> read = new ConcurrentHashMap<>();
    private final List<Effects> effects = Collections.synchronizedList(new ArrayList<>());

    public RekeyWriter(MergeWriter writer, Staging staging, long memory) {
        this.writer = writer;
        this.staging = staging;
        this.memory = memory;
    }

    /** Does the whole merge in this process. */
    public MergeOutput write(int maxThreads, LongConsumer progress) {
        int threads =
                (int) Math.max(1, Math.min(maxThreads, memory / 4 / writer.memoryForOnePass()));
        long worthwhile = 1 + writer.merge().bytes() / MergeScheduler.MIN_BYTES_PER_RANGE;
        return sort(writer.split((int) Math.min(threads, worthwhile)), threads, progress, true);
    }

    /** The first round: stages a range of old tokens in the order of the new key. */
    MergeOutput stage(TokenRange oldTokens) {
        return sort(List.of(oldTokens), 1, bytes -> {}, false);
    }

    /** The second round: writes a range of new tokens from what the first one staged. */
    MergeOutput merge(TokenRange newTokens, List<String> staged) {
        WriteSpec target = writer.targetSpec(writer.specFor(TokenRange.ALL));
        WriteSpec sorted = sortedSpec(target);
        try (Table runs =
                        Table.open(staged.stream().map(staging::adopt).toList(), sorted.schema());
                MultiPassMerge passes =
                        new MultiPassMerge(
                                runs,
                                MemoryBudget.of(memory, MemoryBudget.cursorBytes(runs.sstables())),
                                () -> staging.newSSTable(writer.version()).in(staging.scratch()),
                                sorted);
                SSTableSeries series = writer.outputTo(staging, target).newSeries()) {
            List<Supplier<RowCursor>> openers = new ArrayList<>();
            for (SSTable run : runs.sstables()) {
                if (run.tokens().overlaps(newTokens)) {
                    openers.add(() -> run.cursor(Scan.of(newTokens), passes.readAhead()));
                }
            }
            try (RowCursor rows = resolved(passes.merge(openers))) {
                series.appendAll(rows);
            }
            return outputOf(series.finish());
        }
    }

    /** Reading gets the memory that it can use, at most a quarter. The sorter gets the rest. */
    private MergeOutput sort(
            List<TokenRange> ranges, int threads, LongConsumer progress, boolean isLastRound) {
        WriteSpec old = writer.specFor(TokenRange.ALL);
        WriteSpec target = writer.targetSpec(old);
        WriteSpec sorted = sortedSpec(target);
        // The clock gives no times here. It only sets the bases from which the sorter encodes them.
        long base = Math.max(0, Math.min(old.header().minTimestamp(), Times.MAX_UUID_MICROS));
        long toRead = Math.min(memory / 4, 2 * writer.memoryForOnePass() * ranges.size());
        SortOptions options =
                new SortOptions(
                        sorted.schema(),
                        sorted.partitioner(),
                        writer.version(),
                        new WriteClock(base, old.header().minLocalTime()),
                        memory - toRead,
                        threads,
                        TieBreak.CASSANDRA);
        try (Sorter sorter = new Sorter(options, staging::scratch)) {
            Parallel.map(
                    ranges,
                    threads,
                    range -> feed(sorter, range, old, toRead / ranges.size(), progress));
            RowSource rows =
                    new RowSource() {
                        @Override
                        public List<TokenRange> split(int maxParts) {
                            return sorter.split(maxParts);
                        }

                        @Override
                        public RowCursor open(TokenRange range) {
                            return isLastRound
                                    ? resolved(sorter.openUnsettled(range))
                                    : sorter.openUnsettled(range);
                        }
                    };
            return outputOf(
                    writer.outputTo(staging, isLastRound ? target : sorted).write(rows, threads));
        }
    }

    private WriteSpec sortedSpec(WriteSpec target) {
        TableSchema schema = Collisions.schemaToSort(writer.newMapping());
        SerializationHeader times = target.header();
        return WriteSpec.ofAllColumns(
                schema, target.partitioner(), times.minTimestamp(), times.minLocalTime());
    }

    private TokenRange feed(
            Sorter sorter, TokenRange range, WriteSpec old, long share, LongConsumer progress) {
        Effects own = newEffects();
        MutationBatch batch = sorter.newBatch();
        Rekeying rekeying = new Rekeying(writer.newMapping(), own, batch.sink());
        Runnable appendIfFull =
                () -> {
                    if (batch.isFull()) {
                        sorter.append(batch);
                    }
                };
        try (MultiPassMerge passes = writer.passes(staging, old, share);
                RowCursor rows = writer.merged(passes, range, read, own, progress)) {
            while (rows.nextPartition()) {
                rekeying.send(rows, appendIfFull);
            }
        }
        sorter.append(batch);
        return range;
    }

    private RowCursor resolved(RowCursor sorted) {
        return Collisions.resolve(sorted, writer.newMapping(), newEffects());
    }

    private Effects newEffects() {
        Effects own = new Effects();
        effects.add(own);
        return own;
    }

    private MergeOutput outputOf(List<WrittenSSTable> written) {
        Effects all = new Effects();
        effects.forEach(all::addAll);
        return MergeOutput.of(written, read, new PurgeTally(), all);
    }
}
