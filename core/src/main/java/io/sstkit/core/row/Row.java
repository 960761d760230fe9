package io.sstkit.core.row;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.schema.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
    private final PackedCells packedCells = new PackedCells();
    private boolean shadowable;
    private Cell[] cells = new Cell[8];
    private int cellCount;
    private boolean packed;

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

    /** Cells are in the order of {@link Cell#compare}. Asking for one unpacks them. */
    public Cell cell(int index) {
        unpackIfPacked();
        return cells[index];
    }

    /**
     * The index just past the cells that belong to the same column as the cell at {@code start}.
     */
    public int endOfColumn(int start) {
        Column column = cell(start).column();
        int end = start + 1;
        while (end < cellCount && cells[end].column() == column) {
            end++;
        }
        return end;
    }

    /**
     * Whether {@link #packedCells} stand for the cells. They may include deletions of collections,
     * with a time of their own. To judge all cells by one time, ask {@link
     * #isPackedWithoutDeletions}.
     */
    public boolean isPacked() {
        return packed;
    }

    /** Whether the cells are packed and all have the same times: no column has a deletion. */
    public boolean isPackedWithoutDeletions() {
        return packed && packedCells.deletionCount() == 0;
    }

    /** Whether the cells are packed and all live, so that none needs a look. */
    public boolean isPackedAndLive(long now) {
        return isPackedWithoutDeletions() && now < packedCells.times().expiry();
    }

    public PackedCells packedCells() {
        assert packed;
        return packedCells;
    }

    /**
     * Gives a row without cells the values in these bytes, with the times that its liveness has
     * now.
     *
     * @param columns how many columns those values belong to
     * @param all whether the bytes have every column of the encoding
     */
    public void pack(
            PackedCells.Source source,
            byte[] bytes,
            int offset,
            int length,
            int values,
            int columns,
            boolean all) {
        assert cellCount == 0 && values > 0 && liveness.exists();
        packedCells.set(source, bytes, offset, length, columns, all);
        packedCells.times().set(liveness);
        cellCount = values;
        packed = true;
    }

    /** Gives a packed row's next complex column the deletion, whose field starts at this index. */
    public void packColumnDeletion(Column column, int fieldOffset) {
        assert packed;
        packedCells.addDeletion(column, fieldOffset);
        cellCount++;
    }

    private void unpackIfPacked() {
        if (packed) {
            unpack();
        }
    }

    private void unpack() {
        packed = false;
        cellCount = 0;
        packedCells.unpackInto(this);
    }

    /**
     * Whether a read at this second sees the row: if its own liveness or any of its cells is live.
     * Under a view's strict liveness, cells do not count. What deletions cover must have been
     * merged away.
     */
    public boolean exists(long now, boolean strictLiveness) {
        boolean exists = liveness.isLive(now);
        for (int i = 0; !exists && !strictLiveness && i < cellCount; i++) {
            exists = cell(i).isLive(now);
        }
        return exists;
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
        packed = false;
    }

    /** Clears the row, and lets go of the arrays that its cells, even spare ones, point into. */
    public void release() {
        clear();
        Arrays.fill(cells, null);
        packedCells.release();
    }

    /** Becomes a marker that shares the place's bytes. */
    public void setMarker(Clustering place, Deletion before, Deletion after) {
        clear();
        clustering.set(place);
        rangeBefore.set(before);
        rangeAfter.set(after);
    }

    /** Appends a slot without path or value, for the caller to fill in. Not to a packed row. */
    public Cell addCell(Column column) {
        if (packed) {
            throw new IllegalStateException("A cell added to a packed row would be lost");
        }
        if (cellCount == cells.length || cells[cellCount] == null) {
            addSlot(column);
        }
        Cell cell = cells[cellCount++];
        cell.reset(column);
        return cell;
    }

    private void addSlot(Column column) {
        if (cellCount == cells.length) {
            cells = Arrays.copyOf(cells, 2 * cellCount);
        }
        cells[cellCount] = new Cell(column);
    }

    /** Appends a cell that shares the other's bytes. */
    public Cell addCell(Cell other) {
        Cell cell = addCell(other.column());
        cell.set(other);
        return cell;
    }

    /** This row's cell with the column and path of the given one, if it has any. */
    public @Nullable Cell versionOf(Cell other) {
        unpackIfPacked();
        int index = Arrays.binarySearch(cells, 0, cellCount, other, Cell::compare);
        return index < 0 ? null : cells[index];
    }

    /**
     * Moves a cell to an earlier index. To filter cells in place, call this for each one to keep,
     * then {@link #truncateCells}.
     */
    public void keepCell(int from, int to) {
        if (from != to) {
            Cell spare = cell(to);
            cells[to] = cells[from];
            cells[from] = spare;
        }
    }

    /** Puts the cells from this index on into storage order. */
    public void sortCellsFrom(int start) {
        Arrays.sort(cells, start, cellCount, Cell::compare);
    }

    public void truncateCells(int count) {
        if (count != cellCount) {
            unpackIfPacked();
            cellCount = count;
        }
    }

    /** Becomes the other item, sharing its bytes. */
    public void set(Row other) {
        setMarker(other.clustering, other.rangeBefore, other.rangeAfter);
        liveness.set(other.liveness);
        deletion.set(other.deletion);
        shadowable = other.shadowable;
        for (int i = 0; i < other.cellCount; i++) {
            addCell(other.cell(i));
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
        // If the store grows, earlier cells keep pointing at its old array,
        // which holds their bytes.
        for (int i = 0; i < cellCount; i++) {
            Cell cell = cell(i);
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
