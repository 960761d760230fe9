package io.sstkit.inspector.query.slice;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.query.ResultColumn;
import io.sstkit.inspector.query.read.LiveCursor;
import io.sstkit.inspector.query.read.ReadCounts;
import io.sstkit.inspector.query.read.ReadGuard;
import io.sstkit.inspector.report.CellText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The live cells under a path, as rows of {@code column}, {@code value} and {@code writetime}. For
 * one thread at a time.
 *
 * <p>A name joins with colons the clustering values that the path leaves open and then the cell's
 * column. Where the table has only one column, clustering values alone name its cells.
 */
public final class CellSlice implements AutoCloseable {
    private final SlicePlan plan;
    private final SliceRequest request;
    private final boolean hasOneColumn;
    private final CqlType valueType;
    private final ReadCounts counts = new ReadCounts();
    private final LiveCursor cursor;
    private final ValueSlot[] result = ValueSlot.array(3);

    /** What is left to list of the current row; the next one is at the end. */
    private final List<Cell> cells = new ArrayList<>();

    private final List<String> place = new ArrayList<>();
    private boolean staticsDue;
    private boolean rowsDue;
    private long count;

    /** Throws {@code InvalidRequestException} if the request does not fit the table's key. */
    public CellSlice(Table table, SliceRequest request, Instant now) {
        this.request = request;
        plan = new SlicePlan(table, request);
        List<Column> valued =
                table.schema().selectAllColumns().stream()
                        .filter(column -> !column.isPrimaryKey())
                        .toList();
        hasOneColumn = valued.size() == 1 && !valued.get(0).isComplex();
        valueType = hasOneColumn && !valued.get(0).isCounter() ? valued.get(0).type() : Types.TEXT;
        cursor =
                new LiveCursor(
                        table.cursor(plan.scan),
                        table.schema(),
                        now.getEpochSecond(),
                        counts,
                        new ReadGuard(Long.MAX_VALUE));
        rowsDue = cursor.nextPartition();
        staticsDue = rowsDue && plan.listsStatics();
    }

    /** Values keep their type if all have the same column; otherwise they are spelled as text. */
    public List<ResultColumn> columns() {
        return List.of(
                new ResultColumn("column", Types.TEXT),
                new ResultColumn("value", valueType),
                new ResultColumn("writetime", Types.BIGINT));
    }

    /** Borrowed until the next call; null at the end. */
    public ValueSlot @Nullable [] next() {
        if (count++ >= request.limit()) {
            return null;
        }
        while (cells.isEmpty()) {
            if (staticsDue && !(request.reversed() && rowsDue)) {
                staticsDue = false;
                enter(cursor.partition().staticRow());
            } else if (!rowsDue) {
                return null;
            } else if (!cursor.nextRow()) {
                rowsDue = false;
            } else if (!enter(cursor.row()) && !place.isEmpty()) {
                return bare(cursor.row());
            }
        }
        return describe(cells.remove(cells.size() - 1));
    }

    /** Returns whether the row has cells to list. */
    private boolean enter(Row row) {
        place.clear();
        Clustering values = row.clustering();
        for (Column column : plan.open) {
            int i = column.index();
            if (i < values.size() && values.length(i) != Clustering.NULL) {
                place.add(values.format(i, column.type(), Spelling.TEXT));
            }
        }
        for (int i = 0; i < row.cellCount(); i++) {
            if (plan.lists(row.cell(i).column())) {
                cells.add(row.cell(i));
            }
        }
        cells.sort(Comparator.comparing(cell -> cell.column().name()));
        if (!request.reversed()) {
            Collections.reverse(cells);
        }
        return !cells.isEmpty();
    }

    /** A row without values is a name alone. In a compact table a hidden cell holds its time. */
    private ValueSlot[] bare(Row row) {
        result[1].setNull();
        return named(
                null,
                row.liveness().exists() ? row.liveness().timestamp() : row.cell(0).timestamp());
    }

    private ValueSlot[] describe(Cell cell) {
        if (valueType.equals(cell.column().type())) {
            result[1].set(cell.bytes(), cell.valueOffset(), cell.valueLength());
        } else {
            setText(result[1], CellText.value(cell, Spelling.TEXT));
        }
        String column =
                cell.column().name()
                        + (cell.hasPath() ? "[" + CellText.path(cell, Spelling.LITERAL) + "]" : "");
        return named(hasOneColumn && !place.isEmpty() ? null : column, cell.timestamp());
    }

    private ValueSlot[] named(@Nullable String column, long writeTime) {
        StringJoiner name = new StringJoiner(":");
        boolean alone = place.size() == 1 && column == null;
        for (String part : place) {
            name.add(
                    !alone && (part.contains(":") || part.startsWith("'"))
                            ? CqlText.string(part)
                            : part);
        }
        if (column != null) {
            name.add(column);
        }
        setText(result[0], name.toString());
        result[2].setLong(writeTime);
        return result;
    }

    private static void setText(ValueSlot value, @Nullable String text) {
        if (text == null) {
            value.setNull();
        } else {
            value.begin().writeUtf8(text);
            value.end();
        }
    }

    /** What the listing has crossed so far. */
    public ReadCounts counts() {
        return counts;
    }

    @Override
    public void close() {
        cursor.close();
    }
}
