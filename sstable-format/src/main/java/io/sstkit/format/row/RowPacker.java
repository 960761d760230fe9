package io.sstkit.format.row;

import static io.sstkit.core.bytes.VInts.skipSized;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.bytes.VInts;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Liveness;
import io.sstkit.core.row.PackedCells;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;

/**
 * Reads the usual row, the one that an INSERT leaves, and keeps its cells as {@link PackedCells}.
 * For one thread at a time.
 *
 * <p>It walks the array with a position of its own and never refills the reader, which keeps the
 * loop small. It gives up on every other item, on a row that the reader holds only in part, and on
 * bytes that are malformed. {@link RowDecoder} then reads that item, or says what is wrong with it.
 */
final class RowPacker implements PackedCells.Source {
    /** The most that is read between two checks of the position: four vints. */
    private static final int SLACK = 4 * VInts.MAX_SIZE;

    /** Stands for a position once the row has been given up. It is past every end. */
    private static final int GIVEN_UP = VInts.PAST_LIMIT;

    private static final int OPTIONAL_FLAGS =
            Flags.LIVENESS_EXPIRES | Flags.HAS_ALL_COLUMNS | Flags.HAS_COLUMN_DELETIONS;

    private final TimeCodec times;
    private final ColumnLayout columns;
    private final Object encoding;
    private final int[] placeLengths;
    private final int[] allSlots;
    private final int[] someSlots;
    private final ByteReader reader = new ByteReader();

    // What the walk has found in the row at hand.
    private final int[] deletionOffsets;
    private final int[] deletedSlots;
    private int deletionCount;
    int valueCount;
    int columnCount;

    RowPacker(RowLayout layout) {
        times = layout.times;
        columns = layout.regulars;
        encoding = layout.encoding;
        placeLengths = layout.clusterings.fixedLengths;
        allSlots = columns.allSlots;
        someSlots = new int[allSlots.length];
        deletionOffsets = new int[allSlots.length];
        deletedSlots = new int[allSlots.length];
    }

    /** Lets go of the array that it last read from. */
    void release() {
        reader.wrap(Bytes.EMPTY, 0, 0);
    }

    /** Reads a row; or else returns false, with the reader where it was and the row spoilt. */
    boolean read(ByteReader in, Row row) {
        byte[] bytes = in.array();
        int start = in.position();
        int limit = limitOf(in);
        if (start >= limit || (bytes[start] & ~OPTIONAL_FLAGS) != Flags.HAS_LIVENESS) {
            return false;
        }
        int flags = bytes[start];
        int placeEnd = readPlace(bytes, start + 1, limit, row.clustering());
        int end = skipSized(bytes, placeEnd, limit);
        if (end > limit) {
            return false;
        }
        row.clear();
        int at = readLiveness(bytes, placeEnd, flags, row.liveness());
        if (!skipCells(bytes, at, end, flags)) {
            return false;
        }
        row.pack(
                this,
                bytes,
                at,
                end - at,
                valueCount,
                columnCount,
                (flags & Flags.HAS_ALL_COLUMNS) != 0);
        if (deletionCount > 0 && !packDeletions(bytes, row)) {
            return false;
        }
        row.packedCells().setPlace(start + 1, placeEnd - start - 1);
        in.moveTo(end);
        return true;
    }

    /** The index by which a row must end. */
    static int limitOf(ByteReader in) {
        return Math.min(in.position() + in.remaining(), in.array().length - SLACK);
    }

    /** Takes only places with no empty or null value, which start with one zero byte. */
    int readPlace(byte[] bytes, int start, int limit, Clustering place) {
        place.reset(Clustering.Side.AT);
        place.pointInto(bytes);
        if (placeLengths.length == 0) {
            return start;
        }
        if (bytes[start] != 0 || placeLengths.length > ClusteringCodec.GROUP) {
            return GIVEN_UP;
        }
        int at = start + 1;
        for (int fixed : placeLengths) {
            int end = fixed >= 0 ? at + fixed : skipSized(bytes, at, limit);
            if (end > limit || end < 0) {
                return GIVEN_UP;
            }
            int value = fixed >= 0 ? at : at + VInts.sizeFrom(bytes[at]);
            place.add(value, end - value);
            at = end;
        }
        return at;
    }

    /** Starts at the row's size, and returns where its columns start. */
    int readLiveness(byte[] bytes, int start, int flags, Liveness liveness) {
        int at = VInts.skip(bytes, VInts.skip(bytes, start));
        int size = VInts.sizeFrom(bytes[at]);
        long timestamp = times.timestampOf(VInts.get(bytes, at, size));
        if (timestamp == Times.NO_TIMESTAMP) {
            return GIVEN_UP;
        }
        at += size;
        if ((flags & Flags.LIVENESS_EXPIRES) == 0) {
            liveness.set(timestamp, Times.NO_TTL, Times.NEVER);
            return at;
        }
        return readExpiry(bytes, at, timestamp, liveness);
    }

