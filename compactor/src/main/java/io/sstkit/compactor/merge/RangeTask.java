package io.sstkit.compactor.merge;

import io.sstkit.compactor.plan.Candidate;
import io.sstkit.compactor.plan.Merge;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Descriptor;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.Staging;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One token range of one merge, for another process to write. It names every SSTable that bears on
 * the range, so that process neither lists the directory nor opens the rest.
 *
 * @param outsiders the SSTables that stay in the table, and so may block a purge
 * @param cql the table's schema; null if only the files tell it
 * @param sorted for the second round under a new key, the SSTables that the first has staged
 */
public record RangeTask(
        TokenRange range,
        List<Input> inputs,
        List<Input> outsiders,
        int level,
        long targetSize,
        @Nullable String cql,
        @Nullable Instant asOf,
        MergeRules rules,
        List<String> sorted)
        implements Serializable {
    record Input(String folder, String name) implements Serializable {}

    /** At most so many tasks, which together write all of a merge. */
    public static List<RangeTask> cut(MergeWriter writer, int parts, @Nullable String cql) {
        Merge merge = writer.merge();
        // A task sees only some of the inputs, so the version is settled here.
        MergeRules rules = writer.rules.withVersionFor(merge.sstables());
        List<RangeTask> tasks = new ArrayList<>();
        for (TokenRange range : writer.split(parts)) {
            List<Input> inputs = overlapping(merge.sstables(), range);
            if (!inputs.isEmpty()) {
                tasks.add(
                        new RangeTask(
                                range,
                                inputs,
                                overlapping(writer.outsiders, range),
                                merge.level(),
                                merge.targetSize(),
                                cql,
                                writer.table.asOf(),
                                rules,
                                List.of()));
            }
        }
        return tasks;
    }

    /** A task of the second round, for a range of new tokens. Its inputs only tell the schema. */
    public RangeTask merging(List<String> staged, TokenRange newTokens) {
        return new RangeTask(
                newTokens, inputs, List.of(), level, targetSize, cql, asOf, rules, staged);
    }

    private static List<Input> overlapping(List<SSTable> sstables, TokenRange range) {
        return sstables.stream()
                .filter(sstable -> sstable.tokens().overlaps(range))
                .map(SSTable::descriptor)
                .map(sstable -> new Input(sstable.storedIn(), sstable.name()))
                .toList();
    }

    /** Writes the range on this thread. The function opens a folder by its location. */
    public MergeOutput write(Function<String, Folder> folders, Staging staging, long memory) {
        List<Descriptor> all =
                Stream.concat(inputs.stream(), outsiders.stream())
                        .map(each -> Descriptor.named(folders.apply(each.folder()), each.name()))
                        .toList();
        TableSchema schema = cql == null ? null : SchemaParser.parse(cql);
        TableName name = TableName.of(all.get(0).folder());
        try (Table table = new Table(all, schema, name, Table.SideFileOpener.NONE, asOf)) {
            // Sizes and ages serve only planning and progress.
            List<Candidate> read =
                    table.sstables().stream()
                            .limit(inputs.size())
                            .map(sstable -> new Candidate(sstable, 0, 0))
                            .toList();
            List<SSTable> others = table.sstables().subList(inputs.size(), all.size());
            MergeWriter writer =
                    new MergeWriter(
                            table, new Merge(read, level, targetSize), others, rules, memory, null);
            return !sorted.isEmpty()
                    ? new RekeyWriter(writer, staging, memory).merge(range, sorted)
                    : writer.write(
                            range, staging, memory - MemoryBudget.forFilters(memory), bytes -> {});
        }
    }
}
