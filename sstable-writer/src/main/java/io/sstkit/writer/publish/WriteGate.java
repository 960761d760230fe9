package io.sstkit.writer.publish;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaChange;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.format.sstable.Table;
import io.sstkit.storage.Folder;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.table.purge.PurgeHorizon;
import io.sstkit.table.purge.TopicBound;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.mutation.WriteSpan;
import io.sstkit.writer.mutation.WriteTime;
import io.sstkit.writer.sort.Sorter;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What a table directory demands of new data, whichever way that comes in.
 *
 * <p>Invariant: a write time that sstkit assigns is above every time that the directory holds or
 * has held. Otherwise a deletion loaded at 10 would lose to a row that was consumed earlier, dated
 * 15 by a producer with a fast clock. With shares, the directories of all shares count as one.
 */
public final class WriteGate {
    /** The state entry with the highest write time ever published, which outlives the SSTables. */
    private static final String NEWEST = "load.time";

    /** A Kafka record may be a minute ahead. A clock that is set right steps back by seconds. */
    private static final long MAX_LEAD_MICROS = 65_000_000;

    /**
     * Kafka records behind one that is dated ahead get its time + 1, + 2 and so on, although they
     * were produced earlier than a load that starts now. This leaves room for a million of them.
     */
    private static final long ROOM_FOR_UNREAD_RECORDS = 1_000_000;

    private final WriteOptions options;
    private TableSchema schema;
    private String location = "The directory";
    private Map<String, String> state = Map.of();
    private long newest = Times.NO_TIMESTAMP;
    private long purgedThrough = Times.NO_TIMESTAMP;
    private boolean hasSSTables;

    /** The gate of a directory that has never held anything. */
    WriteGate(TableSchema schema, WriteOptions options) {
        Sorter.requireWritable(schema);
        this.schema = schema;
        this.options = options;
    }

    /** For a dry run: refuses what {@link TableWriter#open} would, and writes nothing. */
    public static WriteGate preview(
            List<Folder> directories,
            TableSchema schema,
            WriteOptions options,
            WriterOptions access) {
        WriteGate gate = new WriteGate(schema, options);
        for (Folder directory : directories) {
            if (directory.exists()) {
                WriterSession.checkWritable(directory, access);
                try (DirectorySnapshot stored = DirectorySnapshot.of(directory)) {
                    gate.inspect(stored);
                }
            }
        }
        return gate;
    }

    /** Takes in a directory's schema, SSTables and state, and refuses one that does not fit. */
    void inspect(DirectorySnapshot stored) {
        if (stored.schema().isPresent()) {
            TableSchema before =
                    SchemaParser.parseForDirectory(
                            stored.schemaLocation(),
                            stored.schema().get(),
                            schema.keyspace(),
                            schema.name());
            schema = SchemaChange.between(before, schema).result();
        }
        update(stored);
        // A column that was dropped and added again hides all that is no newer than the drop.
        for (Column column : schema.selectAllColumns()) {
            newest = Math.max(newest, column.droppedAt());
        }
        if (stored.sstables().isEmpty()) {
            return;
        }
        try (Table table = Table.open(stored.sstables(), schema)) {
            if (table.partitioner() != options.partitioner()) {
                throw new InvalidRequestException(
                        "%s holds SSTables of %s, and the new ones would be of %s."
                                        .formatted(
                                                location,
                                                table.partitioner().simpleName(),
                                                options.partitioner().simpleName())
                                + "\nWrite to another directory.");
            }
            for (SSTable sstable : table.sstables()) {
                newest = Math.max(newest, sstable.stats().maxTimestamp());
            }
        }
    }

    /** Takes in what commits have changed since {@link #inspect}, such as a compaction's purge. */
    void update(DirectorySnapshot stored) {
        location = stored.folder().location();
        state = stored.state();
        hasSSTables |= !stored.files().isEmpty();
        purgedThrough = Math.max(purgedThrough, PurgeHorizon.of(state).timestamp());
        newest = Math.max(newest, purgedThrough);
        String recorded = state.get(NEWEST);
        newest = recorded == null ? newest : Math.max(newest, Long.parseLong(recorded));
    }

    /** The given schema, with the dropped columns that the directory remembers. */
    public TableSchema schema() {
        return schema;
    }

    boolean isFirstData() {
        return !hasSSTables && purgedThrough == Times.NO_TIMESTAMP;
    }

    boolean hasHeldSSTables() {
        return hasSSTables;
    }

    /** The state entries; with shares, those of the last. */
    public Map<String, String> state() {
        return state;
    }

    /** The times of a load. Unless its write time is given, that may be a little ahead. */
    public WriteClock timesOfLoad(Clock clock, OptionalLong writeTime) {
        Instant now = clock.instant();
        long time = writeTime.orElse(Times.toMicros(now));
        if (writeTime.isEmpty() && newest > latestOf(clock) + MAX_LEAD_MICROS) {
            return guard(new WriteClock(time, now.getEpochSecond()))
                    .refusingLoadTime(
                            location
                                    + " has been given the write time "
                                    + WriteTime.describe(newest)
                                    + ", which is ahead of the clock, so new data would lose to"
                                    + " old.\nSet the clock right, write to a new directory, or"
                                    + " choose the write time with --timestamp (in Java: USING"
                                    + " TIMESTAMP; in Spark: the option timestamp).");
        }
        if (writeTime.isEmpty()) {
            boolean leavesRoom = newest > time && !TopicBound.of(state).byTopic().isEmpty();
            // Deletions are written at one less, and that too must be above all that is there.
            time = Math.max(time, newest + (leavesRoom ? ROOM_FOR_UNREAD_RECORDS : 2));
        }
        return guard(new WriteClock(time, now.getEpochSecond()));
    }

    /** A clock that is set back on purpose is no reason to wait for times that have passed. */
    static long latestOf(Clock clock) {
        return Math.max(Times.toMicros(clock.instant()), Times.toMicros(Instant.now()));
    }

    /** The same times, refusing the writes that a purged deletion may have been meant to hide. */
    WriteClock guard(WriteClock clock) {
        return options.allowOldWrites() ? clock : clock.refusingWritesThrough(purgedThrough);
    }

    /** Once no stored time is above this one, a higher one must not hold new loads back. */
    public static void forgetTimesAbove(long time, Map<String, String> state, Change change) {
        String recorded = state.get(NEWEST);
        if (recorded != null && Long.parseLong(recorded) > time) {
            change.state(NEWEST, Long.toString(time));
        }
    }

    /** Records what later writes and purges must know of a commit. */
    void record(Change change, WriteSpan times, long loadTime) {
        long highest = Math.max(newest, Math.max(times.newest(), loadTime));
        if (highest != Times.NO_TIMESTAMP) {
            change.state(NEWEST, Long.toString(highest));
        }
    }
}
