package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Counters;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link RowEncoder} writes, which has the layout. For one thread at a time.
 *
 * <p>Rows come out pointing into the reader's array, and no value is looked at or copied. Cells
 * written no later than their column was dropped are left out, which may leave a row empty. If
 * asked to, it lets a {@link RowPacker} read the rows whose cells can stay packed.
 */
public final class RowDecoder {
    private final RowLayout layout;
    private final TimeCodec times;
    private final int[] someSlots;
    private final Deletion columnDeletion = new Deletion();
    private @Nullable RowPacker packer;

    public RowDecoder(RowLayout layout) {
        this.layout = layout;
        this.times = layout.times;
        this.someSlots = new int[layout.maxColumns()];
    }

    /** Leaves cells packed where it can. That pays only if most rows' cells are never looked at. */
    public RowDecoder packing() {
        packer = new RowPacker(layout);
        return this;
    }

    /** Lets go of the array that it last read from. */
    public void release() {
        if (packer != null) {
            packer.release();
        }
    }

    /** Reads the partition's deletion and static row, which follow its key. */
    public void readHead(ByteReader in, Partition partition) {
        DeletionCodec.read(in, layout.version, partition.deletion());
        Row row = partition.staticRow();
        row.clear();
        if (layout.hasStatics()) {
            int flags = in.readUnsignedByte();
            if ((flags & Flags.EXTENDED) == 0
                    || (in.readUnsignedByte() & Flags.EXTENDED_STATIC) == 0) {
                throw new MalformedValueException("expected the partition's static row");
            }
            row.clustering().reset(Clustering.Side.AT);
            long end = readBodyStart(in, flags, row);
            readColumns(in, flags, layout.statics, end, row);
        }
    }

    /** Reads a row or marker; false if the partition ends instead. */
    public boolean readItem(ByteReader in, Row item) {
        if (packer != null && packer.read(in, item)) {
            return true;
        }
        int flags = in.readUnsignedByte();
        if (flags == Flags.END_OF_PARTITION) {
            return false;
        }
        decodeItem(in, flags, item);
        return true;
    }

    private void decodeItem(ByteReader in, int flags, Row item) {
        item.clear();
        if (flags == Flags.MARKER) {
            readMarker(in, item);
        } else {
            readRowPlace(in, flags, item);
            long end = readBodyStart(in, flags, item);
            readColumns(in, flags, layout.regulars, end, item);
        }
    }

    /** Passes over an item, using {@code scratch}; false if the partition ends instead. */
    public boolean skipItem(ByteReader in, Row scratch) {
        int flags = in.readUnsignedByte();
        if (flags == Flags.END_OF_PARTITION) {
            return false;
        }
        if (flags == Flags.MARKER) {
            layout.clusterings.readBound(in, scratch.clustering());
        } else {
            readRowPlace(in, flags, scratch);
        }
        in.take(in.readVIntLength());
        return true;
    }

    private void readMarker(ByteReader in, Row marker) {
        BoundKind kind = layout.clusterings.readBound(in, marker.clustering());
        // Cassandra ignores the size of a marker, so it is not checked here either.
        in.readVInt();
        in.readVInt();
        marker.rangeBefore().clear();
        marker.rangeAfter().clear();
        if (kind.closes()) {
            times.readDeletion(in, marker.rangeBefore());
        }
        if (kind.opens()) {
            times.readDeletion(in, marker.rangeAfter());
        }
    }

    private void readRowPlace(ByteReader in, int flags, Row row) {
        int extended = (flags & Flags.EXTENDED) != 0 ? in.readUnsignedByte() : 0;
        if ((flags & (Flags.END_OF_PARTITION | Flags.MARKER)) != 0
                || (extended & ~Flags.EXTENDED_SHADOWABLE) != 0) {
            throw new MalformedValueException(
                    "expected a row or marker, found the flags 0x"
                            + Integer.toHexString(flags)
                            + " 0x"
                            + Integer.toHexString(extended));
        }
        row.setDeletionShadowable(extended != 0);
        layout.clusterings.readRow(in, row.clustering());
    }

    /** Reads what lies between a row's place and its columns. Returns the offset of its end. */
    private long readBodyStart(ByteReader in, int flags, Row row) {
        int size = in.readVIntLength();
        in.require(size);
        long end = in.offset() + size;
        in.readVInt();
        if ((flags & Flags.HAS_LIVENESS) != 0) {
            readLiveness(in, (flags & Flags.LIVENESS_EXPIRES) != 0, row.liveness());
        }
        if ((flags & Flags.HAS_DELETION) != 0) {
            times.readDeletion(in, row.deletion());
        }
        return end;
    }

