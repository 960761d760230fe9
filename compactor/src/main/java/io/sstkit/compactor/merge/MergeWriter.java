package io.sstkit.compactor.merge;

import static java.util.Objects.requireNonNull;

import io.sstkit.compactor.plan.Candidate;
import io.sstkit.compactor.plan.Merge;
import io.sstkit.compactor.reshape.ReshapingCursor;
import io.sstkit.compactor.reshape.TableMapping;
import io.sstkit.compactor.step.Effects;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Times;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.chunk.Digest;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.format.sstable.MultiPassMerge;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Version;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.purge.Purge;
import io.sstkit.table.purge.PurgePolicy;
import io.sstkit.writer.output.Output;
import io.sstkit.writer.output.SSTableSeries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One merge, ready to be written range by range. Safe for use by many threads. */
public final class MergeWriter {
    final List<SSTable> outsiders;
    final MergeRules rules;
    final Table table;

    private final Merge merge;
    private final List<SSTable> inputs;
    private final long filterBudget;
    private final @Nullable SalvageReader salvage;
    private final long[] cursorBytes;

    /**
     * @param outsiders the table's SSTables that stay, and so may block a purge
     * @param memory that of the whole job, a part of which is for the outsiders' Bloom filters
     * @param salvage null to fail on damage
     */
    public MergeWriter(
            Table table,
            Merge merge,
            List<SSTable> outsiders,
            MergeRules rules,
            long memory,
            @Nullable SalvageReader salvage) {
        this.table = table;
        this.merge = merge;
        this.inputs = merge.sstables();
        this.outsiders = outsiders;
        this.rules = rules;
        this.filterBudget = MemoryBudget.forFilters(memory);
        this.salvage = salvage;
        this.cursorBytes = MemoryBudget.cursorBytes(inputs);
    }

    public Version version() {
        return rules.versionFor(inputs);
    }

    public Merge merge() {
        return merge;
    }

    /** At most so many consecutive ranges that cover every token and share the work evenly. */
    List<TokenRange> split(int parts) {
        // A salvage cannot trust the index to find where a range starts.
        return Table.split(inputs, TokenRange.ALL, salvage == null ? parts : 1);
    }

    /** The memory with which one thread needs no scratch files. */
    long memoryForOnePass() {
        return openMerges() * MemoryBudget.toMerge(cursorBytes);
    }

    private int openMerges() {
        return rules.transforms().secondMerge() == null ? 1 : 2;
    }

    /**
     * Writes a range as one series of SSTables, on this thread. Under a new key, those are only the
     * first round of a {@link RekeyWriter}.
     *
     * @param memory what this call may use for buffers
     * @param progress is told of the input bytes read, as the work goes on
     */
    MergeOutput write(TokenRange range, Staging staging, long memory, LongConsumer progress) {
        if (changesKey()) {
            return new RekeyWriter(this, staging, memory).stage(range);
        }
        WriteSpec spec = specFor(range);
        PurgeTally tally = new PurgeTally();
        Map<String, Long> read = new HashMap<>();
        Effects effects = new Effects();
        try (SSTableSeries series = outputTo(staging, targetSpec(spec)).newSeries()) {
            try (MultiPassMerge passes = passes(staging, spec, memory);
                    RowCursor rows =
                            purged(
                                    merged(passes, range, read, effects, progress),
                                    spec.lineage(),
                                    tally)) {
                series.appendAll(
                        rules.transforms().reshape() == null
                                ? rows
                                : ReshapingCursor.of(rows, newMapping(), effects));
            }
            return MergeOutput.of(series.finish(), read, tally, effects);
        }
    }

    /** A salvage does not search for cells, since the search would stop at the damage. */
    WriteSpec specFor(TokenRange range) {
        return rules.specFor(
                table,
                merge,
                salvage == null
                        ? (input, column) -> ColumnUse.hasCells(input, column, range)
                        : ColumnUse::mayHaveCells);
    }

    /** Whether rows go through the sorter, and so must be written by a {@link RekeyWriter}. */
    public boolean changesKey() {
        return rules.transforms().reshape() != null && !newMapping().keepsKey();
    }

    TableMapping newMapping() {
        return new TableMapping(
                requireNonNull(rules.transforms().reshape()), new StepContext(table));
    }

