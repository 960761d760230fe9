package io.sstkit.format.row;

import static io.sstkit.core.bytes.VInts.skipSized;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.VInts;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.RowSieve;
import io.sstkit.core.row.RowSieve.ValueTest;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link RowSieve} to rows where they are stored, and builds no row. For one thread.
 *
 * <p>It checks what it reads as {@link RowDecoder} does. It stops before every item that the sieve
 * may not pass over, before a row that the reader holds only in part, and before malformed bytes.
 * The decoder then reads that item, or says what is wrong with it.
 */
public final class RowSkimmer {
    /** The most that is read between two checks of the position: five vints. */
    private static final int SLACK = 5 * VInts.MAX_SIZE;

    /** Stands for a position once the row is left to the decoder. It is past every end. */
    private static final int STOP = VInts.PAST_LIMIT;

    /** The flags of a cell that has the times of its row, where the row has none. */
    private static final int NO_ROW_TIMES = 0x100;

    private static final int ALLOWED_FLAGS =
            Flags.HAS_LIVENESS
                    | Flags.LIVENESS_EXPIRES
                    | Flags.HAS_ALL_COLUMNS
                    | Flags.HAS_COLUMN_DELETIONS;

    private final RowSieve sieve;
    private final boolean countsOnly;
    private final long asOf;
    private final boolean allLive;
    private final TimeCodec times;
    private final ColumnLayout columns;
    private final int[] shapes;
    private final int[] placeLengths;

    /** The stored length of every place, if that is fixed and no test looks inside; or else 0. */
    private final int plainPlaceLength;

    private final @Nullable ValueTest[] placeTests;
    private final @Nullable ValueTest[] slotTests;
    private final int testCount;
    private final int[] allSlots;
    private final int[] someSlots;
    private final ByteReader subset = new ByteReader();

    /** The tests that the row at hand has yet to pass; negative once it has failed one. */
    private int untested;

    private int rows;
    private int matches;

    /**
     * @param allLive whether the SSTable has no tombstone and no TTL. Its rows then have nothing to
     *     count, so the columns that follow a row's last test are not read.
     */
    public RowSkimmer(RowLayout layout, RowSieve sieve, boolean allLive) {
        this.sieve = sieve;
        this.allLive = allLive;
        countsOnly = sieve.countsOnly();
        asOf = sieve.asOf();
        shapes = layout.regulars.packedShapes;
        times = layout.times;
        columns = layout.regulars;
        placeLengths = layout.clusterings.fixedLengths;
        placeTests = new ValueTest[placeLengths.length];
        slotTests = new ValueTest[columns.columns.length];
        testCount = sieve.tests().size();
        allSlots = columns.allSlots;
        someSlots = new int[slotTests.length];
        for (int slot = 0; slot < slotTests.length; slot++) {
            slotTests[slot] = sieve.tests().get(columns.columns[slot]);
        }
        for (Map.Entry<Column, ValueTest> test : sieve.tests().entrySet()) {
            if (test.getKey().kind() == Column.Kind.CLUSTERING) {
                placeTests[test.getKey().index()] = test.getValue();
            }
        }
        int length = 1;
        for (int i = 0; i < placeLengths.length && length > 0; i++) {
            length = placeLengths[i] < 0 || placeTests[i] != null ? 0 : length + placeLengths[i];
        }
        plainPlaceLength = length;
    }

    @SuppressWarnings("ReferenceEquality") // Each read has one sieve.
    public boolean isFor(RowSieve other) {
        return sieve == other;
    }

    /**
     * Passes over as many rows as it can, without a refill of the reader. Returns whether it has
     * passed over the end of the partition too.
     */
    public boolean skim(ByteReader in) {
        byte[] bytes = in.array();
        int at = in.position();
        int limit = Math.min(at + in.remaining(), bytes.length - SLACK);
        try {
            while (at < limit && (bytes[at] & ~ALLOWED_FLAGS) == 0) {
                int end = skipRow(bytes, at, limit);
                if (end == STOP) {
                    break;
                }
                at = end;
                rows++;
                matches += untested == 0 ? 1 : 0;
            }
        } catch (MalformedValueException leftToTheDecoder) {
            // The plain path meets the same bytes next, and knows where they are.
        }
        boolean ended = at < limit && bytes[at] == Flags.END_OF_PARTITION;
        in.moveTo(ended ? at + 1 : at);
        return ended;
    }

    /** Tells the sieve of the rows passed over since the last call. */
    public void report() {
        sieve.tally().add(rows, matches);
        rows = 0;
        matches = 0;
    }

    private int skipRow(byte[] bytes, int start, int limit) {
        untested = testCount;
        int flags = bytes[start];
        int at = placeLengths.length == 0 ? start + 1 : skipPlace(bytes, start + 1, limit);
        int end = skipSized(bytes, at, limit);
        if (end == STOP) {
            return STOP;
        }
        at += VInts.sizeFrom(bytes[at]);
        at += VInts.sizeFrom(bytes[at]);
        int asRow = NO_ROW_TIMES;
        if ((flags & Flags.HAS_LIVENESS) != 0) {
            asRow = Flags.CELL_ROW_TIMESTAMP;
            at = skipWriteTime(bytes, at);
            if ((flags & Flags.LIVENESS_EXPIRES) != 0 && at != STOP) {
                asRow = Flags.CELL_EXPIRING_AS_ROW;
                int expiry = at + VInts.sizeFrom(bytes[at]);
                at = isUnexpired(bytes, at, expiry) ? expiry + VInts.sizeFrom(bytes[expiry]) : STOP;
            }
        }
        boolean skipped = at <= end && skipColumns(bytes, at, end, flags, asRow) == end;
        return skipped && !isWanted() ? end : STOP;
    }

