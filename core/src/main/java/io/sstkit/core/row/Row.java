package io.sstkit.core.row;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.schema.Column;
import java.util.Arrays;

/**
 * One item of a partition, reused from item to item: a row, or a marker.
 *
 * <p>A marker has no liveness or cells. It has the range deletions in force just before and just
 * after its place, which differ. "Before" and "after" are always in storage order, so a marker is
 * the same in both directions of reading.
 */
public final class Row {
    private final Clustering clustering = new Clustering();
    private final Liveness liveness = new Liveness();
    private final Deletion deletion = new Deletion();
    private final Deletion rangeBefore = new Deletion();
    private final Deletion rangeAfter = new Deletion();
    private final EncodedCells encoded = new EncodedCells();
    private boolean shadowable;
    private Cell[] cells = new Cell[8];
    private int cellCount;

    /** The item's place. A static row has no values. */
    public Clustering clustering() {
        return clustering;
    }

    public boolean isMarker() {
        return clustering.side() != Clustering.Side.AT;
    }

    public Liveness liveness() {
        return liveness;
    }

    public Deletion deletion() {
        return deletion;
    }

    /** Whether newer liveness undoes the deletion. Only old materialized views wrote such. */
    public boolean isDeletionShadowable() {
        return shadowable;
    }

    public void setDeletionShadowable(boolean isShadowable) {
        shadowable = isShadowable;
    }

    /** For a marker, the range deletion that ends here, if any. */
    public Deletion rangeBefore() {
        return rangeBefore;
    }

    /** For a marker, the range deletion that starts here, if any. */
    public Deletion rangeAfter() {
        return rangeAfter;
    }

    /** For a marker, the range deletion that a reader in this direction enters. */
    public Deletion rangeAhead(boolean reversed) {
        return reversed ? rangeBefore : rangeAfter;
    }

    public int cellCount() {
        return cellCount;
    }

    /** Cells are in the order of {@link Cell#compare}. */
    public Cell cell(int index) {
        return cells[index];
    }

    /**
     * The index just past the cells that belong to the same column as the cell at {@code start}.
     */
    public int endOfColumn(int start) {
        Column column = cells[start].column();
        int end = start + 1;
        while (end < cellCount && cells[end].column() == column) {
            end++;
        }
        return end;
    }

    public EncodedCells encodedCells() {
        return encoded;
    }

    /** Whether {@link #encodedCells} are this row's cells in the given encoding. */
    public boolean hasCellsEncodedAs(Object encoding) {
        return encoded.standFor(this, encoding);
    }

    /** Whether the item says nothing, and so must not be lent or stored. */
    public boolean isEmpty() {
        return isMarker()
                ? rangeBefore.sameAs(rangeAfter)
                : cellCount == 0 && !liveness.exists() && !deletion.exists();
    }

    /** Removes liveness, deletion and cells; the place stays. */
    public void clear() {
        liveness.clear();
        deletion.clear();
        shadowable = false;
        cellCount = 0;
        encoded.forget();
    }

    /** Clears the row, and lets go of the arrays that its cells, even spare ones, point into. */
    public void release() {
        clear();
        Arrays.fill(cells, null);
        encoded.release();
    }

    /** Becomes a marker that shares the place's bytes. */
    public void setMarker(Clustering place, Deletion before, Deletion after) {
        clear();
        clustering.set(place);
        rangeBefore.set(before);
        rangeAfter.set(after);
    }

    /** Appends a slot without path or value, for the caller to fill in. */
    public Cell addCell(Column column) {
        if (cellCount == cells.length) {
            cells = Arrays.copyOf(cells, 2 * cellCount);
        }
        Cell cell = cells[cellCount];
        if (cell == null) {
            cell = new Cell(column);
            cells[cellCount] = cell;
        }
        cellCount++;
        encoded.forget();
        cell.reset(column);
        return cell;
    }

    /** Appends a cell that shares the other's bytes. */
    public Cell addCell(Cell other) {
        Cell cell = addCell(other.column());
        cell.set(other);
        return cell;
    }

    /**
     * Moves a cell to an earlier index. To filter cells in place, call this for each one to keep,
     * then {@link #truncateCells}.
     */
    public void keepCell(int from, int to) {
        if (from != to) {
            Cell spare = cells[to];
            cells[to] = cells[from];
            cells[from] = spare;
            encoded.forget();
        }
    }

    public void truncateCells(int count) {
        if (count != cellCount) {
            cellCount = count;
            encoded.forget();
        }
    }

    /** Becomes the other item, sharing its bytes. */
    public void set(Row other) {
        setMarker(other.clustering, other.rangeBefore, other.rangeAfter);
        liveness.set(other.liveness);
        deletion.set(other.deletion);
        shadowable = other.shadowable;
        for (int i = 0; i < other.cellCount; i++) {
            addCell(other.cells[i]);
        }
    }

    /** Becomes a copy of the other item whose bytes live in {@code store}, which is cleared. */
    public void copyFrom(Row other, ByteWriter store) {
        set(other);
        clustering.copyFrom(other.clustering, store);
        appendCellsTo(store);
    }

    /** Makes a static row independent of its source, by copying its bytes to the cleared store. */
    public void moveInto(ByteWriter store) {
        assert clustering.size() == 0;
        store.clear();
        appendCellsTo(store);
    }

    private void appendCellsTo(ByteWriter store) {
        encoded.forget();
        // If the store grows, earlier cells keep pointing at its old array,
        // which holds their bytes.
        for (int i = 0; i < cellCount; i++) {
            Cell cell = cells[i];
            byte[] source = cell.bytes();
            int valueOffset = store.size();
            store.write(source, cell.valueOffset(), cell.valueLength());
            if (cell.hasPath()) {
                int pathOffset = store.size();
                store.write(source, cell.pathOffset(), cell.pathLength());
                cell.setPath(store.array(), pathOffset, cell.pathLength());
            }
            cell.setValue(store.array(), valueOffset, cell.valueLength());
        }
    }

    /** A copy that owns its bytes. */
    public Row copy() {
        Row copy = new Row();
        copy.copyFrom(this, new ByteWriter(0));
        return copy;
    }
}
