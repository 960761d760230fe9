package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.bytes.VInts;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.schema.Column;
import java.util.Arrays;

/**
 * Writes an {@link InsertedRow} as the first item of a partition. For one thread at a time.
 *
 * <p>The bytes are those that {@link RowEncoder} writes for the same row as cells. It skips making
 * the cells, and comparing the times of each with those of the row.
 */
public final class InsertEncoder {
    /** The most that a cell or a column takes beside its value, with room for a loose copy. */
    private static final int MAX_OVERHEAD = 3 * VInts.MAX_SIZE + Bytes.OVERRUN;

    /** A guess of what a row takes beside its cells. */
    private static final int LIKELY_OVERHEAD = 5;

    private final RowLayout layout;
    private final TimeCodec times;
    private final ColumnLayout columns;
    private final int[] slots;
    private final int[] slotsByIndex;

    public InsertEncoder(RowLayout layout) {
        this.layout = layout;
        this.times = layout.times;
        this.columns = layout.regulars;
        slots = new int[columns.columns.length];
        slotsByIndex =
                new int[slots.length == 0 ? 0 : columns.columns[slots.length - 1].index() + 1];
        Arrays.fill(slotsByIndex, -1);
        for (int slot = 0; slot < slots.length; slot++) {
            slotsByIndex[columns.columns[slot].index()] = slot;
        }
    }

    public void write(InsertedRow row, ByteWriter out) {
        Liveness liveness = row.liveness();
        boolean expires = liveness.isExpiring();
        boolean hasAll = row.count == slots.length;
        int likelySize = LIKELY_OVERHEAD + row.count;
        for (int i = 0; i < row.count; i++) {
            slots[i] = slotsByIndex[row.columnIndexes[i]];
            likelySize += row.lengths[i];
        }
        out.writeByte(
                Flags.HAS_LIVENESS
                        | (expires ? Flags.LIVENESS_EXPIRES : 0)
                        | (hasAll ? Flags.HAS_ALL_COLUMNS : 0)
                        | (row.collections > 0 ? Flags.HAS_COLUMN_DELETIONS : 0));
        layout.clusterings.writeValues(row.clustering(), out);
        int body = out.startSized(likelySize);
        byte[] target = out.reserve(MAX_OVERHEAD);
        target[body] = 0;
        out.setSize(VInts.put(target, body + 1, times.timestampDelta(liveness.timestamp())));
        if (expires) {
            times.writeTtl(liveness.ttl(), out);
            times.writeLocalTime(liveness.expiry(), out);
        }
        if (!hasAll) {
            columns.writeSubset(slots, row.count, out);
        }
        writeColumns(row, expires ? Flags.CELL_EXPIRING_AS_ROW : Flags.CELL_ROW_TIMESTAMP, out);
        out.endSized(body, likelySize);
    }

    private void writeColumns(InsertedRow row, int flags, ByteWriter out) {
        // Simple columns come before complex ones.
        int simple = row.count - row.collections;
        for (int i = 0; i < simple; i++) {
            int length = row.lengths[i];
            int fixedLength = columns.fixedLengths[slots[i]];
            assert fixedLength < 0 || length == 0 || fixedLength == length;
            byte[] target = out.reserve(length + MAX_OVERHEAD);
            int at = out.size();
            target[at++] = (byte) (length == 0 ? flags | Flags.CELL_NO_VALUE : flags);
            at = fixedLength < 0 && length > 0 ? VInts.put(target, at, length) : at;
            out.setSize(Bytes.copyLoosely(row.values, row.offsets[i], length, target, at));
        }
        for (int i = simple; i < row.count; i++) {
            times.writeDeletion(row.liveness().timestamp() - 1, row.deletedAt, out);
            writeElements(columns.columns[slots[i]], row.values, row.offsets[i], flags, out);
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
