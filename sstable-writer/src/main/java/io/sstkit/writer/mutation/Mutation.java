package io.sstkit.writer.mutation;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.InsertedRow;
import io.sstkit.writer.mutation.ColumnChange.Action;
import java.util.Arrays;
import java.util.List;

/**
 * The key and column values of one record, set in any order. Fill it, hand it to a batch, clear it
 * and fill it again. For one thread at a time.
 *
 * <p>Values are serialized and valid for their column's type. That of a collection or UDT is in the
 * frozen serialization even if the column is not frozen. A column that is not set stays as it is.
 */
public final class Mutation {
    /** The length of a value that is not given. */
    public static final int ABSENT = InsertedRow.ABSENT;

    /** A write time, TTL or local time that the record does not give. */
    static final long NOT_GIVEN = Long.MIN_VALUE;

    final ColumnChange[] partitionKey;
    final ColumnChange[] clustering;
    final ColumnChange[] statics;
    final ColumnChange[] regulars;
    long writeTime = NOT_GIVEN;
    long ttl = NOT_GIVEN;
    long deletedAt = NOT_GIVEN;
    long ttlStart = NOT_GIVEN;
    boolean isBackfill;
    boolean namesNoRow;
    boolean datesRow;
    boolean hasColumnTimes;

    // For each column, by its place: the regular ones, then key, clustering and static ones.
    final int[] offsets;
    final int[] lengths;
    private final int[] roundings;
    private final ColumnChange[] all;
    private final int firstKey;
    private final int firstClustering;
    private final int firstStatic;

    /** Whether it sets a static column, or does more to a regular one than to assign it. */
    private boolean doesMore;

    private final ByteWriter values = new ByteWriter();
    private int keptSize;
    private final ValueSink sink = ValueSink.forPrograms();

    public Mutation(TableSchema schema) {
        all = new ColumnChange[schema.storedColumns().size()];
        offsets = new int[all.length];
        lengths = new int[all.length];
        roundings = new int[all.length];
        Arrays.fill(lengths, InsertedRow.ABSENT);
        firstKey = schema.regulars().size();
        firstClustering = firstKey + schema.partitionKey().size();
        firstStatic = firstClustering + schema.clustering().size();
        partitionKey = changes(schema.partitionKey());
        clustering = changes(schema.clustering());
        statics = changes(schema.statics());
        regulars = changes(schema.regulars());
    }

    private ColumnChange[] changes(List<Column> columns) {
        ColumnChange[] changes = new ColumnChange[columns.size()];
        for (Column column : columns) {
            changes[column.index()] = new ColumnChange(column, placeOf(column), offsets, lengths);
            all[placeOf(column)] = changes[column.index()];
        }
        return changes;
    }

    /** Forgets all that was set, times included. */
    public void clear() {
        Arrays.fill(lengths, InsertedRow.ABSENT);
        if (hasColumnTimes || doesMore) {
            clearChanges();
        }
        writeTime = NOT_GIVEN;
        ttl = NOT_GIVEN;
        deletedAt = NOT_GIVEN;
        ttlStart = NOT_GIVEN;
        isBackfill = false;
        namesNoRow = false;
        datesRow = false;
        doesMore = false;
        values.clear();
        values.setSize(keptSize);
    }

    /**
     * Copies the values of many records to the start of {@link #values()}, where they outlast
     * {@link #clear}. No value may be set at the time.
     */
    public void keep(ByteWriter block) {
        values.clear();
        values.write(block);
        keptSize = block.size();
    }

    boolean hasOnlyKeptValues() {
        return values.size() == keptSize;
    }

    /** Assigns all values of one of the records. */
    public void setAll(ValueSpans records, int record) {
        int[] places = records.places();
        int[][] columns = records.spans();
        for (int i = 0; places.length - i > 0; i++) {
            int place = places[i];
            int[] spans = columns[i];
            offsets[place] = spans[2 * record];
            lengths[place] = spans[2 * record + 1] - spans[2 * record];
            roundings[place] = 0;
        }
    }

