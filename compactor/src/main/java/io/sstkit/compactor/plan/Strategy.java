package io.sstkit.compactor.plan;

import io.sstkit.core.schema.TableOptions;
import io.sstkit.table.purge.TimeWindows;
import io.sstkit.writer.output.Output;
import java.util.List;

/** A table's compaction strategy. It is given SSTables in one state of repair, oldest first. */
interface Strategy {
    /** Merges that can run side by side, the most urgent first; none if all is in order. */
    List<Merge> minor(List<Candidate> sstables);

    /** Merges that together take every SSTable. */
    default List<Merge> major(List<Candidate> sstables) {
        return List.of(new Merge(sstables, 0, targetSize()));
    }

    default long targetSize() {
        return Output.DEFAULT_TARGET_SIZE;
    }

    /** How many new SSTables it leaves alone, if they are of one size and do not overlap. */
    default int maxDisjoint() {
        return Integer.MAX_VALUE;
    }

    /** A strategy of another vendor or age is taken for size-tiered. */
    static Strategy of(TableOptions table) {
        StrategyOptions options = new StrategyOptions(table.compactionOptions());
        return switch (table.compactionClass()) {
            case "LeveledCompactionStrategy" -> new Leveled(options);
            case TimeWindows.STRATEGY -> new TimeWindow(options);
            case "UnifiedCompactionStrategy" -> new Unified(options);
            default -> new SizeTiered(options);
        };
    }
}
