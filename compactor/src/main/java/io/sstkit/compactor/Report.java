package io.sstkit.compactor;

import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.core.api.Internal;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.directory.Provenance;
import io.sstkit.format.purge.PurgeTally;
import io.sstkit.format.salvage.Loss;
import java.util.List;

/**
 * What a compaction did.
 *
 * @param before the SSTables that it took. One that needed nothing is also among those after, in
 *     place under the same name; its tombstones are not counted
 * @param droppedUnread those among them that had fully expired; their tombstones are not counted
 * @param provenance that of the source directory beforehand
 * @param losses what a salvage could not copy, or cannot vouch for
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public record Report(
        Side before,
        Side after,
        List<String> droppedUnread,
        PurgeTally tombstones,
        Provenance provenance,
        List<String> warnings,
        List<Loss> losses) {

    /**
     * Some SSTables, by name.
     *
     * @param bytes the size of all their files
     * @param rows stored rows, live or not, counted once for each SSTable that holds a version
     */
    public record Side(List<String> sstables, long bytes, long rows) {}

    /**
     * The documented part of a result.
     *
     * @hidden
     */
    @Internal
    public static Report of(RewriteResult result) {
        return new Report(
                sideOf(result.before()),
                sideOf(result.after()),
                result.droppedUnread(),
                result.tombstones(),
                result.provenance(),
                result.warnings().stream().map(SstkitException::forProgram).toList(),
                result.losses());
    }

    private static Side sideOf(RewriteResult.Totals totals) {
        return new Side(totals.sstables(), totals.bytes(), totals.rows());
    }
}