    private void clearChanges() {
        for (ColumnChange change : all) {
            if (hasColumnTimes) {
                change.clearTimes();
            }
            if (change.givenAction != Action.ASSIGN) {
                change.givenAction = Action.ASSIGN;
            }
        }
        hasColumnTimes = false;
    }

    /**
     * Where to serialize a value, before naming its column with the size that this had till then.
     */
    public ByteWriter values() {
        return values;
    }

    /** For a program's values. It is kept here because statements are shared among threads. */
    public ValueSink sink() {
        return sink;
    }

    /**
     * Assigns what {@link #values()} holds from {@code start} on. Assigning an empty collection to
     * a column that is not frozen deletes it.
     */
    public void set(Column column, int start) {
        int place = placeOf(column);
        offsets[place] = start;
        lengths[place] = values.size() - start;
        roundings[place] = values.roundingFrom(start);
        if (doesMore || place >= firstStatic) {
            assignAmongOthers(place);
        }
    }

    private void assignAmongOthers(int place) {
        doesMore = true;
        if (all[place].givenAction != Action.ASSIGN) {
            all[place].givenAction = Action.ASSIGN;
        }
    }

    public void set(Column column, byte[] value) {
        int start = values.size();
        values.write(value);
        set(column, start);
    }

    /** Leaves the column as it is after all. */
    public void unset(Column column) {
        lengths[placeOf(column)] = InsertedRow.ABSENT;
    }

    /** Deletes the column's value. */
    public void setNull(Column column) {
        record(column, Action.DELETE, values.size());
    }

    /**
     * Adds to a complex column: appends to a list, puts into a set or map, sets fields of a UDT.
     */
    public void addElements(Column column, int start) {
        assert column.isComplex();
        record(column, Action.ADD_ELEMENTS, start);
    }

    /** Deletes from a complex column the cells whose paths are given, serialized as a set. */
    public void removeElements(Column column, int start) {
        assert column.isComplex();
        record(column, Action.REMOVE_ELEMENTS, start);
    }

    /** Says that it is for static columns alone, so that it needs no row even if it sets none. */
    public void nameNoRow() {
        namesNoRow = true;
    }

    /** Whether the column has been given a value, as opposed to nothing or null. */
    public boolean hasValue(Column column) {
        return changeOf(column).action() == Action.ASSIGN;
    }

    /** Where in {@link #values()} the column's value starts, if it has one. */
    public int offsetOf(Column column) {
        return offsets[placeOf(column)];
    }

    public int lengthOf(Column column) {
        return Math.max(0, lengths[placeOf(column)]);
    }

    /** What the column's value has lost of what was given: see {@link ByteWriter#noteRounding}. */
    public int roundingOf(Column column) {
        int place = placeOf(column);
        return lengths[place] == InsertedRow.ABSENT ? 0 : roundings[place];
    }

    /** Whether the column is to be deleted. */
    public boolean isNull(Column column) {
        return changeOf(column).action() == Action.DELETE;
    }

    public boolean hasWriteTime() {
        return writeTime != NOT_GIVEN;
    }

    /** In microseconds, if it {@linkplain #hasWriteTime() has one}. */
    public long writeTime() {
        return writeTime;
    }

    public boolean hasWriteTime(Column column) {
        return changeOf(column).writeTime != NOT_GIVEN;
    }

    /** Gives the row itself the record's times, even if every column has its own. */
    public void dateRowByRecord() {
        datesRow = true;
    }

    /** The record's write time in microseconds, in place of the load's. */
    public void setWriteTime(long micros) {
        writeTime = WriteTime.checked(micros);
    }

    /** As {@link #setWriteTime(long)}, for a time that sstkit has worked out in microseconds. */
    public void assignWriteTime(long micros) {
        writeTime = micros;
    }

    public void setWriteTime(Column column, long micros) {
        timedChangeOf(column).writeTime = WriteTime.checked(micros);
    }

    /** The record's TTL in seconds, in place of the table's default. Zero means none. */
    public void setTtl(long seconds) {
        ttl = checkedTtl(seconds);
    }

