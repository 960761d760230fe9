package io.sstkit.compactor.recover;

import io.sstkit.compactor.filter.RowSelection;
import io.sstkit.compactor.job.PurgeRule;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.merge.Transforms;
import io.sstkit.compactor.plan.Planner;
import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.schema.View;
import io.sstkit.table.TableSource;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to bring back.
 *
 * @param first the start of the window, which includes both its ends
 * @param where a CQL condition on the rows as they would be; null for all
 */
public record Recovery(
        Cause cause, Instant first, Instant last, @Nullable String where, OnAmbiguous onAmbiguous) {
    /** How the values were lost, and so which of their times the window is of. */
    public enum Cause {
        /** By deletions with a write time in the window. */
        DELETED,
        /** By TTLs that end in the window. */
        EXPIRED
    }

    /** What becomes of a tombstone that may be a deletion, or what is left of a write. */
    public enum OnAmbiguous {
        STOP,
        UNDO,
        KEEP;

        public static OnAmbiguous parse(String rule) {
            return InvalidRequestException.oneOf("--on-ambiguous", rule, List.of(values()));
        }
    }

    /** Makes a job write only the values to bring back, from one merge of all its SSTables. */
    public RewriteJob applyTo(RewriteJob job) {
        Window window = Window.of(first, last);
        Transforms.Step narrowing = narrowing(where, window.justBefore());
        return job.selecting(Planner::together)
                .purging(PurgeRule.NONE)
                .transforming(
                        cause == Cause.DELETED
                                ? new Undeletion(
                                                window,
                                                narrowing,
                                                Instant.now().getEpochSecond(),
                                                flushesOf(job),
                                                onAmbiguous)
                                        .transforms()
                                : new Unexpiry(window, narrowing).transforms());
    }

    private static Flushes flushesOf(RewriteJob job) {
        try (TableSource source = job.source().open()) {
            return new Flushes(source);
        }
    }

    /** Rows that the condition leaves out are not lost, so they stay out of the job's counts. */
    private static Transforms.Step narrowing(@Nullable String where, Instant now) {
        return (rows, context) ->
                where == null
                        ? rows
                        : RowSelection.where(where, now)
                                .apply(rows, new StepContext(context.table()));
    }

    static void requireRecoverable(TableSchema schema) {
        if (schema.isCounterTable()) {
            throw new InvalidRequestException(
                    schema.cqlName()
                            + " is a counter table. Counters have no TTL, and a deleted counter stays deleted whatever is imported.\n"
                            + "Read the old values as of a time before the deletion, and add them to a new table.");
        }
        View view = schema.view();
        if (view != null) {
            throw new InvalidRequestException(
                    schema.cqlName()
                            + " is a materialized view, whose deletions only follow those of its base table.\nRecover "
                            + view.base().cqlName()
                            + ", and send the result with sstableloader, which updates the view.");
        }
    }
}
