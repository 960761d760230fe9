package io.sstkit.compactor.plan;

import io.sstkit.table.purge.TimeWindows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;

/**
 * Keeps SSTables apart by the window of their newest write, so that each window can expire whole.
 * The newest window is size-tiered, and every older one is merged into a single SSTable.
 */
final class TimeWindow implements Strategy {
    private final SizeTiered tiers;
    private final TimeWindows timeWindows;

    TimeWindow(StrategyOptions options) {
        tiers = new SizeTiered(options);
        timeWindows = new TimeWindows(options.written());
    }

    @Override
    public int maxDisjoint() {
        return tiers.maxDisjoint();
    }

    @Override
    public List<Merge> minor(List<Candidate> sstables) {
        NavigableMap<Long, List<Candidate>> windows =
                timeWindows.group(sstables, Candidate::sstable);
        List<Merge> merges = new ArrayList<>(tiers.minor(windows.pollLastEntry().getValue()));
        for (List<Candidate> window : windows.descendingMap().values()) {
            if (window.size() > 1) {
                window.sort(Comparator.comparingLong(Candidate::bytes));
                merges.add(tiers.mergeOf(window));
            }
        }
        return merges;
    }

    @Override
    public List<Merge> major(List<Candidate> sstables) {
        List<Merge> merges = new ArrayList<>();
        for (List<Candidate> window : timeWindows.group(sstables, Candidate::sstable).values()) {
            merges.add(new Merge(window, 0, targetSize()));
        }
        return merges;
    }
}