    /** What to write with, given the spec that would serve the rows as they are read. */
    WriteSpec targetSpec(WriteSpec read) {
        return rules.transforms().reshape() == null ? read : rules.reshaped(read, newMapping());
    }

    Output outputTo(Staging staging, WriteSpec spec) {
        return new Output(staging, version(), spec, merge.targetSize());
    }

    MultiPassMerge passes(Staging staging, WriteSpec spec, long memory) {
        return new MultiPassMerge(
                table,
                MemoryBudget.of(memory / openMerges(), cursorBytes),
                () -> staging.newSSTable(version()).in(staging.scratch()),
                spec);
    }

    /**
     * The transformed merge of a range. Closing it adds each input's partitions to {@code read}.
     */
    RowCursor merged(
            MultiPassMerge passes,
            TokenRange range,
            Map<String, Long> read,
            Effects effects,
            LongConsumer progress) {
        StepContext context = new StepContext(table, effects);
        List<Supplier<RowCursor>> openers = new ArrayList<>();
        for (Candidate input : merge.inputs()) {
            if (range.isAll() || input.sstable().tokens().overlaps(range)) {
                List<Transforms.Step> steps =
                        rules.transforms().beforeMerge().stream()
                                .map(step -> step.forInput(input.sstable()))
                                .toList();
                openers.add(
                        () ->
                                Transforms.apply(
                                        steps,
                                        open(input, range, passes.readAhead(), read, progress),
                                        context));
            }
        }
        RowCursor rows = joinSecondMerge(passes.merge(openers), passes, range, context);
        return Transforms.apply(rules.transforms().afterMerge(), rows, context);
    }

    private RowCursor joinSecondMerge(
            RowCursor first, MultiPassMerge passes, TokenRange range, StepContext context) {
        Transforms.SecondMerge second = rules.transforms().secondMerge();
        if (second == null) {
            return first;
        }
        Transforms.Merges merges =
                (needs, select) -> {
                    List<Supplier<RowCursor>> openers = new ArrayList<>();
                    for (SSTable input : inputs) {
                        if (needs.test(input) && input.tokens().overlaps(range)) {
                            openers.add(
                                    () ->
                                            select.apply(
                                                    input,
                                                    input.cursor(
                                                            Scan.of(range), passes.readAhead())));
                        }
                    }
                    return passes.merge(openers);
                };
        return second.join(first, merges, context);
    }

    private RowCursor open(
            Candidate input,
            TokenRange range,
            int readAhead,
            Map<String, Long> read,
            LongConsumer progress) {
        SSTable sstable = input.sstable();
        RowCursor stored =
                salvage == null
                        ? sstable.wholePartitions(Scan.of(range), readAhead).packing()
                        : salvage.open(table, sstable);
        LongConsumer onClose = count -> read.merge(keyOf(sstable), count, Long::sum);
        return sstable.withoutLaterWrites(new CountingCursor(stored, input, progress, onClose));
    }

    private RowCursor purged(RowCursor rows, Lineage lineage, PurgeTally tally) {
        PurgePolicy policy = rules.purge();
        if (policy == null
                || inputs.stream().allMatch(input -> input.stats().minLocalTime() == Times.NEVER)) {
            return rows;
        }
        return new Purge(
                        policy,
                        lineage,
                        table.schema().hasStrictLiveness(),
                        outsiders,
                        filterBudget)
                .applyTo(rows, tally);
    }

    private static String keyOf(SSTable input) {
        return input.descriptor().location(Component.DATA);
    }

    /**
     * Proves that a job's outputs left out nothing of this merge.
     *
     * <p>A range starts where the index says, and indexes have no checksums. But each partition is
     * read for one range at most, so none was missed if as many were read as the input has.
     */
    public void checkComplete(List<MergeOutput> outputs) {
        for (SSTable input : inputs) {
            String key = keyOf(input);
            try {
                input.checkPartitionCount(
                        outputs.stream()
                                .mapToLong(output -> output.partitionsRead().getOrDefault(key, 0L))
                                .sum());
                if (!input.data().hasChecksums()) {
                    Digest.check(input.descriptor());
                }
            } catch (CorruptFileException e) {
                if (salvage == null) {
                    throw e;
                }
                salvage.doubt(input, e);
            }
        }
    }
}
