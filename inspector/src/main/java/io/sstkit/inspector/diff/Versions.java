package io.sstkit.inspector.diff;

import io.sstkit.core.merge.RowMerger;
import io.sstkit.core.merge.TieBreak;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Row;
import io.sstkit.inspector.diff.Difference.Version;
import java.util.ArrayList;
import java.util.List;

/** Sorts the copies of one thing into versions, and finds the winner. For one thread. */
final class Versions {
    private final List<String> names;
    private final Agreement agreement;

    /**
     * What is past grace makes no difference, but may be the reason for one, and must then show.
     */
    private final Agreement literally;

    private final RowMerger merger = new RowMerger(TieBreak.CASSANDRA);
    private final Row merged = new Row();

    Versions(List<String> names, Agreement agreement) {
        this.names = names;
        this.agreement = agreement;
        this.literally = agreement.forgettingNothing();
    }

    /** Takes each copy's partition or range deletion, and any wider one that is in force there. */
    List<Version> ofDeletions(Deletion[] deletions, Deletion[] covers) {
        Row[] rows = new Row[deletions.length];
        for (int copy = 0; copy < rows.length; copy++) {
            rows[copy] = new Row();
            rows[copy].deletion().set(deletions[copy]);
        }
        return ofRows(rows, covers);
    }

    /** Takes each copy's row, and the deletion that is in force at its place. */
    List<Version> ofRows(Row[] rows, Deletion[] covers) {
        Deletion strongest = new Deletion();
        for (int copy = 0; copy < rows.length; copy++) {
            strongest.raiseTo(covers[copy]);
            merger.add(rows[copy]);
        }
        merger.mergeInto(merged, strongest);

        List<Version> versions = new ArrayList<>();
        boolean[] sorted = new boolean[rows.length];
        boolean hasWinner = false;
        for (int first = 0; first < rows.length; first++) {
            List<String> copies = new ArrayList<>();
            for (int copy = first; !sorted[first] && copy < rows.length; copy++) {
                if (!sorted[copy]
                        && same(literally, rows[first], covers[first], rows[copy], covers[copy])) {
                    copies.add(names.get(copy));
                    sorted[copy] = copy != first;
                }
            }
            if (!copies.isEmpty()) {
                boolean wins = same(agreement, rows[first], covers[first], merged, strongest);
                versions.add(version(copies, wins, rows[first], covers[first], rows));
                hasWinner |= wins;
            }
        }
        if (!hasWinner) {
            versions.add(version(List.of(), true, merged, strongest, rows));
        }
        return versions;
    }

    /** A copy that has deleted a row knows more than one that has never heard of it. */
    private static boolean same(Agreement by, Row a, Deletion aCover, Row b, Deletion bCover) {
        return by.rows(a, b) && (!a.isEmpty() || !b.isEmpty() || by.deletions(aCover, bCover));
    }

    private Version version(List<String> copies, boolean wins, Row row, Deletion cover, Row[] all) {
        Row disputed = new Row();
        for (Row other : all) {
            if (!literally.deletions(row.deletion(), other.deletion())) {
                disputed.deletion().set(row.deletion());
            }
            if (!literally.liveness(row.liveness(), other.liveness())) {
                disputed.liveness().set(row.liveness());
            }
        }
        for (int i = 0; i < row.cellCount(); i++) {
            if (isDisputed(row.cell(i), all)) {
                disputed.addCell(row.cell(i));
            }
        }
        return new Version(copies, wins, disputed.copy(), cover.copy());
    }

    private boolean isDisputed(Cell cell, Row[] all) {
        for (Row other : all) {
            if (!literally.cells(cell, other.versionOf(cell))) {
                return true;
            }
        }
        return false;
    }
}
