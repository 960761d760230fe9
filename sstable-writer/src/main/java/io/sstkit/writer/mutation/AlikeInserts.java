package io.sstkit.writer.mutation;

import io.sstkit.core.row.Liveness;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.format.row.InsertedRow;
import io.sstkit.writer.mutation.Tally.Cause;

/**
 * Writes INSERTs that differ from the one before only in their values. They have the same columns,
 * the same TTL and the load's write time, so all that {@link RowBuilder} has decided and checked
 * for that one holds for them too.
 */
public final class AlikeInserts {
    private final WriteClock clock;
    private final KeyBuilder keys;
    private final InsertedRow row;
    private final Tally tally;
    private final InsertSink sink;
    private final PartitionKey key = new PartitionKey();

    /** Whether the last mutation was such an INSERT, whose row is still at hand. */
    boolean hasModel;

    AlikeInserts(WriteClock clock, KeyBuilder keys, InsertedRow row, Tally tally, InsertSink sink) {
        this.clock = clock;
        this.keys = keys;
        this.row = row;
        this.tally = tally;
        this.sink = sink;
    }

    /** Whether the mutation, which was written last, has only values from its block. */
    public boolean canFollow(Mutation last) {
        return hasModel && !last.hasWriteTime() && last.hasOnlyKeptValues();
    }

    /**
     * Writes the records from {@code first} up to {@code end}, numbered from {@code sequence} on.
     * None may be refused: each has all its values, no empty or overlong key, and no rounded one.
     */
    public void write(Mutation last, ValueSpans records, int first, int end, long sequence) {
        for (int record = first; record < end; record++) {
            last.setAll(records, record);
            write(last, clock.bySequence(sequence + record - first));
        }
        tally.countAlike(end - first, Cause.ASSIGNED_COLLECTION, row.collections());
    }

    private void write(Mutation mutation, long timestamp) {
        keys.buildKey(mutation, key);
        KeyBuilder.buildRow(mutation, row.clustering());
        Liveness liveness = row.liveness();
        liveness.set(timestamp, liveness.ttl(), liveness.expiry());
        sink.addInserted(key, row);
    }
}
