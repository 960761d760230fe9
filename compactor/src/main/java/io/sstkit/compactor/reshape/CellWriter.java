package io.sstkit.compactor.reshape;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.value.RowValues;
import org.jspecify.annotations.Nullable;

/**
 * Appends one column's cells to a new row. Its bytes last until {@link #clear}. For one thread.
 *
 * <p>A computed value takes the times of the cell that it replaces, element by element. Where it
 * replaces none, it takes the times that the caller offers.
 */
final class CellWriter {
    private static final int UUID_BYTES = 16;

    private final long now;
    private final ByteWriter store = new ByteWriter();
    private final ElementCursor elements = new ElementCursor();
    private final Liveness times = new Liveness();

    CellWriter(long now) {
        this.now = now;
    }

    void clear() {
        store.clear();
    }

    /** Moves the cells from {@code first} up to {@code end}, with their tombstones and times. */
    void move(ColumnSource source, Row old, int first, int end, Row row) {
        int start = row.cellCount();
        for (int i = first; i < end; i++) {
            Cell stored = old.cell(i);
            Cell cell = row.addCell(stored);
            cell.setColumn(source.target());
            if (source.widening() == Widening.SAME || stored.isColumnDeletion()) {
                continue;
            }
            if (stored.hasPath()) {
                ((NestedWidening) source.widening()).convertCell(stored, cell, store);
            } else {
                int value = store.size();
                source.widening()
                        .write(stored.bytes(), stored.valueOffset(), stored.valueLength(), store);
                cell.setValue(store.array(), value, store.size() - value);
            }
        }
        if (source.widening() != Widening.SAME) {
            row.sortCellsFrom(start);
        }
    }

    /**
     * Writes a column's value, in place of the old cells from {@code first} up to {@code end}.
     *
     * @param offered for what replaces no live cell; if it does not exist, that is not written
     * @return whether there was anything to write or to replace
     */
    boolean compute(
            ColumnSource source,
            RowValues values,
            Row old,
            int first,
            int end,
            Liveness offered,
            Row row) {
        Column column = source.target();
        chooseTimes(column, old, first, end, offered);
        int start = store.size();
        int length = times.exists() ? source.writeValue(values, store) : -1;
        if (column.isComplex()) {
            if (first < end && old.cell(first).isColumnDeletion()) {
                row.addCell(column)
                        .delete(old.cell(first).timestamp(), old.cell(first).localTime());
            }
            if (length > 0) {
                addElements(column, start, length, old, first, end, row);
            }
        } else if (length >= 0) {
            timed(row.addCell(column)).setValue(store.array(), start, length);
        } else if (first < end) {
            bury(column, old, first, end, row);
        }
        return length >= 0 || (first < end && old.cell(end - 1).isLive(now));
    }

    /** Leaves a tombstone with none of the old bytes, so that older copies stay hidden. */
    private void bury(Column column, Row old, int first, int end, Row row) {
        Cell last = old.cell(end - 1);
        long time = last.timestamp();
        for (int i = first; i < end; i++) {
            time = Math.max(time, old.cell(i).timestamp());
        }
        row.addCell(column).delete(time, last.isLive(now) ? now : last.localTime() - last.ttl());
    }

    private void chooseTimes(Column column, Row old, int first, int end, Liveness offered) {
        times.clear();
        long floor = column.droppedAt();
        for (int i = first; i < end; i++) {
            Cell cell = old.cell(i);
            if (!cell.isLive(now)) {
                floor = Math.max(floor, cell.timestamp());
            } else if (cell.timestamp() > times.timestamp()) {
                times.set(cell.timestamp(), cell.ttl(), cell.localTime());
            }
        }
        if (!times.exists() && offered.exists()) {
            times.set(Math.max(offered.timestamp(), floor + 1), offered.ttl(), offered.expiry());
        }
    }

    private Cell timed(Cell cell) {
        return cell.setTimes(times.timestamp(), times.ttl(), times.expiry());
    }

    private void addElements(
            Column column, int start, int length, Row old, int first, int end, Row row) {
        CqlType.Kind kind = column.type().kind();

        boolean hasCounterparts =
                first < end && old.cell(first).column().type().equals(column.type());
        int next = hasCounterparts ? first : end;
        int firstNew = row.cellCount();
        Cell previous = null;
        elements.open(column.type(), store.array(), start, length);
        while (elements.next()) {
            if (elements.length() < 0) {
                continue;
            }
            Cell cell = timed(row.addCell(column));
            while (next < end && !old.cell(next).isLive(now)) {
                next++;
            }
            Cell replaced = kind == CqlType.Kind.LIST && next < end ? old.cell(next++) : null;
            setBytes(cell, replaced, previous);
            while (kind != CqlType.Kind.LIST && replaced == null && next < end) {
                Cell stored = old.cell(next);
                int order = Cell.comparePaths(stored, cell);
                if (order > 0) {
                    break;
                }
                replaced = order == 0 && stored.isLive(now) ? stored : null;
                next++;
            }
            if (replaced != null) {
                cell.setTimes(replaced.timestamp(), replaced.ttl(), replaced.localTime());
            }
            previous = cell;
        }
        row.sortCellsFrom(firstNew);
    }

    private void setBytes(Cell cell, @Nullable Cell replaced, @Nullable Cell previous) {
        CqlType.Kind kind = cell.column().type().kind();
        if (kind == CqlType.Kind.SET || kind == CqlType.Kind.MAP) {
            cell.setPath(store.array(), elements.offset(), elements.length());
            if (kind == CqlType.Kind.MAP && elements.next()) {
                cell.setValue(store.array(), elements.offset(), elements.length());
            }
            return;
        }
        int path = store.size();
        if (kind == CqlType.Kind.USER) {
            store.writeShort(elements.index());
        } else if (replaced != null) {
            store.write(replaced.bytes(), replaced.pathOffset(), UUID_BYTES);
        } else {
            // A list is ordered by the times in its paths, so a new element gets the next one.
            long micros =
                    previous == null
                            ? Math.min(Math.max(0, cell.timestamp()), now * 1_000_000)
                            : microsOf(previous) + 1;
            store.writeLong(Times.toUuidHighBits(micros));
            store.writeLong(Long.MIN_VALUE);
        }
        cell.setPath(store.array(), path, store.size() - path)
                .setValue(store.array(), elements.offset(), elements.length());
    }

    private static long microsOf(Cell element) {
        return Times.ofUuidHighBits(Bytes.getLong(element.bytes(), element.pathOffset()));
    }
}
