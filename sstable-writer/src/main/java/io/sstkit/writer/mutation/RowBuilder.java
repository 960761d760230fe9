package io.sstkit.writer.mutation;

import static io.sstkit.writer.mutation.Mutation.NOT_GIVEN;

import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Clustering.Side;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Deletion;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Slice;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.row.InsertedRow;
import io.sstkit.writer.mutation.ColumnChange.Action;
import io.sstkit.writer.mutation.Tally.Cause;

/**
 * Turns mutations into the rows and deletions that CQL's statements would write. For one thread.
 */
public final class RowBuilder {
    private final TableSchema schema;
    private final WriteClock clock;
    private final Tally tally;
    private final InsertSink sink;
    private final KeyBuilder keys;
    private final ElementCells elements;
    private final ClusteringOrder order;
    private final int defaultTtl;
    private final boolean compactStorage;
    private final Partition partition = new Partition();
    private final Row row = new Row();
    private final InsertedRow inserted;
    private final AlikeInserts alike;
    private final Clustering place = new Clustering();
    private final Deletion deletion = new Deletion();
    private final Deletion none = new Deletion();
    private final Stamp recordStamp = new Stamp();
    private final Stamp columnStamp = new Stamp();
    private final Stamp livenessStamp = new Stamp();
    private final WriteSpan span = new WriteSpan();
    private long ttlStart;

    /** Whether the record at hand is a backdated write of which nothing is live any more. */
    private boolean hasExpired;

    public RowBuilder(
            TableSchema schema,
            Partitioner partitioner,
            WriteClock clock,
            Tally tally,
            InsertSink sink) {
        this.schema = schema;
        this.clock = clock;
        this.tally = tally;
        this.sink = sink;
        this.keys = new KeyBuilder(schema, partitioner);
        this.inserted = new InsertedRow(schema);
        this.alike = new AlikeInserts(clock, keys, inserted, tally, sink);
        this.elements = new ElementCells(clock);
        this.order = new ClusteringOrder(schema);
        this.defaultTtl = schema.options().defaultTimeToLive();
        this.compactStorage = schema.isCompactStorage();
    }

    /**
     * As INSERT, or as UPDATE, after which the row exists only while it has a live cell.
     *
     * <p>It is kept too long for the JIT to inline. Otherwise this and all that it calls would be
     * compiled again for each caller up the stack, which takes a tenth of a load of some seconds.
     */
    public void write(Mutation mutation, long sequence, boolean isInsert) {
        start(mutation, sequence);
        if (isInsert
                && !compactStorage
                && mutation.onlyAssignsRow()
                && inserted.set(
                        mutation.values().array(),
                        mutation.offsets,
                        mutation.lengths,
                        recordStamp.deletedAt)) {
            writeInserted(mutation);
            return;
        }
        clearRows();
        addCells(mutation, mutation.statics, sequence, partition.staticRow());
        boolean ownTimesOnly = addCells(mutation, mutation.regulars, sequence, row);
        if (mutation.isBackfill) {
            checkExpiry(mutation, ownTimesOnly);
        }

        if (!partition.isEmpty()) {
            admit(partition.staticRow());
            sink.addHead(partition);
        }
        if (isOnlyForStatics(mutation)) {
            count();
            return;
        }
        KeyBuilder.buildRow(mutation, row.clustering());
        Stamp stamp = rowStamp(mutation, ownTimesOnly);
        if (isInsert && !compactStorage) {
            row.liveness().set(stamp.timestamp, stamp.ttl, stamp.expiry);
        } else if (isInsert && row.isEmpty()) {
            // Compact tables have no liveness. If all columns are keys, a hidden cell stands in.
            for (Column column : schema.regulars()) {
                if (column.isHidden() && column.type().fixedLength() == 0) {
                    row.addCell(column).setTimes(stamp.timestamp, stamp.ttl, stamp.expiry);
                    tally.noteColumn(column);
                }
            }
        }
        if (row.liveness().exists() && !mutation.hasColumnTimes) {
            admitRecord(false); // All cells have the row's time, so they need no look.
        } else {
            admit(row);
        }
        if (!row.isEmpty()) {
            sink.addItem(partition.key(), row);
        }
        count();
    }

    private void writeInserted(Mutation mutation) {
        tally.noteRegulars(mutation.lengths);
        KeyBuilder.buildRow(mutation, inserted.clustering());
        inserted.liveness().set(recordStamp.timestamp, recordStamp.ttl, recordStamp.expiry);
        admitRecord(false);
        sink.addInserted(partition.key(), inserted);
        for (int left = inserted.collections(); left > 0; left--) {
            tally.countTombstone(Cause.ASSIGNED_COLLECTION, recordStamp.deletedAt);
        }
        count();
        alike.hasModel = true;
    }

    public AlikeInserts alike() {
        return alike;
    }