    private boolean isWanted() {
        return untested == 0 && !countsOnly;
    }

    /** Takes only places with no empty or null value, which start with one zero byte. */
    private int skipPlace(byte[] bytes, int start, int limit) {
        if (bytes[start] != 0 || placeLengths.length > ClusteringCodec.GROUP) {
            return STOP;
        }
        if (plainPlaceLength > 0) {
            return start + Math.min(plainPlaceLength, limit - start);
        }
        int at = start + 1;
        for (int i = 0; i < placeLengths.length && at != STOP; i++) {
            at = skipValue(bytes, at, limit, placeLengths[i], placeTests[i]);
        }
        return at;
    }

    private int skipColumns(byte[] bytes, int start, int end, int flags, int asRow) {
        int[] slots = allSlots;
        int present = slots.length;
        int at = start;
        if ((flags & Flags.HAS_ALL_COLUMNS) == 0) {
            subset.wrap(bytes, start, end - start);
            slots = someSlots;
            present = columns.readSubset(subset, slots);
            at = subset.position();
        }
        // A row without liveness exists only by a cell. Simple columns come first, and have one.
        if (asRow == NO_ROW_TIMES && (present == 0 || columns.columns[slots[0]].isComplex())) {
            return STOP;
        }
        boolean mayLeave = allLive && asRow != NO_ROW_TIMES;
        for (int i = 0; i < present; i++) {
            if (mayLeave && untested <= 0) {
                return end;
            }
            int slot = slots[i];
            int shape = shapes[slot];
            if (at >= end || shape == ColumnLayout.NEVER_PACKED) {
                return STOP;
            } else if (shape == ColumnLayout.COMPLEX) {
                at = skipElements(bytes, at, end, flags, asRow);
                continue;
            }
            int cellFlags = bytes[at];
            if (cellFlags == asRow) {
                at++;
            } else {
                at = skipTimes(bytes, at, asRow);
                shape = (cellFlags & Flags.CELL_NO_VALUE) != 0 ? 0 : shape;
            }
            at = skipValue(bytes, at, end, shape, slotTests[slot]);
        }
        return at;
    }

    /** A column's deletion hides nothing in its own SSTable, and a read does not count it. */
    private int skipElements(byte[] bytes, int start, int end, int flags, int asRow) {
        int at = start;
        if ((flags & Flags.HAS_COLUMN_DELETIONS) != 0) {
            at += VInts.sizeFrom(bytes[at]);
            at += VInts.sizeFrom(bytes[at]);
        }
        int size = VInts.sizeFrom(bytes[at]);
        long count = VInts.get(bytes, at, size);
        at += size;
        for (; count > 0 && at < end; count--) {
            int cellFlags = bytes[at];
            boolean timedAsRow = (cellFlags & ~Flags.CELL_NO_VALUE) == asRow;
            at = skipSized(bytes, timedAsRow ? at + 1 : skipTimes(bytes, at, asRow), end);
            if ((cellFlags & Flags.CELL_NO_VALUE) == 0) {
                at = skipSized(bytes, at, end);
            }
        }
        return count == 0 ? at : STOP;
    }

    /** Passes over a cell's flags and times, if it is live. */
    private int skipTimes(byte[] bytes, int start, int asRow) {
        int flags = bytes[start];
        boolean borrows = (flags & (Flags.CELL_ROW_TIMESTAMP | Flags.CELL_ROW_TTL)) != 0;
        if ((flags & Flags.CELL_TOMBSTONE) != 0 || (borrows && asRow == NO_ROW_TIMES)) {
            return STOP;
        }
        int at =
                (flags & Flags.CELL_ROW_TIMESTAMP) != 0
                        ? start + 1
                        : skipWriteTime(bytes, start + 1);
        if (at == STOP
                || (flags & (Flags.CELL_EXPIRING | Flags.CELL_ROW_TTL)) != Flags.CELL_EXPIRING) {
            return at;
        }
        int ttl = at + VInts.sizeFrom(bytes[at]);
        return isUnexpired(bytes, ttl, at) ? ttl + VInts.sizeFrom(bytes[ttl]) : STOP;
    }

    private int skipWriteTime(byte[] bytes, int at) {
        int size = VInts.sizeFrom(bytes[at]);
        if (asOf == Long.MAX_VALUE) {
            return at + size;
        }
        long timestamp = times.timestampOf(VInts.get(bytes, at, size));
        return timestamp <= asOf ? at + size : STOP;
    }

    private boolean isUnexpired(byte[] bytes, int ttlAt, int expiryAt) {
        int ttl = times.ttlOf(VInts.get(bytes, ttlAt, VInts.sizeFrom(bytes[ttlAt])));
        long expiry =
                times.localTimeOf(VInts.get(bytes, expiryAt, VInts.sizeFrom(bytes[expiryAt])));
        return ttl > 0 && ttl != Times.EXPIRED_TTL && sieve.now() < expiry;
    }

    /** Passes over a value and tests it. A negative length means that a vint gives the length. */
    private int skipValue(byte[] bytes, int at, int limit, int length, @Nullable ValueTest test) {
        int end =
                length < 0
                        ? skipSized(bytes, at, limit)
                        : length <= limit - at ? at + length : STOP;
        return test == null || untested < 0 || end == STOP
                ? end
                : test(test, bytes, length < 0 ? at + VInts.sizeFrom(bytes[at]) : at, end);
    }

    private int test(ValueTest test, byte[] bytes, int start, int end) {
        untested = test.admits(bytes, start, end - start) ? untested - 1 : -1;
        return isWanted() ? STOP : end;
    }
}
