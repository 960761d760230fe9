package io.sstkit.compactor.job;

import io.sstkit.compactor.step.Effects;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.salvage.Loss;
import io.sstkit.writer.publish.PublishedShare;
import java.util.List;

/**
 * What a rewrite did, or in a dry run would do. The API's {@code Report} documents the figures.
 *
 * @param location the table directory that was written, or the folder that holds the shares
 * @param unchanged the inputs that needed nothing, and so were kept or copied whole
 * @param shares empty unless the rows were divided among several directories
 */
public record RewriteResult(
        TableSchema schema,
        String location,
        Totals before,
        Totals after,
        List<String> droppedUnread,
        List<String> unchanged,
        PurgeTally tombstones,
        Effects effects,
        Provenance provenance,
        List<String> warnings,
        List<Loss> losses,
        List<PublishedShare> shares) {

    /** Some SSTables by name, the size of all their files, and the rows that they store. */
    public record Totals(List<String> sstables, long bytes, long rows) {}
}
