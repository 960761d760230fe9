package io.sstkit.format.row;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.model.FactCursor;
import io.sstkit.core.model.Model;
import io.sstkit.core.model.RandomFacts;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.version.Version;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Whatever is done to a row, it must not matter whether its cells were packed. */
class PackedCellsTest {
    private static final RowLayout SOURCE = layout(column -> true, 5);
    private static final RowLayout LATER_TIMES = layout(column -> true, 1);

    private static final List<Consumer<Row>> CHANGES =
            List.of(
                    row -> {},
                    row -> row.liveness().clear(),
                    row -> row.liveness().set(77, Times.NO_TTL, Times.NEVER),
                    row -> retime(row, 77, Times.NO_TTL, Times.NEVER),
                    row -> retime(row, 77, 30, 900),
                    row -> row.cell(0).delete(row.cell(0).timestamp(), 9),
                    row -> row.cell(0).setTimestamp(3),
                    PackedCellsTest::settle,
                    row -> row.truncateCells(row.cellCount() - 1),
                    row -> {
                        row.keepCell(row.cellCount() - 1, 0);
                        row.truncateCells(1);
                    });

    @Test
    void whateverBefallsARowAfterDecoding() {
        int copied = 0;
        for (int seed = 0; seed < 40; seed++) {
            RandomFacts facts = new RandomFacts(new Random(seed), 4, 60, 0);
            try (RowCursor rows = new FactCursor(Model.SCHEMA, facts.facts(200), false)) {
                while (rows.nextPartition()) {
                    while (rows.nextRow()) {
                        copied += rows.row().cellCount() > 0 ? checkEachChange(rows.row()) : 0;
                    }
                }
            }
        }
        assertThat(copied).isGreaterThan(100);
    }

    @Test
    void aHeaderWithOtherColumnsGetsTheCellsEncodedAnew() {
        RowLayout narrow = layout(column -> column.name().equals("city"), 5);
        try (RowCursor rows =
                new FactCursor(Model.SCHEMA, Model.parse("a/1 exists @7\na/1 city=x @7"), false)) {
            rows.nextPartition();
            rows.nextRow();
            Row decoded = decode(encode(rows.row(), narrow), narrow);

            assertThat(new RowEncoder(narrow).canCopyCells(decoded)).isTrue();
            assertThat(encode(decoded, SOURCE)).isEqualTo(encode(rows.row(), SOURCE));
        }
    }

    /** Returns how many times the cells were copied. */
    private static int checkEachChange(Row original) {
        Row uniform = original.copy();
        retime(uniform, 12, Times.NO_TTL, Times.NEVER);
        Row expiring = original.copy();
        retime(expiring, 12, 20, 800);
        int copied = 0;
        for (Row stored :
                List.of(original, uniform, expiring, inserted(uniform), inserted(expiring))) {
            for (Consumer<Row> change : CHANGES) {
                Row decoded = decode(encode(stored, SOURCE), SOURCE);
                Row neverPacked = stored.copy();
                change.accept(decoded);
                change.accept(neverPacked);
                copied += new RowEncoder(LATER_TIMES).canCopyCells(decoded) ? 1 : 0;
                assertThat(decoded.cellCount()).isEqualTo(neverPacked.cellCount());
                assertThat(encode(decoded, LATER_TIMES))
                        .isEqualTo(encode(neverPacked, LATER_TIMES));
            }
        }
        return copied;
    }

    /** As an INSERT leaves it: each collection lies on a deletion, and nothing else is deleted. */
    private static Row inserted(Row timedAlike) {
        Row row = new Row();
        row.clustering().set(timedAlike.clustering());
        row.liveness().set(timedAlike.liveness());
        Column previous = null;
        for (int i = 0; i < timedAlike.cellCount(); i++) {
            Cell cell = timedAlike.cell(i);
            if (cell.column() != previous && cell.column().isComplex()) {
                row.addCell(cell.column()).delete(11, 700);
            }
            previous = cell.column();
            if (!cell.isTombstone()) {
                row.addCell(cell);
            }
        }
        return row.cellCount() > 0 ? row : timedAlike;
    }

    private static void settle(Row row) {
        row.liveness().set(55, row.liveness().ttl(), row.liveness().expiry());
        if (row.isPackedWithoutDeletions()) {
            row.packedCells().setTimestamp(55);
        } else {
            for (int i = 0; i < row.cellCount(); i++) {
                row.cell(i).setTimestamp(55);
            }
        }
    }

    private static void retime(Row row, long timestamp, int ttl, long expiry) {
        row.liveness().set(timestamp, ttl, expiry);
        for (int i = 0; i < row.cellCount(); i++) {
            if (!row.cell(i).isTombstone()) {
                row.cell(i).setTimes(timestamp, ttl, expiry);
            }
        }
    }

    private static RowLayout layout(Predicate<Column> columns, long minTimestamp) {
        return new RowLayout(
                Model.SCHEMA,
                WriteSpec.header(Model.SCHEMA, columns, minTimestamp, Times.NEVER, 2),
                Version.OA);
    }

    private static byte[] encode(Row row, RowLayout layout) {
        ByteWriter out = new ByteWriter();
        new RowEncoder(layout).writeItem(row, 0, out);
        return out.toByteArray();
    }

    private static Row decode(byte[] bytes, RowLayout layout) {
        Row row = new Row();
        new RowDecoder(layout)
                .packing()
                .readItem(
                        new ByteReader(Arrays.copyOf(bytes, bytes.length + 64), 0, bytes.length),
                        row);
        return row;
    }
}