    /** The tombstones of an expired record date from its expiry, so that they go when it goes. */
    private void checkExpiry(Mutation mutation, boolean ownTimesOnly) {
        long now = recordStamp.deletedAt;
        long expiry = rowStamp(mutation, ownTimesOnly).expiry;
        hasExpired =
                expiry <= now
                        && !row.exists(now, false)
                        && !partition.staticRow().exists(now, false);
        if (hasExpired) {
            backdateTombstones(row, expiry);
            backdateTombstones(partition.staticRow(), expiry);
        }
    }

    private static void backdateTombstones(Row expired, long expiry) {
        for (int i = 0; i < expired.cellCount(); i++) {
            Cell cell = expired.cell(i);
            if (cell.isTombstone()) {
                cell.delete(cell.timestamp(), expiry);
            }
        }
    }

    private Stamp rowStamp(Mutation mutation, boolean ownTimesOnly) {
        boolean recordHasTimes =
                mutation.datesRow || (mutation.writeTime != NOT_GIVEN && mutation.ttl != NOT_GIVEN);
        return ownTimesOnly && !recordHasTimes ? livenessStamp : recordStamp;
    }

    private void count() {
        tally.countMutation(span);
        if (hasExpired) {
            tally.countExpired();
        }
    }

    /** What has expired revives nothing, so like a deletion it may be of any age. */
    private void addToSpan(long timestamp, boolean isDeletion) {
        if (!hasExpired || clock.isBySequence(timestamp)) {
            span.add(clock, timestamp, isDeletion);
        }
    }

    private void admitRecord(boolean isDeletion) {
        addToSpan(recordStamp.timestamp, isDeletion);
        clock.admit(span);
    }

    private void admit(Row built) {
        if (built.liveness().exists()) {
            addToSpan(built.liveness().timestamp(), false);
        }
        for (int i = 0; i < built.cellCount(); i++) {
            addToSpan(built.cell(i).timestamp(), built.cell(i).isTombstone());
        }
        clock.admit(span);
    }

    /** Deletes what the mutation's key columns name: a row, a clustering prefix or a partition. */
    public void delete(Mutation mutation, long sequence) {
        start(mutation, sequence);
        clearRows();
        admitRecord(true);
        KeyBuilder.buildPrefix(mutation, Side.BEFORE, place);
        if (place.size() == 0) {
            partition.deletion().set(recordStamp.timestamp, recordStamp.deletedAt);
            sink.addHead(partition);
            tally.countTombstone(Cause.PARTITION_DELETION, recordStamp.deletedAt);
        } else if (place.size() == mutation.clustering.length) {
            KeyBuilder.buildRow(mutation, row.clustering());
            row.deletion().set(recordStamp.timestamp, recordStamp.deletedAt);
            sink.addItem(partition.key(), row);
            tally.countTombstone(Cause.ROW_DELETION, recordStamp.deletedAt);
        } else {
            openRange(place);
            KeyBuilder.buildPrefix(mutation, Side.AFTER, place);
            closeRange(place);
        }
        tally.countMutation(span);
    }

    /** Deletes a slice of the mutation's partition. Its clustering columns are not looked at. */
    public void deleteRange(Mutation mutation, Slice slice, long sequence) {
        start(mutation, sequence);
        if (!slice.isEmpty(order)) {
            admitRecord(true);
            openRange(slice.start());
            closeRange(slice.end());
        }
        tally.countMutation(span);
    }

    private void openRange(Clustering start) {
        deletion.set(recordStamp.timestamp, recordStamp.deletedAt);
        row.setMarker(start, none, deletion);
        sink.addItem(partition.key(), row);
    }

    private void closeRange(Clustering end) {
        row.setMarker(end, deletion, none);
        sink.addItem(partition.key(), row);
        tally.countTombstone(Cause.RANGE_DELETION, recordStamp.deletedAt);
    }

    private void clearRows() {
        partition.deletion().clear();
        partition.staticRow().clear();
        row.clear();
    }

    private void start(Mutation mutation, long sequence) {
        keys.buildKey(mutation, partition.key());
        span.clear();
        hasExpired = false;
        alike.hasModel = false;
        ttlStart = mutation.ttlStart == NOT_GIVEN ? clock.now() : mutation.ttlStart;
        recordStamp.deletedAt = mutation.deletedAt == NOT_GIVEN ? clock.now() : mutation.deletedAt;
        recordStamp.timestamp =
                mutation.writeTime == NOT_GIVEN
                        ? clock.bySequence(sequence)
                        : clock.ofGiven(mutation.writeTime);
        recordStamp.setTtl(mutation.ttl == NOT_GIVEN ? defaultTtl : mutation.ttl, ttlStart);
        note(recordStamp);
    }

