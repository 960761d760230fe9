package io.sstkit.compactor.restore;

import io.sstkit.compactor.job.OutputFormat;
import io.sstkit.compactor.job.Resources;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.View;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.table.catalog.CatalogTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Merges the replicas of each chosen table into one copy, with all times and tombstones.
 *
 * <p>Every table is checked before the first is written. Each is then published by itself, so the
 * same job carries on after an interruption with the tables that are left.
 *
 * @param tables the tables and keyspaces to restore; none for all
 */
public record RestoreJob(
        Catalog catalog,
        List<String> tables,
        RestoreTarget target,
        OutputFormat format,
        Resources resources) {
    /**
     * Tells of each table as soon as it is complete. A warning may come more than once. A dry run
     * does all the work and keeps none of it.
     */
    public void run(boolean dryRun, Consumer<String> warnings, Consumer<RestoredTable> done) {
        catalog.requireOutside(target.out());
        List<CatalogTable> chosen = choose(warnings);
        target.check(chosen.stream().map(CatalogTable::name).toList());
        Map<String, TableRestore> restores = new LinkedHashMap<>();
        for (CatalogTable table : chosen) {
            TableRestore restore = new TableRestore(table, this, warnings);
            if (restores.putIfAbsent(restore.target(), restore) != null) {
                throw new InvalidRequestException(
                        "The schema given makes both "
                                + table
                                + " and another table into "
                                + restore.target()
                                + ".\nGive a schema that has every table, or choose one with --table.");
            }
        }
        boolean covered = true;
        for (TableRestore restore : restores.values()) {
            RestoredTable restored = restore.run(dryRun, warnings);
            if (restored.result() != null) {
                restored.result().warnings().forEach(warnings);
            }
            restored.findings().forEach(warnings);
            covered &= restored.gap() == null;
            done.accept(restored);
        }
        if (covered && !catalog.ring().absentNodes().isEmpty()) {
            warnings.accept(catalog.ring().describeAbsent());
        }
    }

    private List<CatalogTable> choose(Consumer<String> warnings) {
        List<CatalogTable> chosen = new ArrayList<>();
        for (CatalogTable table : catalog.select(tables)) {
            if (Catalog.isSystem(table.name().keyspace())) {
                throw new InvalidRequestException(
                        table
                                + " is in a system keyspace, which describes its own cluster and would harm another.\nRead it with 'sstkit query'.");
            }
            View view = table.schema().view();
            if (view == null) {
                chosen.add(table);
            } else {
                warnings.accept(
                        table
                                + " is a materialized view, and is left out. Create it once "
                                + view.base().cqlName()
                                + " is imported, and the cluster builds it; 'sstkit schema' prints its definition.");
            }
        }
        if (chosen.isEmpty()) {
            throw new InvalidRequestException("The sources hold no table to restore.");
        }
        return chosen;
    }
}
