package io.sstkit.compactor.merge;

import io.sstkit.compactor.step.Effects;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.sstable.WrittenSSTable;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The staged result of one or more token ranges of a merge.
 *
 * @param sstables their names in the staging area, in key order
 * @param rows the rows that they hold
 * @param partitionsRead of each input, by the location of its Data.db
 */
public record MergeOutput(
        List<String> sstables,
        long rows,
        Map<String, Long> partitionsRead,
        PurgeTally tombstones,
        Effects effects)
        implements Serializable {
    /** What was read and counted, for a round whose SSTables were only a step on the way. */
    public MergeOutput withoutSSTables() {
        return new MergeOutput(List.of(), 0, partitionsRead, tombstones, effects);
    }

    /** SSTables that were copied whole, and whose rows were therefore not counted. */
    public static MergeOutput ofCopies(List<String> sstables) {
        return new MergeOutput(sstables, 0, Map.of(), new PurgeTally(), new Effects());
    }

    static MergeOutput of(
            List<WrittenSSTable> written,
            Map<String, Long> read,
            PurgeTally tally,
            Effects effects) {
        return new MergeOutput(
                written.stream().map(sstable -> sstable.descriptor().name()).toList(),
                written.stream().mapToLong(sstable -> sstable.stats().rows()).sum(),
                read,
                tally,
                effects);
    }
}
