package io.sstkit.compactor.job;

import io.sstkit.compactor.merge.ColumnUse;
import io.sstkit.compactor.plan.Candidate;
import io.sstkit.compactor.plan.Merge;
import io.sstkit.compactor.plan.MergePlan;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Component;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.MissingSSTable;
import io.sstkit.table.directory.SSTableFiles;
import java.util.ArrayList;
import java.util.List;

/** What a rewrite's inputs show that the user must be told of. */
final class InputChecks {
    private InputChecks() {}

    /**
     * A copy's schema.cql must have every column that its SSTables have, or a node refuses them.
     */
    static void requireKnownColumns(PlannedRewrite planned) {
        RewriteSource source = planned.job.source();
        for (Column column : planned.input.table.schema().storedColumns()) {
            if (source.options().hasSchema() && column.isHidden() && !column.wasDropped()) {
                for (Candidate input : planned.plan.inputs()) {
                    if (source.salvage()
                            ? ColumnUse.mayHaveCells(input.sstable(), column)
                            : ColumnUse.hasCells(input.sstable(), column, TokenRange.ALL)) {
                        throw unknownColumn(planned.input.table, input, column);
                    }
                }
            }
        }
    }

    private static InvalidRequestException unknownColumn(
            Table table, Candidate input, Column column) {
        long newest =
                table.sstables().stream()
                        .mapToLong(each -> each.stats().maxTimestamp())
                        .max()
                        .orElseThrow();
        String type = column.type().cqlName() + (column.isStatic() ? " static" : "");
        return new InvalidRequestException(
"""
%1$s has values of column %2$s, which the schema given lacks. A table with that schema would refuse the new SSTables.
Give the column its old name: only key columns can be renamed. If it was dropped, end the schema with this, which leaves its values out:
  ALTER TABLE %3$s ADD %2$s %4$s; ALTER TABLE %3$s DROP %2$s USING TIMESTAMP %5$s;\
"""
                        .formatted(
                                input.name(),
                                column.cqlName(),
                                table.schema().cqlName(),
                                type,
                                newest));
    }

    static List<String> warnings(TableSource source, RewriteInput opened, MergePlan plan) {
        List<String> indexFiles = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        source.historyWarning().ifPresent(warnings::add);
        for (TableSource.Copy copy : source.copies()) {
            if (!copy.snapshot().missing().isEmpty()) {
                warnings.add(MissingSSTable.describe(copy.snapshot().missing()));
            }
        }
        for (Merge merge : plan.merges()) {
            for (Candidate input : merge.inputs()) {
                SSTableFiles files = opened.filesOf(input.sstable());
                indexFiles.addAll(files.otherFiles());
                if (!input.sstable().data().hasChecksums() && !files.has(Component.DIGEST)) {
                    warnings.add(
                            input.name()
                                    + " has neither CRC.db nor Digest.crc32, so damage to its"
                                    + " values would be copied unnoticed.");
                }
            }
        }
        if (!indexFiles.isEmpty()) {
            warnings.add(
                    "The inputs have "
                            + Human.count(indexFiles.size(), "index component")
                            + " that sstkit cannot rebuild, such as "
                            + indexFiles.get(0)
                            + ". The new SSTables have none. A node builds them when it imports"
                            + " the SSTables or starts on them, and until it has finished refuses"
                            + " queries that need the index.");
        }
        return warnings;
    }
}
