package io.sstkit.writer.mutation;

import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.row.InsertedRow;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.sstable.WriteSpec;
import java.util.Arrays;

/**
 * What some mutations add up to: counts for the summary, and what the SSTables' header must say.
 */
public final class Tally {
    /** Why a record made a tombstone. */
    public enum Cause {
        NULL_VALUE,
        EMPTY_COLLECTION,
        ASSIGNED_COLLECTION,
        REMOVED_ELEMENT,
        ROW_DELETION,
        RANGE_DELETION,
        PARTITION_DELETION
    }

    private final TableSchema schema;
    private final boolean[] usedColumns;
    private final long[] tombstones = new long[Cause.values().length];
    private final WriteSpan times = new WriteSpan();
    private final long[] markedTombstones = new long[tombstones.length];

    /** The tombstones of the mutation that is being written, which may yet be refused. */
    private final int[] unsure = new int[tombstones.length];

    private boolean hasUnsure;
    private final int regulars;
    private int firstUnused;
    private long markedMutations;
    private long markedExpired;
    private long mutations;
    private long expired;
    private long minTimestamp = Long.MAX_VALUE;
    private long minLocalTime = Times.NEVER;
    private int minTtl = Integer.MAX_VALUE;

    public Tally(TableSchema schema) {
        this.schema = schema;
        this.regulars = schema.regulars().size();
        this.usedColumns = new boolean[schema.regulars().size() + schema.statics().size()];
    }

    public long mutations() {
        return mutations;
    }

    /** Those of the mutations that were backdated, and had expired when they came. */
    public long expired() {
        return expired;
    }

    /** How many the records made. Fewer are written where a later record replaced an earlier. */
    public long tombstones(Cause cause) {
        return tombstones[slot(cause)];
    }

    public WriteSpan times() {
        return times;
    }

    void countMutation(WriteSpan itsTimes) {
        times.add(itsTimes);
        mutations++;
        if (hasUnsure) {
            Arrays.fill(unsure, 0);
            hasUnsure = false;
        }
    }

    /** Takes back the tombstones of a mutation that was refused halfway. */
    public void dropUnfinished() {
        for (int i = 0; i < unsure.length; i++) {
            tombstones[i] -= unsure[i];
            unsure[i] = 0;
        }
    }

    /** Counts more mutations like the last one, which had so many tombstones of that cause. */
    void countAlike(int count, Cause cause, int tombstonesOfEach) {
        mutations += count;
        tombstones[slot(cause)] += (long) count * tombstonesOfEach;
    }

    void countExpired() {
        expired++;
    }

    void countTombstone(Cause cause, long localTime) {
        tombstones[slot(cause)]++;
        unsure[slot(cause)]++;
        hasUnsure = true;
        minLocalTime = Math.min(minLocalTime, localTime);
    }

    void noteColumn(Column column) {
        usedColumns[slot(column)] = true;
    }

    /** Takes the lengths of the regular columns' values, by their indexes. */
    void noteRegulars(int[] lengths) {
        // Once all have been used, as after the first record of most loads, this looks at none.
        for (int i = firstUnused; i < regulars; i++) {
            usedColumns[i] |= lengths[i] != InsertedRow.ABSENT;
            firstUnused += i == firstUnused && usedColumns[i] ? 1 : 0;
        }
    }

    void noteTimestamp(long provisional) {
        minTimestamp = Math.min(minTimestamp, provisional);
    }

    void noteExpiry(int ttl, long expiry) {
        minTtl = Math.min(minTtl, ttl);
        minLocalTime = Math.min(minLocalTime, expiry);
    }

    /** Adds the other's figures to these, and starts its counts afresh. */
    public void takeOver(Tally other) {
        for (int i = 0; i < usedColumns.length; i++) {
            usedColumns[i] |= other.usedColumns[i];
        }
        for (int i = 0; i < tombstones.length; i++) {
            tombstones[i] += other.tombstones[i];
        }
        mutations += other.mutations;
        expired += other.expired;
        times.add(other.times);
        minTimestamp = Math.min(minTimestamp, other.minTimestamp);
        minLocalTime = Math.min(minLocalTime, other.minLocalTime);
        minTtl = Math.min(minTtl, other.minTtl);
        other.clearCounts();
    }

    /** Remembers the counts, for {@link #reset}. */
    public void mark() {
        markedMutations = mutations;
        markedExpired = expired;
        System.arraycopy(tombstones, 0, markedTombstones, 0, tombstones.length);
    }

    public void reset() {
        mutations = markedMutations;
        expired = markedExpired;
        System.arraycopy(markedTombstones, 0, tombstones, 0, tombstones.length);
    }

    /** The columns and minimums stay: a header that allows for too much does no harm. */
    public void clearCounts() {
        mutations = 0;
        expired = 0;
        times.clear();
        Arrays.fill(tombstones, 0);
    }

    /** The header for these mutations' rows, once settled. */
    public SerializationHeader header(WriteClock clock) {
        return WriteSpec.header(
                schema,
                column -> usedColumns[slot(column)],
                clock.settleDeletion(minTimestamp) - 1,
                minLocalTime,
                minTtl == Integer.MAX_VALUE ? Times.NO_TTL : minTtl);
    }

    private int slot(Column column) {
        return column.isStatic() ? usedColumns.length - 1 - column.index() : column.index();
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap would box a count for every tombstone.
    private static int slot(Cause cause) {
        return cause.ordinal();
    }
}
