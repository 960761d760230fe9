package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.bytes.VInts;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.PackedCells;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.schema.Column;

/**
 * Writes partitions as Data.db has them; {@link RowDecoder} reads them. For one thread at a time.
 *
 * <pre>
 * partition: u16 length and key, full deletion, [static row], items, 01
 * row:       flags, [extended flags], [clustering block], size, previous size,
 *            [timestamp, [TTL, expiry]], [deletion], [column subset], columns
 * marker:    02, bound, size, previous size, [closed deletion], [opened deletion]
 * column:    a cell; if complex: [deletion], vint count, cells
 * cell:      flags, [timestamp], [local time], [TTL], [path], [value]
 * </pre>
 *
 * An item's size counts all that follows that field. Its previous size is its distance from the
 * start of the item before it, or from the start of the partition.
 */
public final class RowEncoder {
    private final RowLayout layout;
    private final TimeCodec times;
    private final int[] slots;

    public RowEncoder(RowLayout layout) {
        this.layout = layout;
        this.times = layout.times;
        this.slots = new int[layout.maxColumns()];
    }

    public void writePartitionStart(Partition partition, ByteWriter out) {
        out.writeWithShortLength(partition.key().bytes(), 0, partition.key().length());
        writeHead(partition, out);
    }

    /** Writes the partition's deletion and static row. */
    public void writeHead(Partition partition, ByteWriter out) {
        DeletionCodec.write(partition.deletion(), layout.version, out);
        if (layout.hasStatics()) {
            writeRow(partition.staticRow(), layout.statics, 0, out);
        }
    }

    public void writePartitionEnd(ByteWriter out) {
        out.writeByte(Flags.END_OF_PARTITION);
    }

    public void writeItem(Row item, long previousSize, ByteWriter out) {
        if (canCopyCells(item)) {
            copyRow(item, previousSize, out);
        } else if (item.isMarker()) {
            writeMarker(item, previousSize, out);
        } else {
            writeRow(item, layout.regulars, previousSize, out);
        }
    }

    private void writeMarker(Row marker, long previousSize, ByteWriter out) {
        Deletion closed = marker.rangeBefore();
        Deletion opened = marker.rangeAfter();
        BoundKind kind = BoundKind.of(marker.clustering().side(), closed.exists(), opened.exists());
        out.writeByte(Flags.MARKER);
        layout.clusterings.writeBound(kind, marker.clustering(), out);
        int body = out.startSized(0);
        out.writeVInt(previousSize);
        writeDeletionIfAny(closed, out);
        writeDeletionIfAny(opened, out);
        out.endSized(body, 0);
    }

    boolean canCopyCells(Row row) {
        return row.isPacked()
                && row.packedCells().fit(row.liveness(), layout.encoding)
                && !row.deletion().exists();
    }

    /** Encodes only what depends on the file: sizes and times. All other bytes are copied. */
    private void copyRow(Row row, long previousSize, ByteWriter out) {
        PackedCells cells = row.packedCells();
        Liveness liveness = row.liveness();
        int flags =
                Flags.HAS_LIVENESS
                        | (liveness.isExpiring() ? Flags.LIVENESS_EXPIRES : 0)
                        | (cells.hasAllColumns() ? Flags.HAS_ALL_COLUMNS : 0);
        int length = cells.length();
        if (cells.deletionCount() > 0) {
            flags |= Flags.HAS_COLUMN_DELETIONS;
            length += cells.deletionCount() * (deletionSize(cells) - cells.deletionLength());
        }
        int placeLength = Math.max(0, cells.placeLength());
        out.writeByte(flags);
        if (cells.placeLength() < 0) {
            layout.clusterings.writeValues(row.clustering(), out);
        }
        byte[] target =
                out.reserve(
                        placeLength + length + TimeCodec.MAX_SIZES_AND_LIVENESS + VInts.MAX_SIZE);
        int at = out.size();
        if (placeLength > 0) {
            at = Bytes.copyLoosely(cells.bytes(), cells.placeOffset(), placeLength, target, at);
        }
        at = times.putSizesAndLiveness(target, at, previousSize, liveness, length);
        copyCells(cells, target, at);
        out.setSize(at + length);
    }

    private int deletionSize(PackedCells cells) {
        Deletion deletion = cells.columnDeletion();
        return VInts.sizeOf(times.timestampDelta(deletion.timestamp()))
                + VInts.sizeOf(times.localTimeDelta(deletion.localTime()));
    }

    private void copyCells(PackedCells cells, byte[] target, int start) {
        int at = start;
        int from = cells.offset();
        for (int i = 0; i < cells.deletionCount(); i++) {
            Deletion deletion = cells.columnDeletion();
            int length = cells.deletionOffset(i) - from;
            System.arraycopy(cells.bytes(), from, target, at, length);
            at = VInts.put(target, at + length, times.timestampDelta(deletion.timestamp()));
            at = VInts.put(target, at, times.localTimeDelta(deletion.localTime()));
            from += length + cells.deletionLength();
        }
        System.arraycopy(cells.bytes(), from, target, at, cells.offset() + cells.length() - from);
    }

    /** Reads back the place of the item that {@link #writeItem} wrote where the reader stands. */
    public void readPlace(ByteReader in, Clustering place) {
        int flags = in.readUnsignedByte();
        if (flags == Flags.MARKER) {
            layout.clusterings.readBound(in, place);
        } else {
            in.take((flags & Flags.EXTENDED) != 0 ? 1 : 0);
            layout.clusterings.readRow(in, place);
        }
    }

