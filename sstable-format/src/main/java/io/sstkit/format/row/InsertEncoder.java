package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.bytes.VInts;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.schema.Column;

/**
 * Writes an {@link InsertedRow} as the first item of a partition. For one thread at a time.
 *
 * <p>The bytes are those that {@link RowEncoder} writes for the same row as cells. It skips making
 * the cells, and comparing the times of each with those of the row.
 */
public final class InsertEncoder {
    /** The most that a row or an element takes beside its values, with room for a loose copy. */
    private static final int MAX_OVERHEAD = 4 * VInts.MAX_SIZE + Bytes.OVERRUN;

    /** A guess of what a row takes beside its cells. */
    private static final int LIKELY_OVERHEAD = 5;

    private final RowLayout layout;
    private final TimeCodec times;
    private final ColumnLayout columns;
    private final int[] slots;

    /** The layout must have a slot for every regular column of the schema. */
    public InsertEncoder(RowLayout layout) {
        this.layout = layout;
        this.times = layout.times;
        this.columns = layout.regulars;
        slots = new int[columns.columns.length];
    }

    public void write(InsertedRow row, ByteWriter out) {
        assert row.columns.length == slots.length;
        Liveness liveness = row.liveness();
        boolean expires = liveness.isExpiring();
        int likelySize = LIKELY_OVERHEAD + slots.length;
        int signs = 0;
        for (int i = 0; i < slots.length; i++) {
            likelySize += row.lengths[i];
            signs |= row.lengths[i];
        }
        boolean hasAll = signs >= 0;
        out.writeByte(
                Flags.HAS_LIVENESS
                        | (expires ? Flags.LIVENESS_EXPIRES : 0)
                        | (hasAll ? Flags.HAS_ALL_COLUMNS : 0)
                        | (row.collections > 0 ? Flags.HAS_COLUMN_DELETIONS : 0));
        layout.clusterings.writeValues(row.clustering(), out);
        int body = out.startSized(likelySize);
        int maxSimpleSize = likelySize + slots.length * VInts.MAX_SIZE + MAX_OVERHEAD;
        byte[] target = out.reserve(maxSimpleSize);
        target[body] = 0;
        int at = VInts.put(target, body + 1, times.timestampDelta(liveness.timestamp()));
        if (expires) {
            at = VInts.put(target, at, times.ttlDelta(liveness.ttl()));
            at = VInts.put(target, at, times.localTimeDelta(liveness.expiry()));
        }
        out.setSize(at);
        if (!hasAll) {
            writeSubset(row, out);
            out.reserve(maxSimpleSize);
        }
        int flags = expires ? Flags.CELL_EXPIRING_AS_ROW : Flags.CELL_ROW_TIMESTAMP;
        out.setSize(putSimpleColumns(row, flags, out.array(), out.size()));
        if (row.collections > 0) {
            writeComplexColumns(row, flags, out);
        }
        out.endSized(body, likelySize);
    }

    private void writeSubset(InsertedRow row, ByteWriter out) {
        int present = 0;
        for (int i = 0; i < slots.length; i++) {
            if (row.lengths[i] != InsertedRow.ABSENT) {
                slots[present++] = i;
            }
        }
        columns.writeSubset(slots, present, out);
    }

    private int putSimpleColumns(InsertedRow row, int flags, byte[] target, int start) {
        int at = start;
        for (int i = 0; i < row.simpleColumns; i++) {
            int length = row.lengths[i];
            if (length > 0) {
                assert columns.fixedLengths[i] < 0 || columns.fixedLengths[i] == length;
                target[at++] = (byte) flags;
                at = columns.fixedLengths[i] < 0 ? VInts.put(target, at, length) : at;
                at = Bytes.copyLoosely(row.values, row.offsets[i], length, target, at);
            } else if (length == 0) {
                target[at++] = (byte) (flags | Flags.CELL_NO_VALUE);
            }
        }
        return at;
    }

    private void writeComplexColumns(InsertedRow row, int flags, ByteWriter out) {
        for (int i = row.simpleColumns; i < slots.length; i++) {
            if (row.lengths[i] != InsertedRow.ABSENT) {
                times.writeDeletion(row.liveness().timestamp() - 1, row.deletedAt, out);
                writeElements(row.columns[i], row.values, row.offsets[i], flags, out);
            }
        }
    }

    /** An element of a set, or a key of a map, is the path of its cell. */
    private static void writeElements(
            Column column, byte[] values, int offset, int flags, ByteWriter out) {
        boolean isMap = column.type().kind() == CqlType.Kind.MAP;
        int left = Bytes.getInt(values, offset);
        out.writeVInt(left);
        for (int from = offset + Integer.BYTES; left > 0; left--) {
            int path = from + Integer.BYTES;
            int pathLength = Bytes.getInt(values, from);
            from = path + pathLength;
            int length = isMap ? Bytes.getInt(values, from) : 0;
            byte[] target = out.reserve(pathLength + length + MAX_OVERHEAD);
            int at = out.size();
            target[at] = (byte) (length == 0 ? flags | Flags.CELL_NO_VALUE : flags);
            at = VInts.put(target, at + 1, pathLength);
            at = Bytes.copyLoosely(values, path, pathLength, target, at);
            from += isMap ? Integer.BYTES : 0;
            if (length > 0) {
                at = Bytes.copyLoosely(values, from, length, target, VInts.put(target, at, length));
                from += length;
            }
            out.setSize(at);
        }
    }
}
