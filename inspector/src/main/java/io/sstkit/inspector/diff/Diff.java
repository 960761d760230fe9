package io.sstkit.inspector.diff;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.token.TokenRange;
import io.sstkit.core.work.Closing;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.core.work.OrderedOutput.Outlet;
import io.sstkit.format.purge.PurgePolicy;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.report.Form;
import io.sstkit.inspector.report.KeyText;
import io.sstkit.inspector.report.Ranges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Compares copies of a table, range by range on several threads, and streams what differs. */
public final class Diff {
    /**
     * One copy.
     *
     * @param name unique among the copies
     * @param sstables some of the table's
     */
    public record Copy(String name, List<SSTable> sstables) {}

    /** Tokens, and the copies that should all hold them. */
    public record Stretch(TokenRange tokens, List<Copy> copies) {}

    private final Table table;
    private final Agreement agreement;
    private final Form form;
    private final KeyText keys;

    /**
     * Prepares a comparison.
     *
     * @param table holds the SSTables of all copies, so that they are read by one schema
     * @param policy only its time and its grace period count
     */
    public Diff(Table table, PurgePolicy policy, Form form) {
        this.table = table;
        this.agreement = new Agreement(policy.now(), policy.gcBefore());
        this.form = form;
        this.keys = new KeyText(table);
    }

    /** Writes the differences in the order of the stretches, which must be that of their tokens. */
    public DiffSummary write(List<Stretch> stretches, int threads, Consumer<ByteWriter> sink) {
        List<Stretch> pieces = new ArrayList<>();
        for (TokenRange range : Ranges.toStream(table, threads)) {
            for (Stretch stretch : stretches) {
                if (stretch.tokens().overlaps(range)) {
                    pieces.add(new Stretch(stretch.tokens().intersect(range), stretch.copies()));
                }
            }
        }
        DiffSummary total = new DiffSummary();
        OrderedOutput.write(
                pieces, threads, (piece, outlet) -> total.add(compare(piece, outlet)), sink);
        return total;
    }

    private DiffSummary compare(Stretch piece, Outlet outlet) {
        List<String> names = piece.copies().stream().map(Copy::name).toList();
        List<RowCursor> cursors = new ArrayList<>();
        try {
            for (Copy copy : piece.copies()) {
                long readAhead = Table.DEFAULT_READ_AHEAD / names.size();
                cursors.add(table.cursor(copy.sstables(), Scan.of(piece.tokens()), readAhead));
            }
            return new Comparison(table, names, cursors, agreement, found -> print(found, outlet))
                    .run();
        } finally {
            Closing.all(cursors, RowCursor::close);
        }
    }

    private void print(Difference difference, Outlet outlet) {
        String text =
                form == Form.JSON
                        ? DifferenceJson.of(difference, keys)
                        : DifferenceText.of(difference, keys);
        outlet.buffer().writeUtf8(text + "\n");
        outlet.endRecord();
    }
}