    private int readExpiry(byte[] bytes, int start, long timestamp, Liveness liveness) {
        int at = start;
        int size = VInts.sizeFrom(bytes[at]);
        int ttl = times.ttlOf(VInts.get(bytes, at, size));
        at += size;
        size = VInts.sizeFrom(bytes[at]);
        liveness.set(timestamp, ttl, times.localTimeOf(VInts.get(bytes, at, size)));
        return ttl > 0 ? at + size : GIVEN_UP;
    }

    /** Whether the cells can stay packed. If so, it has counted their values and columns. */
    boolean skipCells(byte[] bytes, int start, int end, int flags) {
        if (start >= end) {
            return false;
        }
        int[] slots = allSlots;
        int present = slots.length;
        int at = start;
        if ((flags & Flags.HAS_ALL_COLUMNS) == 0) {
            reader.wrap(bytes, start, end - start);
            slots = someSlots;
            present = columns.readSubset(reader, slots);
            at = reader.position();
        }
        int asRow =
                (flags & Flags.LIVENESS_EXPIRES) != 0
                        ? Flags.CELL_EXPIRING_AS_ROW
                        : Flags.CELL_ROW_TIMESTAMP;
        boolean hasDeletions = (flags & Flags.HAS_COLUMN_DELETIONS) != 0;
        deletionCount = 0;
        valueCount = present;
        columnCount = present;
        for (int i = 0; i < present; i++) {
            if (at >= end || at < 0) {
                return false;
            }
            int shape = columns.packedShapes[slots[i]];
            if (shape == ColumnLayout.COMPLEX) {
                at = skipComplexColumn(bytes, at, end, asRow, hasDeletions ? slots[i] : -1);
            } else if (shape == ColumnLayout.NEVER_PACKED) {
                return false;
            } else if (bytes[at] == asRow) {
                at = shape >= 0 ? at + 1 + shape : skipSized(bytes, at + 1, end);
            } else {
                at = bytes[at] == (asRow | Flags.CELL_NO_VALUE) ? at + 1 : GIVEN_UP;
            }
        }
        return at == end && valueCount > 0 && hasDeletions == (deletionCount > 0);
    }

    /** The slot is -1 if the column starts with no deletion. */
    private int skipComplexColumn(byte[] bytes, int start, int end, int asRow, int deletedSlot) {
        int at = start;
        if (deletedSlot >= 0) {
            deletedSlots[deletionCount] = deletedSlot;
            deletionOffsets[deletionCount++] = at;
            at = VInts.skip(bytes, VInts.skip(bytes, at));
        }
        int size = VInts.sizeFrom(bytes[at]);
        long count = VInts.get(bytes, at, size);
        at += size;
        if (count < (deletedSlot >= 0 ? 0 : 1) || count > end - at) {
            return GIVEN_UP;
        }
        valueCount += (int) count - 1;
        columnCount -= count == 0 ? 1 : 0;
        for (int left = (int) count; left > 0; left--) {
            if (at >= end || (bytes[at] & ~Flags.CELL_NO_VALUE) != asRow) {
                return GIVEN_UP;
            }
            boolean hasValue = bytes[at] == asRow;
            at = skipSized(bytes, at + 1, end);
            at = hasValue ? skipSized(bytes, at, end) : at;
        }
        return at;
    }

    /** False unless all complex columns have one and the same deletion. */
    private boolean packDeletions(byte[] bytes, Row row) {
        long timestamp = 0;
        long localTime = 0;
        int length = 0;
        for (int i = 0; i < deletionCount; i++) {
            int at = deletionOffsets[i];
            int size = VInts.sizeFrom(bytes[at]);
            int secondSize = VInts.sizeFrom(bytes[at + size]);
            long first = VInts.get(bytes, at, size);
            long second = VInts.get(bytes, at + size, secondSize);
            if (i > 0
                    && (first != timestamp || second != localTime || size + secondSize != length)) {
                return false;
            }
            timestamp = first;
            localTime = second;
            length = size + secondSize;
            row.packColumnDeletion(columns.columns[deletedSlots[i]], at);
        }
        PackedCells cells = row.packedCells();
        cells.setColumnDeletion(times.timestampOf(timestamp), times.localTimeOf(localTime), length);
        return cells.columnDeletion().exists();
    }

    @Override
    public Object encoding() {
        return encoding;
    }

    @Override
    public void unpack(PackedCells cells, Row into) {
        ByteReader in = reader;
        in.wrap(cells.bytes(), cells.offset(), cells.length());
        Liveness shared = cells.times();
        int[] slots = cells.hasAllColumns() ? allSlots : someSlots;
        int present = cells.hasAllColumns() ? slots.length : columns.readSubset(in, slots);
        for (int i = 0; i < present; i++) {
            Column column = columns.columns[slots[i]];
            int count = 1;
            if (column.isComplex()) {
                if (cells.deletionCount() > 0) {
                    Deletion deletion = cells.columnDeletion();
                    into.addCell(column).delete(deletion.timestamp(), deletion.localTime());
                    in.take(cells.deletionLength());
                }
                count = in.readVIntLength();
            }
            for (; count > 0; count--) {
                Cell cell = into.addCell(column);
                cell.setTimes(shared.timestamp(), shared.ttl(), shared.expiry());
                RowDecoder.readPathAndValue(
                        in, in.readUnsignedByte(), columns.fixedLengths[slots[i]], cell);
            }
        }
    }
}
