package io.sstkit.compactor.job;

import io.sstkit.compactor.merge.MergeOutput;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.plan.MergePlan;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterSession;
import java.util.List;
import java.util.function.Function;

/**
 * The one way to make SSTables from SSTables. If a job fails, nothing has changed.
 *
 * <pre>{@code
 * RewriteJob.of(RewriteSource.of(table), new CopyDestination(out, false))
 *         .selecting(Planner::oneByOne)
 *         .writing(new OutputFormat(Version.DA, null, null))
 *         .run();
 * }</pre>
 *
 * @param selection which SSTables to take, and which of those to merge together
 */
public record RewriteJob(
        RewriteSource source,
        Function<Planner, MergePlan> selection,
        Transforms transforms,
        PurgeRule purge,
        OutputFormat format,
        Resources resources,
        RewriteDestination destination) {

    /** Writes every token of every planned merge, once, into a staging area. */
    public interface Workers {
        List<MergeOutput> write(PlannedRewrite planned, Staging staging);
    }

    /** Merges all SSTables, and purges nothing. */
    public static RewriteJob of(RewriteSource source, RewriteDestination destination) {
        return new RewriteJob(
                source,
                Planner::major,
                Transforms.NONE,
                PurgeRule.NONE,
                OutputFormat.DEFAULT,
                Resources.DEFAULT,
                destination);
    }

    /** The same in a directory that the caller holds, and may be adding SSTables to. */
    public static RewriteJob through(WriterSession session) {
        return of(RewriteSource.of(session.folder()), new InPlace(session, false));
    }

    public RewriteJob reading(RewriteSource other) {
        return new RewriteJob(other, selection, transforms, purge, format, resources, destination);
    }

    public RewriteJob selecting(Function<Planner, MergePlan> other) {
        return new RewriteJob(source, other, transforms, purge, format, resources, destination);
    }

    public RewriteJob transforming(Transforms other) {
        return new RewriteJob(source, selection, other, purge, format, resources, destination);
    }

    public RewriteJob purging(PurgeRule other) {
        return new RewriteJob(source, selection, transforms, other, format, resources, destination);
    }

    public RewriteJob writing(OutputFormat other) {
        return new RewriteJob(source, selection, transforms, purge, other, resources, destination);
    }

    public RewriteJob using(Resources other) {
        return new RewriteJob(source, selection, transforms, purge, format, other, destination);
    }

    public RewriteResult run() {
        return destination.run(this, PlannedRewrite::write);
    }

    /** Plans and publishes here, but lets other processes do the writing. */
    public RewriteResult run(Workers workers) {
        return destination.run(rewritingAll(), workers);
    }

    /** For work that this process cannot do by keeping or copying an SSTable whole. */
    RewriteJob rewritingAll() {
        return selecting(planner -> selection.apply(planner).keeping(false));
    }

    /** Does all the work but keeps none of it, so the figures are exact. */
    public RewriteResult dryRun() {
        return DryRun.of(this);
    }
}