    public void setTtl(Column column, long seconds) {
        timedChangeOf(column).ttl = checkedTtl(seconds);
    }

    /**
     * Gives each element of a complex column, or each field of a UDT, its own write time. What the
     * column held before is deleted as of the earliest.
     *
     * @param start where in {@link #values()} they begin, as i64; {@link Times#NO_TIMESTAMP} for a
     *     null field
     */
    public void setElementWriteTimes(Column column, int start) {
        long[] times = longsFrom(start);
        timedChangeOf(column).elementWriteTimes = times;
        Arrays.stream(times)
                .filter(time -> time != NOT_GIVEN)
                .map(WriteTime::checked)
                .min()
                .ifPresent(earliest -> setWriteTime(column, earliest));
    }

    /** As {@link #setElementWriteTimes}, for TTLs. Zero means none. */
    public void setElementTtls(Column column, int start) {
        long[] ttls = longsFrom(start);
        timedChangeOf(column).elementTtls = ttls;
        setTtl(column, Arrays.stream(ttls).map(Mutation::checkedTtl).max().orElse(Times.NO_TTL));
    }

    /** Gives a list's elements the paths that {@link #values()} holds from {@code start} on. */
    public void setListPaths(Column column, int start) {
        timedChangeOf(column).listPaths = Arrays.copyOfRange(values.array(), start, values.size());
    }

    /**
     * Makes a copy of a list replace the original where the two meet. Elements at their own times
     * do that only with their own paths; otherwise [1, 2] would become [1, 2, 1, 2]. So a list
     * without paths is assigned one microsecond after its newest element.
     */
    public void replaceOriginalList(Column column) {
        ColumnChange change = changeOf(column);
        if (change.listPaths == null && change.writeTime != NOT_GIVEN) {
            long[] times = change.elementWriteTimes;
            change.writeTime =
                    1
                            + (times == null
                                    ? change.writeTime
                                    : Arrays.stream(times).max().orElse(change.writeTime));
            change.elementWriteTimes = null;
        }
    }

    private long[] longsFrom(int start) {
        long[] longs = new long[(values.size() - start) / Long.BYTES];
        Arrays.setAll(longs, i -> Bytes.getLong(values.array(), start + i * Long.BYTES));
        return longs;
    }

    /** The seconds from which grace periods and TTLs run, in place of the load's "now". */
    public void setLocalTimes(long deletionsMadeAt, long ttlsStartAt) {
        deletedAt = deletionsMadeAt;
        ttlStart = ttlsStartAt;
    }

    /** Runs its TTLs from the record's own time, in seconds, so that it may have expired by now. */
    public void backdateTtls(long start) {
        ttlStart = start;
        isBackfill = true;
    }

    /** True only if all it does is give values to one row, at the times of the record. */
    boolean onlyAssignsRow() {
        return !(doesMore || hasColumnTimes || isBackfill || namesNoRow);
    }

    public boolean isBackfill() {
        return isBackfill;
    }

    private static long checkedTtl(long seconds) {
        if (seconds < 0 || seconds > Times.MAX_TTL) {
            throw new MalformedValueException(
                    "expected a TTL from 0 to "
                            + Times.MAX_TTL
                            + " seconds (20 years), found "
                            + seconds);
        }
        return seconds;
    }

    private void record(Column column, Action action, int start) {
        set(column, start);
        doesMore = true;
        changeOf(column).givenAction = action;
    }

    private ColumnChange timedChangeOf(Column column) {
        hasColumnTimes = true;
        return changeOf(column);
    }

    private ColumnChange changeOf(Column column) {
        return all[placeOf(column)];
    }

    public int placeOf(Column column) {
        Column.Kind kind = column.kind();
        if (kind == Column.Kind.REGULAR) {
            return column.index();
        }
        if (kind == Column.Kind.STATIC) {
            return firstStatic + column.index();
        }
        return (kind == Column.Kind.CLUSTERING ? firstClustering : firstKey) + column.index();
    }
}
