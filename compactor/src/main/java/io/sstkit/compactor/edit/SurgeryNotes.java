package io.sstkit.compactor.edit;

import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.step.Effects;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * What a rewrite's summary says beyond its figures.
 *
 * @param remarks sentences on the columns that a new schema drops and adds, and on stale indexes
 * @param otherCopies the places beside the source that hold something that is dropped
 * @param inSource finds the same in the source itself, which takes the finished job
 * @param erases whether rows are removed from a table, and not just picked for a copy
 * @param inPlace whether the new files take the place of the old ones
 * @param examples empty except in a dry run
 */
public record SurgeryNotes(
        List<String> remarks,
        List<String> otherCopies,
        Function<RewriteResult, List<String>> inSource,
        boolean erases,
        boolean inPlace,
        List<Preview.Example> examples) {

    /** The places that still hold what the rewrite dropped. */
    public List<String> heldBy(RewriteResult result) {
        List<String> places = new ArrayList<>(inSource.apply(result));
        places.addAll(otherCopies);
        return places;
    }

    /** The lines that follow the figures. */
    public List<String> lines(RewriteResult result, boolean dryRun) {
        Effects effects = result.effects();
        List<String> lines = new ArrayList<>();
        effects.seen().forEach(effect -> lines.add("  " + effect.describe(effects.count(effect))));
        List<String> heldBy = heldBy(result);
        if (erases && !OtherCopies.dropsAnything(effects)) {
            lines.add(
                    heldBy.isEmpty()
                            ? "  Nothing was found to drop."
                            : "  No current row was found to drop.");
        }
        lines.addAll(remarks);
        examples.forEach(example -> lines.addAll(example.lines()));
        if (erases && !heldBy.isEmpty()) {
            lines.add("What is dropped is still held by:");
            heldBy.forEach(place -> lines.add("  " + place));
        }
        if (erases) {
            lines.add(
                    "Every replica needs the same rewrite, or a repair brings the rows back. Backups kept elsewhere hold them too.");
        }
        if (!dryRun && !effects.seen().isEmpty()) {
            lines.add(
                    inPlace
                            ? "The old files are replaced here. Importing the new ones elsewhere only adds to a table, and removes nothing."
                            : "An import only adds to a table. To take effect, these files must replace the old ones, or go into an empty table.");
        }
        return lines;
    }
}