    private void readColumns(ByteReader in, int flags, ColumnLayout columns, long end, Row row) {
        boolean hasAll = (flags & Flags.HAS_ALL_COLUMNS) != 0;
        int[] slots = hasAll ? columns.allSlots : someSlots;
        int present = hasAll ? columns.columns.length : columns.readSubset(in, slots);
        for (int i = 0; i < present; i++) {
            Column column = columns.columns[slots[i]];
            if (column.isComplex()) {
                readComplexColumn(in, column, (flags & Flags.HAS_COLUMN_DELETIONS) != 0, end, row);
            } else {
                readCell(in, column, columns.fixedLengths[slots[i]], row.liveness(), row);
            }
        }
        if (in.offset() != end) {
            throw new MalformedValueException("a row's cells do not add up to its stated size");
        }
    }

    private void readLiveness(ByteReader in, boolean expires, Liveness liveness) {
        long timestamp = times.readTimestamp(in);
        if (expires) {
            liveness.set(timestamp, times.readTtl(in), times.readLocalTime(in));
        } else {
            liveness.set(timestamp, Times.NO_TTL, Times.NEVER);
        }
    }

    private void readComplexColumn(
            ByteReader in, Column column, boolean hasDeletionField, long rowEnd, Row row) {
        if (hasDeletionField) {
            times.readDeletion(in, columnDeletion);
            if (columnDeletion.timestamp() > column.droppedAt()) {
                row.addCell(column).delete(columnDeletion.timestamp(), columnDeletion.localTime());
            }
        }
        int count = in.readVIntLength();
        if (count > rowEnd - in.offset()) {
            throw new MalformedValueException(
                    "column " + column.cqlName() + " has more cells than its row has bytes");
        }
        for (int i = 0; i < count; i++) {
            readCell(in, column, -1, row.liveness(), row);
        }
    }

    private void readCell(
            ByteReader in, Column column, int fixedLength, Liveness liveness, Row row) {
        int flags = in.readUnsignedByte();
        Cell cell = row.addCell(column);
        if ((flags & ~Flags.CELL_NO_VALUE) == flagsOfCellTimedAs(liveness)) {
            cell.setTimes(liveness.timestamp(), liveness.ttl(), liveness.expiry());
        } else {
            readOwnTimes(in, flags, liveness, cell);
        }
        readPathAndValue(in, flags, fixedLength, cell);
        if (cell.timestamp() <= column.droppedAt()) {
            row.truncateCells(row.cellCount() - 1);
        } else if (column.isCounter()) {
            clearMarkedShards(cell);
        }
    }

    private static int flagsOfCellTimedAs(Liveness row) {
        return row.isExpiring() ? Flags.CELL_EXPIRING_AS_ROW : Flags.CELL_ROW_TIMESTAMP;
    }

    /**
     * Reads what follows a cell's flags and times. A fixed length of -1 means that a vint gives it.
     */
    static void readPathAndValue(ByteReader in, int flags, int fixedLength, Cell cell) {
        if (cell.column().isComplex()) {
            int pathLength = in.readVIntLength();
            int pathOffset = in.take(pathLength);
            cell.setPath(in.array(), pathOffset, pathLength);
        }
        boolean hasValue = (flags & Flags.CELL_NO_VALUE) == 0;
        int length = !hasValue ? 0 : fixedLength >= 0 ? fixedLength : in.readVIntLength();
        int offset = in.take(length);
        cell.setValue(in.array(), offset, length);
    }

    /** Only counters streamed before Cassandra 2.1 are marked, so this may allocate. */
    private static void clearMarkedShards(Cell cell) {
        if (Counters.isMarkedForClearing(cell.bytes(), cell.valueOffset(), cell.valueLength())) {
            ByteWriter cleared = new ByteWriter(cell.valueLength());
            Counters.clearLocalShards(
                    cell.bytes(), cell.valueOffset(), cell.valueLength(), cleared);
            cell.setValue(cleared.array(), 0, cleared.size());
        }
    }

    private void readOwnTimes(ByteReader in, int flags, Liveness liveness, Cell cell) {
        long timestamp =
                (flags & Flags.CELL_ROW_TIMESTAMP) != 0
                        ? liveness.timestamp()
                        : times.readTimestamp(in);
        if ((flags & Flags.CELL_ROW_TTL) != 0) {
            cell.setTimes(timestamp, liveness.ttl(), liveness.expiry());
        } else if ((flags & (Flags.CELL_TOMBSTONE | Flags.CELL_EXPIRING)) != 0) {
            long localTime = times.readLocalTime(in);
            int ttl = (flags & Flags.CELL_EXPIRING) != 0 ? times.readTtl(in) : Times.NO_TTL;
            cell.setTimes(timestamp, ttl, localTime);
        } else {
            cell.setTimes(timestamp, Times.NO_TTL, Times.NEVER);
        }
    }
}
