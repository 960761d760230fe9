package io.sstkit.compactor.plan;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableOptions;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Listing;
import io.sstkit.table.directory.SSTableFiles;
import io.sstkit.table.purge.Cohorts;
import io.sstkit.table.purge.FullyExpired;
import io.sstkit.table.purge.PurgePolicy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Plans for one table. The same SSTables, schema and policy always give the same plan. */
public final class Planner {
    private final Table table;
    private final PurgePolicy policy;
    private final List<Candidate> all = new ArrayList<>();

    public Planner(Table table, Function<SSTable, SSTableFiles> filesOf, PurgePolicy policy) {
        this.table = table;
        this.policy = policy;
        for (SSTable sstable : table.sstables()) {
            Listing.Entry data = filesOf.apply(sstable).entry(Component.DATA).orElseThrow();
            all.add(new Candidate(sstable, data.size(), data.modifiedMillis() / 1000));
        }
    }

    public Table table() {
        return table;
    }

    /** Everything, in as few merges as the strategy allows. What needs nothing may stay. */
    public MergePlan major() {
        return plan(all, strategy()::major).keeping(true);
    }

    /** Everything in one merge, even repaired with unrepaired, so that each row is seen whole. */
    public MergePlan together() {
        return new MergePlan(
                all.isEmpty() ? List.of() : List.of(new Merge(all, 0, strategy().targetSize())),
                List.of());
    }

    /** What the table's strategy picks. */
    public MergePlan minor() {
        Strategy strategy = strategy();
        TombstoneSweep sweep = new TombstoneSweep(strategyOptions(), policy);
        return plan(
                all,
                group -> {
                    List<Merge> merges = strategy.minor(group);
                    return merges.isEmpty() ? sweep.pick(group, all) : merges;
                });
    }

    private List<Candidate> find(Collection<String> names) {
        Set<String> missing = new LinkedHashSet<>(names);
        List<Candidate> chosen = new ArrayList<>();
        for (Candidate sstable : all) {
            if (names.contains(sstable.name())) {
                missing.remove(sstable.name());
                chosen.add(sstable);
            }
        }
        if (!missing.isEmpty()) {
            throw new InvalidRequestException(
                    "The directory has no live SSTable named "
                            + String.join(" or ", missing)
                            + ".\nRun 'sstkit describe' on it to list them.");
        }
        return chosen;
    }

    /** The SSTables with these names, such as {@code nb-7-big}, merged whatever the strategy. */
    public MergePlan named(Collection<String> names) {
        long targetSize = strategy().targetSize();
        // A lone SSTable keeps its place in its level; a wider output could overlap others there.
        return plan(
                find(names),
                group ->
                        List.of(
                                new Merge(
                                        group,
                                        group.size() == 1 ? group.get(0).level() : 0,
                                        targetSize)));
    }

    /** Every SSTable by itself, so that nothing is merged away or dropped. */
    public MergePlan oneByOne() {
        return eachByItself(all);
    }

    public MergePlan oneByOne(Collection<String> names) {
        return eachByItself(find(names));
    }

    private static MergePlan eachByItself(List<Candidate> chosen) {
        List<Merge> merges = new ArrayList<>();
        for (Candidate sstable : chosen) {
            merges.add(new Merge(List.of(sstable), sstable.level(), Merge.UNSPLIT));
        }
        return new MergePlan(merges, List.of());
    }

    /**
     * The merges that minor compactions have ahead, not counting those that their outputs cause.
     */
    public List<Merge> backlog() {
        Strategy strategy = strategy();
        List<Merge> backlog = new ArrayList<>();
        for (List<Candidate> left : Cohorts.byRepairState(all, Candidate::sstable)) {
            while (!left.isEmpty()) {
                List<Merge> merges = strategy.minor(left);
                if (merges.isEmpty()) {
                    break;
                }
                backlog.addAll(merges);
                merges.forEach(merge -> left.removeAll(merge.inputs()));
            }
        }
        return backlog;
    }

    /** False if the table's {@code compaction} option turns automatic compaction off. */
    public boolean isAutomatic() {
        return isAutomatic(table.schema().options());
    }

    /** Into how many token ranges new data may be cut without making a minor compaction due. */
    public static int maxDisjoint(TableOptions table) {
        return isAutomatic(table) ? Strategy.of(table).maxDisjoint() : Integer.MAX_VALUE;
    }

    private static boolean isAutomatic(TableOptions table) {
        return new StrategyOptions(table.compactionOptions()).flag("enabled", true);
    }

    private MergePlan plan(
            List<Candidate> chosen, Function<List<Candidate>, List<Merge>> mergesOfGroup) {
        List<Candidate> expired = new ArrayList<>();
        List<Candidate> rest = new ArrayList<>();
        for (Candidate sstable : chosen) {
            (FullyExpired.test(sstable.sstable(), table, policy) ? expired : rest).add(sstable);
        }
        List<Merge> merges = new ArrayList<>();
        for (List<Candidate> group : Cohorts.byRepairState(rest, Candidate::sstable)) {
            merges.addAll(mergesOfGroup.apply(group));
        }
        return new MergePlan(merges, expired);
    }

    private Strategy strategy() {
        return Strategy.of(table.schema().options());
    }

    private StrategyOptions strategyOptions() {
        return new StrategyOptions(table.schema().options().compactionOptions());
    }
}
