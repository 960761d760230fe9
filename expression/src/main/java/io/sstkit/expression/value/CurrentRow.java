package io.sstkit.expression.value;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Counters;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.MultiCellType;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import java.util.Arrays;

/**
 * A live row with its partition, read by column. It does its work on demand, so that a query pays
 * only for the columns that it names.
 */
public final class CurrentRow implements RowValues {
    /** The result of {@link #firstCell} for a column that is null. */
    static final int NO_CELL = -1;

    private final CqlType keyType;
    private final ValueSlot[] keyColumns;
    private final ElementCursor keyCursor = new ElementCursor();
    private final Cells statics;
    private final Cells regulars;
    private final Row noRow = new Row();
    private PartitionKey key = new PartitionKey();
    private boolean keySplit;

    private final Liveness standIn = new Liveness();

    public CurrentRow(TableSchema schema) {
        keyType = schema.partitionKeyType();
        keyColumns = ValueSlot.array(schema.partitionKey().size());
        statics = new Cells(noRow, schema.statics().size());
        regulars = new Cells(noRow, schema.regulars().size());
    }

    /**
     * Moves to a partition, whose dead cells must be gone. Clustering and regular columns become
     * null.
     */
    public void enter(Partition partition) {
        key = partition.key();
        keySplit = false;
        statics.moveTo(partition.staticRow());
        regulars.moveTo(noRow);
    }

    public void enter(Row row) {
        regulars.moveTo(row);
    }

    public PartitionKey key() {
        return key;
    }

    /** The row's own write time and TTL. A partition with only static cells has none. */
    public Liveness liveness() {
        Row row = regulars.row;
        if (row.liveness().exists() || row.cellCount() != 1 || !row.cell(0).column().isHidden()) {
            return row.liveness();
        }
        // In a compact table whose columns are all keys, a hidden cell stands for the row.
        Cell cell = row.cell(0);
        standIn.set(cell.timestamp(), cell.ttl(), cell.localTime());
        return standIn;
    }

    /** The static or regular row that holds this column's cells. */
    public Row rowOf(Column column) {
        return cellsOf(column).row;
    }

    /** The index in {@link #rowOf} of the column's first cell, or {@link #NO_CELL}. */
    public int firstCell(Column column) {
        return cellsOf(column).first(column);
    }

    @Override
    public CurrentRow stored() {
        return this;
    }

    /** A counter comes as its total. */
    @Override
    public ValueSlot read(Column column, ValueSlot into) {
        if (column.kind() == Column.Kind.PARTITION_KEY) {
            return readKey(column.index(), into);
        }
        if (column.kind() == Column.Kind.CLUSTERING) {
            Clustering place = regulars.row.clustering();
            int index = column.index();
            return index < place.size()
                    ? into.set(place.bytes(), place.offset(index), place.length(index))
                    : into.setNull();
        }
        Cells cells = cellsOf(column);
        int first = cells.first(column);
        if (first == NO_CELL) {
            return into.setNull();
        }
        if (column.isComplex()) {
            return freeze(cells.row, first, into);
        }
        Cell cell = cells.row.cell(first);
        return column.isCounter() && cell.valueLength() > 0
                ? into.setLong(Counters.value(cell.bytes(), cell.valueOffset(), cell.valueLength()))
                : into.set(cell.bytes(), cell.valueOffset(), cell.valueLength());
    }

    private ValueSlot readKey(int index, ValueSlot into) {
        if (keyColumns.length == 1) {
            return into.set(key.bytes(), 0, key.length());
        }
        if (!keySplit) {
            keyCursor.open(keyType, key.bytes(), 0, key.length());
            while (keyCursor.next()) {
                keyColumns[keyCursor.index()].set(keyCursor);
            }
            keySplit = true;
        }
        return into.set(key.bytes(), keyColumns[index].offset(), keyColumns[index].length());
    }

    private static ValueSlot freeze(Row row, int first, ValueSlot into) {
        MultiCellType type = (MultiCellType) row.cell(first).column().type();
        ByteWriter out = into.begin();
        int begun = type.beginValue(out);
        int end = row.endOfColumn(first);
        for (int i = first; i < end; i++) {
            Cell cell = row.cell(i);
            type.appendCell(
                    begun,
                    cell.bytes(),
                    cell.pathOffset(),
                    cell.pathLength(),
                    cell.bytes(),
                    cell.valueOffset(),
                    cell.valueLength(),
                    out);
        }
        type.endStoredValue(begun, end - first, out);
        return into.end();
    }

    private Cells cellsOf(Column column) {
        return column.isStatic() ? statics : regulars;
    }

    /** A row, and where each column starts in it. */
    private static final class Cells {
        private final int[] firstCells;
        private Row row;
        private boolean located;

        Cells(Row row, int columns) {
            this.row = row;
            firstCells = new int[columns];
        }

        void moveTo(Row next) {
            row = next;
            located = false;
        }

        int first(Column column) {
            int index = column.index();
            // In a row without gaps, the cells of simple columns stand at their columns' indexes.
            if (index < row.cellCount()
                    && row.cell(index).column() == column
                    && !column.isComplex()) {
                return index;
            }
            if (!located) {
                Arrays.fill(firstCells, NO_CELL);
                for (int i = row.cellCount() - 1; i >= 0; i--) {
                    firstCells[row.cell(i).column().index()] = i;
                }
                located = true;
            }
            return firstCells[index];
        }
    }
}
