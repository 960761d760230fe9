package io.sstkit.compactor.edit;

import io.sstkit.compactor.filter.RowSelection;
import io.sstkit.compactor.filter.Sample;
import io.sstkit.compactor.job.InPlace;
import io.sstkit.compactor.job.PurgeRule;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.plan.MergePlan;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.compactor.reshape.Reshape;
import io.sstkit.compactor.reshape.TableMapping;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.compactor.time.TtlChange;
import io.sstkit.compactor.time.WriteTimeFix;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.table.OtherReplicas;
import io.sstkit.table.TableSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The edits of one rewrite. They act in the order of these components.
 *
 * @param now when the edits judge TTLs
 * @param asOf null to take all writes and deletions
 * @param fix null to keep write times
 * @param isOnlyCopy whether the user has said that the result will meet no other replica
 * @param ttl null to keep TTLs
 * @param reshape null to keep the schema and the values
 */
public record Surgery(
        Instant now,
        @Nullable Instant asOf,
        @Nullable WriteTimeFix fix,
        boolean isOnlyCopy,
        @Nullable Sample sample,
        List<RowSelection> selections,
        @Nullable TtlChange ttl,
        @Nullable Reshape reshape) {

    /** Makes a job carry out the edits. It purges nothing. */
    public RewriteJob applyTo(RewriteJob job) {
        if (job.destination() instanceof InPlace && now.isAfter(Instant.now())) {
            // Edits erase expired values, and by then some that are live today will have expired.
            throw new InvalidRequestException(
                    "The time given (--now) is in the future, and rewriting as of then could destroy data that is live today.\nRewrite as of the present, or into another directory (--out).");
        }
        List<Transforms.Step> steps = new ArrayList<>();
        Stream.of(fix, sample).filter(Objects::nonNull).forEach(steps::add);
        steps.addAll(selections);
        Stream.ofNullable(ttl).forEach(steps::add);
        RewriteSource source = job.source();
        List<Transforms.Step> first =
                fix == null
                        ? List.of()
                        : List.of(fix.beforeMerge(!isOnlyCopy && hasReplicas(source)));
        return job.reading(
                        asOf == null
                                ? source
                                : new RewriteSource(
                                        source.copies(), source.options().withAsOf(asOf), false))
                .selecting(this::plan)
                .purging(PurgeRule.NONE)
                .transforming(new Transforms(first, steps, null, reshape));
    }

    private static boolean hasReplicas(RewriteSource source) {
        try (TableSource opened = source.open()) {
            return OtherReplicas.mayExist(opened);
        }
    }

    /**
     * Time windows and states of repair stay apart, as in a compaction, if only partition keys
     * decide. Any other edit must see each row whole.
     */
    private MergePlan plan(Planner planner) {
        StepContext context = new StepContext(planner.table());
        boolean byKeysAlone =
                fix == null
                        && ttl == null
                        && reshape == null
                        && selections.stream()
                                .allMatch(selection -> selection.decidesByPartitionKey(context));
        return byKeysAlone ? planner.major() : planner.together();
    }

    /** Looks at the source of such a job. Call it first, since the job may replace the source. */
    public SurgeryNotes notesOn(RewriteJob job, boolean dryRun) {
        try (TableSource source = job.source().open()) {
            job.transforms().check(source.table());
            boolean inPlace = job.destination() instanceof InPlace;
            OtherCopies copies = new OtherCopies(selections);
            List<String> notes = new ArrayList<>();
            if (reshape != null) {
                notes.addAll(new TableMapping(reshape, new StepContext(source.table())).notes());
            }
            if (inPlace) {
                OtherCopies.nodeIndexesIn(source.snapshot().folder())
                        .forEach(
                                index ->
                                        notes.add(
                                                "The node's index in "
                                                        + index.location()
                                                        + " is not rewritten. Delete that folder while the node is stopped, and run 'nodetool rebuild_index' once it is up."));
            }
            return new SurgeryNotes(
                    notes,
                    selections.isEmpty() ? List.of() : copies.beside(source),
                    result ->
                            selections.isEmpty() ? List.of() : copies.inSource(job, result, dryRun),
                    selections.stream().anyMatch(selection -> !selection.keeps())
                            || (inPlace && !selections.isEmpty()),
                    inPlace,
                    dryRun ? Preview.of(source.table(), job.transforms()) : List.of());
        }
    }
}
