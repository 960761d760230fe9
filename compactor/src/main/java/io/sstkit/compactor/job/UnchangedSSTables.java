package io.sstkit.compactor.job;

import io.sstkit.compactor.merge.MergeRules;
import io.sstkit.compactor.merge.MergeScheduler;
import io.sstkit.compactor.plan.Candidate;
import io.sstkit.compactor.plan.Merge;
import io.sstkit.core.error.CorruptFileException;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Parallel;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.sstable.IntegrityCheck;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.statistics.Stats;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.Version;
import io.sstkit.storage.MissingFileException;
import io.sstkit.table.directory.SSTableFiles;
import io.sstkit.table.purge.PurgePolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Chooses the inputs that a compaction would only write out again. They stay where they are, or are
 * copied whole, so their tombstones are not counted. One that fails the {@link IntegrityCheck} is
 * merged after all, which mends or reports its damage.
 */
final class UnchangedSSTables {

    private final RewriteInput input;
    private final MergeRules rules;
    private final TableSchema schema;
    private final List<Candidate> sstables = new ArrayList<>();

    /** The schema has the options to write by. */
    UnchangedSSTables(RewriteInput input, MergeRules rules, TableSchema schema) {
        this.input = input;
        this.rules = rules;
        this.schema = schema;
    }

    List<Candidate> sstables() {
        return sstables;
    }

    /**
     * Takes what needs nothing out of a merge, and returns the rest. That is one merge for each gap
     * between those taken, so that no output overlaps them.
     */
    List<Merge> takeFrom(Merge merge, int threads, LongConsumer progress) {
        long outputSize = MergeScheduler.outputSize(merge, threads);
        List<Candidate> large = new ArrayList<>();
        for (Candidate each : merge.inputs()) {
            // Small SSTables are still joined, and those far above the target size are still cut.
            if (each.bytes() >= outputSize / 2 && each.bytes() / 2 <= merge.targetSize()) {
                large.add(each);
            }
        }
        Version version = rules.versionFor(merge.sstables());
        try {
            large.removeIf(
                    each ->
                            overlapsAnother(each, merge)
                                    || !needsNothing(each.sstable(), version, merge.level()));
            int interval = schema.options().minIndexInterval();
            List<Boolean> isSound =
                    Parallel.map(
                            large,
                            threads,
                            each -> IntegrityCheck.passes(each.sstable(), interval, progress));
            for (int i = large.size() - 1; i >= 0; i--) {
                if (!isSound.get(i)) {
                    large.remove(i);
                }
            }
        } catch (CorruptFileException | MissingFileException e) {
            // The merge either does without that file, or reports it.
            large.clear();
        }
        if (large.isEmpty()) {
            return List.of(merge);
        }
        large.sort(Comparator.comparingLong(each -> each.sstable().tokens().first()));
        sstables.addAll(large);
        List<Candidate> left = new ArrayList<>(merge.inputs());
        left.removeIf(each -> large.stream().anyMatch(taken -> taken.sstable() == each.sstable()));
        List<Merge> rest = new ArrayList<>();
        for (int i = 0; i <= large.size(); i++) {
            long end = i < large.size() ? large.get(i).sstable().tokens().first() : Long.MAX_VALUE;
            List<Candidate> gap =
                    left.stream().filter(each -> each.sstable().tokens().last() <= end).toList();
            left.removeIf(each -> each.sstable().tokens().last() <= end);
            if (!gap.isEmpty()) {
                rest.add(new Merge(gap, merge.level(), merge.targetSize()));
            }
        }
        return rest;
    }

    private static boolean overlapsAnother(Candidate one, Merge merge) {
        for (Candidate other : merge.inputs()) {
            if (other.sstable() != one.sstable()
                    && other.sstable().tokens().overlaps(one.sstable().tokens())) {
                return true;
            }
        }
        return false;
    }

    private boolean needsNothing(SSTable sstable, Version version, int level) {
        SSTableFiles files = input.filesOf(sstable);
        double fpChance = schema.options().bloomFilterFpChance();
        return sstable.descriptor().version() == version
                && version.hasStatisticsChecksums()
                && sstable.stats().lineage().level() == level
                && sstable.statistics().bloomFilterFpChance() == fpChance
                && (fpChance >= 1 || files.has(Component.FILTER))
                && files.otherFiles().isEmpty()
                && sstable.hasIndex()
                && schema.indexes().isEmpty()
                && isStoredAsWanted(sstable.data())
                && !hasDroppedColumn(sstable)
                && hasNothingToPurge(sstable.stats());
    }

    private boolean isStoredAsWanted(ChunkedFile data) {
        CompressionOptions wanted = schema.options().compression().withoutDictionary();
        return data.hasChecksums() && data.compression().toMap().equals(wanted.toMap());
    }

    private boolean hasDroppedColumn(SSTable sstable) {
        for (Column column : input.table.schema().storedColumns()) {
            if ((column.isHidden() || column.wasDropped())
                    && sstable.statistics().header().has(column)) {
                return true;
            }
        }
        return false;
    }

    /** A view's rows can be purged for lack of liveness, which statistics do not show. */
    private boolean hasNothingToPurge(Stats stats) {
        PurgePolicy policy = rules.purge();
        if (policy == null) {
            return true;
        }
        boolean isAllInGrace =
                stats.maxTtl() == Times.NO_TTL
                        && policy.knowsGrace()
                        && stats.minLocalTime() >= policy.gcBefore();
        return !schema.hasStrictLiveness() && (isAllInGrace || stats.minLocalTime() > policy.now());
    }
}