    private void note(Stamp stamp) {
        tally.noteTimestamp(stamp.timestamp);
        if (stamp.ttl != Times.NO_TTL) {
            tally.noteExpiry(stamp.ttl, stamp.expiry);
        }
    }

    /**
     * A record that names no row and sets none of its values is about the partition alone. Nulls
     * count for nothing there, since that is how an export shows a partition with only statics.
     */
    private boolean isOnlyForStatics(Mutation mutation) {
        if (partition.isEmpty() && !schema.isStaticCompact()) {
            return mutation.namesNoRow;
        }
        for (ColumnChange change : mutation.clustering) {
            if (change.action() == Action.ASSIGN) {
                return false;
            }
        }
        for (int i = 0; i < row.cellCount(); i++) {
            if (!row.cell(i).isTombstone()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns whether there are changes, and each has times of its own. The row's liveness then
     * takes the longest-lasting of them, as if each column had been INSERTed by itself. With the
     * record's times instead, a row exported with its TTLs would come back as one that never
     * expires.
     */
    private boolean addCells(Mutation mutation, ColumnChange[] changes, long sequence, Row target) {
        int plain = 0;
        int own = 0;
        for (ColumnChange change : changes) {
            Action action = change.action();
            if (action == Action.NONE) {
                continue;
            }
            Stamp stamp = recordStamp;
            if (change.writeTime == NOT_GIVEN && change.ttl == NOT_GIVEN) {
                plain += action == Action.DELETE ? 0 : 1;
            } else {
                stamp = stampOf(change);
                boolean datesRow = action != Action.DELETE || change.writeTime != NOT_GIVEN;
                if (datesRow && (own++ == 0 || stamp.outlasts(livenessStamp))) {
                    livenessStamp.set(stamp);
                }
            }
            tally.noteColumn(change.column);
            if (action == Action.DELETE) {
                target.addCell(change.column).delete(stamp.timestamp, stamp.deletedAt);
                tally.countTombstone(Cause.NULL_VALUE, stamp.deletedAt);
            } else if (change.column.isComplex()) {
                addComplex(mutation, change, stamp, sequence, target);
            } else {
                target.addCell(change.column)
                        .setTimes(stamp.timestamp, stamp.ttl, stamp.expiry)
                        .setValue(mutation.values().array(), change.offset(), change.length());
            }
        }
        return own > 0 && plain == 0;
    }

    private Stamp stampOf(ColumnChange change) {
        columnStamp.set(recordStamp);
        if (change.writeTime != NOT_GIVEN) {
            columnStamp.timestamp = clock.ofGiven(change.writeTime);
        }
        if (change.ttl != NOT_GIVEN) {
            columnStamp.setTtl(change.ttl, ttlStart);
        }
        note(columnStamp);
        return columnStamp;
    }

    private void giveOwnTimes(ColumnChange change, Stamp common, Row target, int firstCell) {
        Stamp own = new Stamp();
        for (int i = firstCell; i < target.cellCount(); i++) {
            Cell cell = target.cell(i);
            int element =
                    change.column.type() instanceof UserType user
                            ? user.fieldIndex(cell.bytes(), cell.pathOffset(), cell.pathLength())
                            : i - firstCell;
            own.set(common);
            if (change.elementWriteTimes != null) {
                own.timestamp = clock.ofGiven(change.timeOf(element, change.elementWriteTimes));
            }
            if (change.elementTtls != null) {
                own.setTtl(change.timeOf(element, change.elementTtls), ttlStart);
            }
            note(own);
            cell.setTimes(own.timestamp, own.ttl, own.expiry);
        }
    }

    private void addComplex(
            Mutation mutation, ColumnChange change, Stamp stamp, long sequence, Row target) {
        int first = target.cellCount();
        if (change.action() == Action.REMOVE_ELEMENTS) {
            elements.addRemovals(change, mutation.values(), stamp, target);
            for (int i = first; i < target.cellCount(); i++) {
                tally.countTombstone(Cause.REMOVED_ELEMENT, stamp.deletedAt);
            }
        } else if (change.action() == Action.ADD_ELEMENTS) {
            elements.addLive(change, mutation.values(), stamp, sequence, target);
        } else {
            // At the elements' own timestamp, the deletion of the old ones would delete them too.
            target.addCell(change.column).delete(stamp.timestamp - 1, stamp.deletedAt);
            elements.addLive(change, mutation.values(), stamp, sequence, target);
            if (change.elementWriteTimes != null || change.elementTtls != null) {
                giveOwnTimes(change, stamp, target, first + 1);
            }
            boolean isEmpty = target.cellCount() == first + 1;
            if (isEmpty) {
                target.cell(first).setTimestamp(stamp.timestamp);
            }
            tally.countTombstone(
                    isEmpty ? Cause.EMPTY_COLLECTION : Cause.ASSIGNED_COLLECTION, stamp.deletedAt);
        }
    }
}
