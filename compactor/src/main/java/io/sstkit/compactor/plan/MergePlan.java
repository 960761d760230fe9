package io.sstkit.compactor.plan;

import io.sstkit.format.version.Descriptor;
import java.util.ArrayList;
import java.util.List;

/**
 * What one commit replaces.
 *
 * @param expired SSTables to drop unread
 * @param mayKeep whether an input that needs nothing may stay as it is
 */
public record MergePlan(List<Merge> merges, List<Candidate> expired, boolean mayKeep) {
    /** A plan that writes every input of its merges anew. */
    public MergePlan(List<Merge> merges, List<Candidate> expired) {
        this(merges, expired, false);
    }

    public MergePlan keeping(boolean allowed) {
        return new MergePlan(merges, expired, allowed);
    }

    public boolean isEmpty() {
        return merges.isEmpty() && expired.isEmpty();
    }

    /** The expired SSTables and those that the merges read. */
    public List<Candidate> inputs() {
        List<Candidate> inputs = new ArrayList<>(expired);
        for (Merge merge : merges) {
            inputs.addAll(merge.inputs());
        }
        return inputs;
    }

    public List<Descriptor> descriptors() {
        return inputs().stream().map(input -> input.sstable().descriptor()).toList();
    }

    /** The same with only its most urgent merge. */
    public MergePlan firstMergeOnly() {
        return new MergePlan(merges.subList(0, Math.min(1, merges.size())), expired);
    }
}
