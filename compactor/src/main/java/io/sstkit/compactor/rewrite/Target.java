package io.sstkit.compactor.rewrite;

import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.format.version.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all outputs of a plan have in common.
 *
 * @param schema the table's reading schema, with the options to write by
 * @param version null for the highest among each job's inputs
 */
public record Target(TableSchema schema, @Nullable Version version) {
    Version versionFor(List<SSTable> inputs) {
        if (version != null) {
            return version;
        }
        return Collections.max(inputs.stream().map(input -> input.descriptor().version()).toList())
                .roundedUp();
    }

    /** Its header has the union of the inputs' columns, so that hidden ones are kept. */
    WriteSpec specFor(List<SSTable> inputs, int level) {
        Set<String> statics = new HashSet<>();
        Set<String> regulars = new HashSet<>();
        List<Lineage> lineages = new ArrayList<>();
        long minTimestamp = Long.MAX_VALUE;
        long minLocalTime = Times.NEVER;
        int minTtl = Integer.MAX_VALUE;
        for (SSTable input : inputs) {
            input.statistics().header().statics().forEach(column -> statics.add(column.name()));
            input.statistics().header().regulars().forEach(column -> regulars.add(column.name()));
            lineages.add(input.stats().lineage());
            minTimestamp = Math.min(minTimestamp, input.stats().minTimestamp());
            minLocalTime = Math.min(minLocalTime, input.stats().minLocalTime());
            minTtl = Math.min(minTtl, input.stats().minTtl());
        }
        SerializationHeader header =
                WriteSpec.header(
                        schema,
                        column -> (column.isStatic() ? statics : regulars).contains(column.name()),
                        minTimestamp,
                        minLocalTime,
                        minTtl);
        return new WriteSpec(
                schema,
                inputs.get(0).statistics().partitioner(),
                header,
                Lineage.combine(lineages).withLevel(level));
    }
}
