package io.sstkit.compactor.merge;

import io.sstkit.compactor.plan.Merge;
import io.sstkit.compactor.reshape.TableMapping;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Version;
import io.sstkit.table.purge.PurgePolicy;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What all merges of a job have in common, in a form that can be sent to another process.
 *
 * @param version null for the highest among each merge's inputs
 * @param purge null to keep every tombstone, uncounted
 */
public record MergeRules(
        Map<String, String> compression,
        @Nullable Version version,
        Transforms transforms,
        @Nullable PurgePolicy purge)
        implements Serializable {
    public TableSchema schemaToWrite(TableSchema read) {
        return read.toBuilder().options(read.options().with("compression", compression)).build();
    }

    /** Another table has had no repair, and is in no node's commit log. */
    WriteSpec reshaped(WriteSpec read, TableMapping mapping) {
        SerializationHeader stored = read.header();
        TableSchema schema = schemaToWrite(mapping.target());
        return new WriteSpec(
                schema,
                mapping.partitioner(),
                WriteSpec.header(
                        mapping.target(),
                        column -> mapping.fills(column, stored::has),
                        stored.minTimestamp(),
                        stored.minLocalTime(),
                        stored.minTtl()),
                mapping.isSameTable() ? read.lineage() : Lineage.NONE);
    }

    /** The same, with the version that they would choose for these inputs. */
    public MergeRules withVersionFor(List<SSTable> inputs) {
        return new MergeRules(compression, versionFor(inputs), transforms, purge);
    }

    public Version versionFor(List<SSTable> inputs) {
        if (version != null) {
            return version;
        }
        return Collections.max(inputs.stream().map(input -> input.descriptor().version()).toList())
                .roundedUp();
    }

    /** Its header has each column that some input uses, even one that the schema lacks. */
    WriteSpec specFor(Table table, Merge merge, BiPredicate<SSTable, Column> uses) {
        List<SSTable> inputs = merge.sstables();
        List<Lineage> lineages = new ArrayList<>();
        long minTimestamp = Long.MAX_VALUE;
        long minLocalTime = Times.NEVER;
        int minTtl = Integer.MAX_VALUE;
        for (SSTable input : inputs) {
            lineages.add(input.stats().lineage());
            minTimestamp = Math.min(minTimestamp, input.stats().minTimestamp());
            minLocalTime = Math.min(minLocalTime, input.stats().minLocalTime());
            minTtl = Math.min(minTtl, input.stats().minTtl());
        }
        // Repairs and commit logs vouch for the inputs' data, and not for a part of it.
        boolean sameData = table.asOf() == null && !transforms.makePatch();
        TableSchema schema = schemaToWrite(table.schema());
        SerializationHeader header =
                WriteSpec.header(
                        schema,
                        column -> inputs.stream().anyMatch(input -> uses.test(input, column)),
                        minTimestamp,
                        minLocalTime,
                        minTtl);
        return new WriteSpec(
                schema,
                inputs.get(0).statistics().partitioner(),
                header,
                (sameData ? Lineage.combine(lineages) : Lineage.NONE).withLevel(merge.level()),
                table.order());
    }
}
