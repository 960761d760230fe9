package io.sstkit.expression.selector;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Elements;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.value.RowValues;
import io.sstkit.expression.value.ValueSlot;
import org.jspecify.annotations.Nullable;

/**
 * writetime, maxwritetime and ttl. Over several cells, writetime and ttl give a list: an entry for
 * each element, or for each field of a user type. So does cellpaths, which is sstkit's own: it
 * gives the time UUIDs that order a list, so that an export can keep them.
 */
final class CellTimes extends Selector {
    static final String PATHS = "cellpaths";
    private static final long NONE = Times.NO_TIMESTAMP;

    private final Selector selected;
    private final Column column;
    private final ElementSelectors.@Nullable KeyRange paths;
    private final boolean isTtl;
    private final boolean isPaths;
    private final long now;

    /**
     * @param selected the column or a part of it; where that is null, so is the result
     * @param paths the cells of a complex column that hold the part; null for all
     */
    CellTimes(
            String function,
            Selector selected,
            Column column,
            ElementSelectors.@Nullable KeyRange paths,
            long now) {
        super(function + "(" + selected.name() + ")", typeOf(function, selected));
        this.selected = selected;
        this.column = column;
        this.paths = paths;
        this.isTtl = function.equals("ttl");
        this.isPaths = function.equals(PATHS);
        this.now = now;
    }

    static boolean isNamed(String function) {
        return function.equals("writetime")
                || function.equals("maxwritetime")
                || function.equals("ttl")
                || function.equals(PATHS);
    }

    private static CqlType typeOf(String function, Selector selected) {
        if (function.equals(PATHS)) {
            return new ListType(Types.TIMEUUID, true);
        }
        CqlType time = function.equals("ttl") ? Types.INT : Types.BIGINT;
        return selected.type().isMultiCell() && !function.equals("maxwritetime")
                ? ListType.withNulls(time)
                : time;
    }

    @Override
    public ValueSlot evaluate(RowValues row) {
        if (selected.evaluate(row).isNull()) {
            return slot.setNull();
        }
        Row cells = row.stored().rowOf(column);
        int first = row.stored().firstCell(column);
        int end = cells.endOfColumn(first);
        if (type() instanceof ListType) {
            return list(cells, first, end);
        }
        long latest = NONE;
        for (int i = first; i < end; i++) {
            if (isSelected(cells.cell(i))) {
                latest = Math.max(latest, timeOf(cells.cell(i)));
            }
        }
        if (latest == NONE) {
            return slot.setNull();
        }
        write(latest, slot.begin());
        return slot.end();
    }

    private ValueSlot list(Row cells, int first, int end) {
        ByteWriter out = slot.begin();
        out.writeInt(0);
        int count = 0;
        UserType user = column.type() instanceof UserType type ? type : null;
        for (int i = first; i < end; i++) {
            Cell cell = cells.cell(i);
            if (user != null) {
                count = padTo(cell.field(), count, out);
            }
            if (isPaths) {
                Elements.write(cell.bytes(), cell.pathOffset(), cell.pathLength(), out);
                count++;
            } else if (isSelected(cell)) {
                writeElement(timeOf(cell), out);
                count++;
            }
        }
        if (user != null) {
            count = padTo(user.fieldNames().size(), count, out);
        }
        Bytes.putInt(out.array(), 0, count);
        return slot.end();
    }

    private static int padTo(int wanted, int count, ByteWriter out) {
        for (int i = count; i < wanted; i++) {
            Elements.writeNull(out);
        }
        return wanted;
    }

    private boolean isSelected(Cell cell) {
        return paths == null || paths.holds(cell.bytes(), cell.pathOffset(), cell.pathLength());
    }

    private long timeOf(Cell cell) {
        if (!isTtl) {
            return cell.timestamp();
        }
        return cell.isExpiring() ? Math.min(cell.localTime() - now, Integer.MAX_VALUE) : NONE;
    }

    private void writeElement(long time, ByteWriter out) {
        if (time == NONE) {
            Elements.writeNull(out);
        } else {
            int begun = Elements.begin(out);
            write(time, out);
            Elements.end(begun, out);
        }
    }

    private void write(long time, ByteWriter out) {
        if (isTtl) {
            out.writeInt((int) time);
        } else {
            out.writeLong(time);
        }
    }
}
