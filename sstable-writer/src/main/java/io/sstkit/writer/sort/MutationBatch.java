package io.sstkit.writer.sort;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.Slice;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.row.InsertEncoder;
import io.sstkit.format.row.InsertedRow;
import io.sstkit.format.row.RowEncoder;
import io.sstkit.format.row.UnstorableException;
import io.sstkit.writer.mutation.AlikeInserts;
import io.sstkit.writer.mutation.InsertSink;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.mutation.RowBuilder;
import io.sstkit.writer.mutation.RowSink;
import io.sstkit.writer.mutation.Tally;
import io.sstkit.writer.mutation.WriteClock;
import org.jspecify.annotations.Nullable;

/**
 * Mutations that one thread has encoded, on their way to {@link Sorter#append}. It shares nothing
 * with other batches, so filling it needs no lock.
 *
 * <p>Every method takes the mutation's sequence number, below {@link WriteClock#MAX_SEQUENCE}:
 * among mutations without write times, the higher one wins. One that throws a {@link
 * MalformedValueException} adds nothing, and the batch stays usable.
 */
public final class MutationBatch {
    private static final int FULL_SIZE = 1 << 20;

    final ByteWriter entries = new ByteWriter(1 << 16);
    final Tally tally;
    final RoundedKeys.Notes roundings;
    private final InsertSink sink;
    private final RowBuilder rows;
    private final SortBuffer buffer;
    private final long memory;
    private @Nullable Segment prepared;
    private int markedSize;

    MutationBatch(SortContext context, SortBuffer buffer) {
        this.buffer = buffer;
        memory = context.memory;
        tally = new Tally(context.schema);
        roundings = new RoundedKeys.Notes(context.schema);
        sink = new Sink(context);
        rows = new RowBuilder(context.schema, context.partitioner, context.clock, tally, sink);
    }

    /** Takes finished rows in place of mutations. They are left out of the tally. */
    public RowSink sink() {
        return sink;
    }

    /** As CQL's INSERT: the row exists from now on, even without values. */
    public void insert(Mutation mutation, long sequence) {
        write(mutation, sequence, true);
    }

    /** Takes more INSERTs like the last one, with less work for each. */
    public AlikeInserts alike() {
        return rows.alike();
    }

    /** As CQL's UPDATE, or its DELETE of columns: the row exists only while it has a value. */
    public void update(Mutation mutation, long sequence) {
        write(mutation, sequence, false);
    }

    private void write(Mutation mutation, long sequence, boolean isInsert) {
        int size = entries.size();
        try {
            rows.write(mutation, sequence, isInsert);
            roundings.add(mutation, false, size, entries.size());
        } catch (MalformedValueException | UnstorableException e) {
            throw undone(size, e);
        }
    }

    /** Deletes the row, clustering prefix or partition that the mutation's key columns name. */
    public void delete(Mutation mutation, long sequence) {
        int size = entries.size();
        try {
            rows.delete(mutation, sequence);
            roundings.add(mutation, true, size, entries.size());
        } catch (MalformedValueException | UnstorableException e) {
            throw undone(size, e);
        }
    }

    /** Deletes a slice of the mutation's partition. */
    public void deleteRange(Mutation mutation, Slice slice, long sequence) {
        int size = entries.size();
        try {
            rows.deleteRange(mutation, slice, sequence);
        } catch (MalformedValueException | UnstorableException e) {
            throw undone(size, e);
        }
    }

    /** Takes back what was added since the batch had this {@link #size}. */
    public void truncate(int size) {
        entries.setSize(size);
        roundings.truncate(size);
        prepared = null;
    }

    /** Remembers where the batch ends, for {@link #reset}. */
    public void mark() {
        markedSize = entries.size();
        tally.mark();
    }

    /** Takes back what was added since the last {@link #mark}, with its counts. */
    public void reset() {
        truncate(markedSize);
        tally.reset();
    }

    private MalformedValueException undone(int size, RuntimeException failure) {
        truncate(size);
        tally.dropUnfinished();
        return failure instanceof MalformedValueException malformed
                ? malformed
                : new MalformedValueException(String.valueOf(failure.getMessage()), failure);
    }

    /**
     * Whether it is time to append it. Much smaller batches waste memory; larger ones only cache.
     */
    public boolean isFull() {
        return entries.size() >= FULL_SIZE;
    }

    /**
     * Does nearly all the work of {@link Sorter#append} ahead of it, beside other threads. It is
     * for callers that append in turns. Changing the batch afterwards is safe, but wastes the work.
     */
    public void prepare() {
        if (entries.size() > 0 && preparedFor(buffer) == null) {
            prepared = buffer.store(entries, memory);
        }
    }

    /** The entries as that buffer has stored them, if it has them all. */
    @Nullable Segment preparedFor(SortBuffer target) {
        Segment segment = prepared;
        return segment != null
                        && target == buffer
                        && segment.size() == size()
                        && target.holds(segment)
                ? segment
                : null;
    }

    /** The bytes that its mutations take. */
    public int size() {
        return entries.size();
    }

    /** Drops the mutations. */
    public void clear() {
        truncate(0);
        tally.clearCounts();
    }

    private final class Sink implements InsertSink {
        private final SortContext context;
        private final RowEncoder encoder;
        private final InsertEncoder inserts;

        Sink(SortContext context) {
            this.context = context;
            this.encoder = new RowEncoder(context.layout);
            this.inserts = new InsertEncoder(context.layout);
        }

        @Override
        public void addHead(Partition partition) {
            int entry = Entries.start(partition.key(), entries);
            int body = entries.size();
            encoder.writeHead(partition, entries);
            Entries.end(entry, partition.key(), body, entries);
        }

        @Override
        public void addItem(PartitionKey key, Row item) {
            int entry = startItem(key, item.clustering());
            int body = entries.size();
            encoder.writeItem(item, 0, entries);
            Entries.end(entry, key, body, entries);
        }

        @Override
        public void addInserted(PartitionKey key, InsertedRow row) {
            int entry = startItem(key, row.clustering());
            int body = entries.size();
            inserts.write(row, entries);
            Entries.end(entry, key, body, entries);
        }

        private int startItem(PartitionKey key, Clustering place) {
            int entry = Entries.start(key, entries);
            context.order.writeComparable(place, entries);
            return entry;
        }
    }
}
