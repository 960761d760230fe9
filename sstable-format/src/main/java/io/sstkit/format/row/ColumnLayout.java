package io.sstkit.format.row;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.SerializationHeader.StoredColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * The static or the regular columns of a header, each in its <em>slot</em>, and the encoding of the
 * subset of them that one row has.
 *
 * <pre>
 * under 64 slots: vint in which bit i is set if slot i is missing
 * otherwise:      vint number of missing slots, then as vints the present slots if they are
 *                 fewer than half (rounded down), or else the missing ones
 * </pre>
 */
final class ColumnLayout {
    static final int COMPLEX = -2;

    /** Counters and dropped columns need care in decoding. */
    static final int NEVER_PACKED = -3;

    private static final int BITMAP_LIMIT = 64;

    final Column[] columns;

    /** As the header's type has it, which may be narrower than the schema's. */
    final int[] fixedLengths;

    /** Equal in all layouts that give a row's cells the same bytes. */
    final String encoding;

    /** For each slot, its fixed length or -1; or else {@link #COMPLEX} or {@link #NEVER_PACKED}. */
    final int[] packedShapes;

    /** 0, 1, 2 and so on: the subset of a row that has all columns. */
    final int[] allSlots;

    private final int[] slotsByIndex;

    ColumnLayout(TableSchema schema, List<StoredColumn> stored, boolean isStatic) {
        List<StoredColumn> sorted = new ArrayList<>(stored);
        sorted.sort(
                (a, b) -> find(schema, a, isStatic).index() - find(schema, b, isStatic).index());
        columns = new Column[sorted.size()];
        fixedLengths = new int[sorted.size()];
        packedShapes = new int[sorted.size()];
        allSlots = new int[sorted.size()];
        slotsByIndex = new int[(isStatic ? schema.statics() : schema.regulars()).size()];
        Arrays.fill(slotsByIndex, -1);
        for (int slot = 0; slot < columns.length; slot++) {
            columns[slot] = find(schema, sorted.get(slot), isStatic);
            fixedLengths[slot] =
                    columns[slot].isComplex() ? -1 : sorted.get(slot).type().fixedLength();
            packedShapes[slot] = packedShape(columns[slot], fixedLengths[slot]);
            allSlots[slot] = slot;
            slotsByIndex[columns[slot].index()] = slot;
        }
        encoding = Arrays.toString(slotsByIndex) + Arrays.toString(fixedLengths);
    }

    private static int packedShape(Column column, int fixedLength) {
        if (column.isCounter() || column.wasDropped()) {
            return NEVER_PACKED;
        }
        return column.isComplex() ? COMPLEX : fixedLength;
    }

    private static Column find(TableSchema schema, StoredColumn column, boolean isStatic) {
        return Objects.requireNonNull(schema.storedColumn(column.name(), isStatic), column.name());
    }

    int slotOf(Column column) {
        int slot = slotsByIndex[column.index()];
        assert slot >= 0 : "the header lacks " + column.name();
        return slot;
    }

    /** Writes the subset given by the first {@code count} slots, which ascend. */
    void writeSubset(int[] slots, int count, ByteWriter out) {
        if (columns.length < BITMAP_LIMIT) {
            long missing = (1L << columns.length) - 1;
            for (int i = 0; i < count; i++) {
                missing &= ~(1L << slots[i]);
            }
            out.writeVInt(missing);
            return;
        }
        out.writeVInt(columns.length - count);
        if (listsPresent(count)) {
            for (int i = 0; i < count; i++) {
                out.writeVInt(slots[i]);
            }
            return;
        }
        int next = 0;
        for (int slot = 0; slot < columns.length; slot++) {
            if (next < count && slots[next] == slot) {
                next++;
            } else {
                out.writeVInt(slot);
            }
        }
    }

    /** Reads a subset into {@code slots} and returns its size. */
    int readSubset(ByteReader in, int[] slots) {
        if (columns.length >= BITMAP_LIMIT) {
            return readListedSubset(in, slots);
        }
        long missing = in.readVInt();
        if (missing >>> columns.length != 0) {
            throw badSubset();
        }
        int count = 0;
        for (long left = ~missing & ((1L << columns.length) - 1); left != 0; left &= left - 1) {
            slots[count++] = Long.numberOfTrailingZeros(left);
        }
        return count;
    }

    private int readListedSubset(ByteReader in, int[] slots) {
        int present = columns.length - in.readVIntLength();
        if (present < 0) {
            throw badSubset();
        }
        boolean listsPresent = listsPresent(present);
        int count = 0;
        int slot = 0;
        for (int left = listsPresent ? present : columns.length - present; left > 0; left--) {
            int listed = in.readVIntLength();
            if (listed < slot || listed >= columns.length) {
                throw badSubset();
            }
            if (listsPresent) {
                slots[count++] = listed;
            } else {
                while (slot < listed) {
                    slots[count++] = slot++;
                }
            }
            slot = listed + 1;
        }
        while (count < present) {
            slots[count++] = slot++;
        }
        return count;
    }

    private boolean listsPresent(int present) {
        return present < columns.length / 2;
    }

    private MalformedValueException badSubset() {
        return new MalformedValueException(
                "a row names columns that are not among the header's " + columns.length);
    }
}