    private void writeRow(Row row, ColumnLayout columns, long previousSize, ByteWriter out) {
        int present = 0;
        int likelySize = 2;
        int flags = 0;
        Column previous = null;
        for (int i = 0; i < row.cellCount(); i++) {
            Cell cell = row.cell(i);
            likelySize += 2 + cell.valueLength() + Math.max(0, cell.pathLength());
            if (cell.column() != previous) {
                previous = cell.column();
                slots[present++] = columns.slotOf(previous);
                flags |= cell.isColumnDeletion() ? Flags.HAS_COLUMN_DELETIONS : 0;
            }
        }
        flags |= present == columns.columns.length ? Flags.HAS_ALL_COLUMNS : 0;
        writeFlagsAndPlace(row, flags, columns == layout.statics, out);
        int body = out.startSized(likelySize);
        out.writeVInt(previousSize);
        writeLiveness(row.liveness(), out);
        writeDeletionIfAny(row.deletion(), out);
        if ((flags & Flags.HAS_ALL_COLUMNS) == 0) {
            columns.writeSubset(slots, present, out);
        }
        int next = 0;
        for (int i = 0; i < present; i++) {
            Cell cell = row.cell(next);
            if (cell.column().isComplex()) {
                next =
                        writeComplexColumn(
                                row, next, (flags & Flags.HAS_COLUMN_DELETIONS) != 0, out);
            } else {
                writeCell(cell, row.liveness(), columns.fixedLengths[slots[i]], out);
                next++;
            }
        }
        out.endSized(body, likelySize);
    }

    private void writeFlagsAndPlace(Row row, int columnFlags, boolean isStatic, ByteWriter out) {
        int extended =
                (isStatic ? Flags.EXTENDED_STATIC : 0)
                        | (row.isDeletionShadowable() && row.deletion().exists()
                                ? Flags.EXTENDED_SHADOWABLE
                                : 0);
        out.writeByte(
                columnFlags
                        | (row.liveness().exists() ? Flags.HAS_LIVENESS : 0)
                        | (row.liveness().isExpiring() ? Flags.LIVENESS_EXPIRES : 0)
                        | (row.deletion().exists() ? Flags.HAS_DELETION : 0)
                        | (extended != 0 ? Flags.EXTENDED : 0));
        if (extended != 0) {
            out.writeByte(extended);
        }
        if (!isStatic) {
            layout.clusterings.writeValues(row.clustering(), out);
        }
    }

    private void writeLiveness(Liveness liveness, ByteWriter out) {
        if (liveness.exists()) {
            times.writeTimestamp(liveness.timestamp(), out);
        }
        if (liveness.isExpiring()) {
            times.writeTtl(liveness.ttl(), out);
            times.writeLocalTime(liveness.expiry(), out);
        }
    }

    private void writeDeletionIfAny(Deletion deletion, ByteWriter out) {
        if (deletion.exists()) {
            times.writeDeletion(deletion.timestamp(), deletion.localTime(), out);
        }
    }

    /** Returns the index of the first cell of the next column. */
    private int writeComplexColumn(Row row, int start, boolean hasDeletionField, ByteWriter out) {
        int end = row.endOfColumn(start);
        int next = start;
        if (row.cell(start).isColumnDeletion()) {
            Cell deletion = row.cell(next++);
            times.writeDeletion(deletion.timestamp(), deletion.localTime(), out);
        } else if (hasDeletionField) {
            times.writeNoDeletion(out);
        }
        out.writeVInt(end - next);
        while (next < end) {
            writeCell(row.cell(next++), row.liveness(), -1, out);
        }
        return end;
    }

    /** Kept too long for the JIT to inline, which would slow rows with collections by a tenth. */
    private void writeCell(Cell cell, Liveness liveness, int fixedLength, ByteWriter out) {
        assert !cell.isColumnDeletion();
        int length = cell.valueLength();
        int flags = length == 0 ? Flags.CELL_NO_VALUE : 0;
        if (cell.timestamp() == liveness.timestamp()) {
            flags |= Flags.CELL_ROW_TIMESTAMP;
        }
        if (cell.isExpiring()) {
            boolean asRow = cell.ttl() == liveness.ttl() && cell.localTime() == liveness.expiry();
            flags |= Flags.CELL_EXPIRING | (asRow ? Flags.CELL_ROW_TTL : 0);
        } else if (cell.isTombstone()) {
            flags |= Flags.CELL_TOMBSTONE;
        }
        out.writeByte(flags);
        if ((flags & Flags.CELL_ROW_TIMESTAMP) == 0) {
            times.writeTimestamp(cell.timestamp(), out);
        }
        if ((flags & Flags.CELL_ROW_TTL) == 0 && (cell.isExpiring() || cell.isTombstone())) {
            times.writeLocalTime(cell.localTime(), out);
            if (cell.isExpiring()) {
                times.writeTtl(cell.ttl(), out);
            }
        }
        if (cell.hasPath()) {
            out.writeWithVIntLength(cell.bytes(), cell.pathOffset(), cell.pathLength());
        }
        if (length > 0) {
            assert fixedLength < 0 || fixedLength == length
                    : cell.column() + " takes " + fixedLength + " bytes, not " + length;
            if (fixedLength < 0) {
                out.writeVInt(length);
            }
            out.write(cell.bytes(), cell.valueOffset(), length);
        }
    }
}
