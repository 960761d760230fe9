package io.sstkit.compactor.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Merges SSTables of about the same size once there are enough of them, the smallest first. */
final class SizeTiered implements Strategy {
    private final int minThreshold;
    private final int maxThreshold;
    private final double bucketHigh;
    private final double smallSize;

    SizeTiered(StrategyOptions options) {
        minThreshold = options.minThreshold();
        maxThreshold = options.maxThreshold();
        bucketHigh = options.number("bucket_high", 1.5);
        smallSize = options.number("min_sstable_size", 50 << 20);
    }

    @Override
    public int maxDisjoint() {
        return minThreshold - 1;
    }

    @Override
    public List<Merge> minor(List<Candidate> sstables) {
        List<Merge> merges = new ArrayList<>();
        for (List<Candidate> tier : tiers(sstables)) {
            if (tier.size() >= minThreshold) {
                merges.add(mergeOf(tier));
            }
        }
        return merges;
    }

    /** A merge for as many of these SSTables as one may take, from the start. */
    Merge mergeOf(List<Candidate> sstables) {
        return Merge.unsplit(sstables.subList(0, Math.min(sstables.size(), maxThreshold)));
    }

    /** In ascending order no SSTable is below its tier's average, so bucket_low has no say. */
    private List<List<Candidate>> tiers(List<Candidate> sstables) {
        List<Candidate> ascending = new ArrayList<>(sstables);
        ascending.sort(Comparator.comparingLong(Candidate::bytes));
        List<List<Candidate>> tiers = new ArrayList<>();
        List<Candidate> tier = new ArrayList<>();
        double tierBytes = 0;
        for (Candidate sstable : ascending) {
            if (tier.isEmpty()
                    || sstable.bytes()
                            >= Math.max(smallSize, bucketHigh * tierBytes / tier.size())) {
                tier = new ArrayList<>();
                tiers.add(tier);
                tierBytes = 0;
            }
            tier.add(sstable);
            tierBytes += (double) sstable.bytes();
        }
        return tiers;
    }
}
