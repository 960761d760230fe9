package io.sstkit.writer.sort;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.sstable.WriteSpec;
import io.sstkit.format.statistics.Lineage;
import io.sstkit.storage.Folder;
import io.sstkit.writer.mutation.Tally;
import io.sstkit.writer.mutation.Tally.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Takes batches of mutations, and then lends their outcome as rows in storage order with real write
 * times. A partition may be larger than memory.
 *
 * <p>Any thread may append. Among mutations with the same write time of their own, the one appended
 * later wins, unless the options say otherwise. Once appending is over, any number of threads may
 * read.
 */
public final class Sorter implements RowSource, AutoCloseable {
    /** What a merge needs for each run: its chunks and read-ahead, with room to spare. */
    private static final long MEMORY_PER_RUN = 384 << 10;

    /**
     * What merges may take however small the budget is. Sorts that share a budget, as those of
     * twenty tables do, merge one at a time, and would otherwise rewrite each row several times.
     */
    private static final long MIN_MERGE_MEMORY =
            Math.min(48 << 20, Runtime.getRuntime().maxMemory() / 8);

    private static final int MAX_FAN_IN = 64;

    /** Below this, a range is not worth a thread and an SSTable of its own. */
    private static final long MIN_RANGE_BYTES = 8 << 20;

    private final SortOptions options;
    private final SortContext context;
    private final SortBuffer buffer;
    private final SpilledRuns runs;
    private final Tally tally;
    private final RoundedKeys roundedKeys;
    private final long[] spilledBucketBytes = new long[Entries.BUCKETS];
    private int spills;

    /** The scratch folder is asked for only if there is something to spill. */
    public Sorter(SortOptions options, Supplier<Folder> scratch) {
        requireWritable(options.schema());
        this.options = options;
        this.context = new SortContext(options);
        this.buffer = new SortBuffer((int) Math.min(options.memory() / 8, 16 << 20));
        this.runs = new SpilledRuns(scratch, context, options.threads());
        this.tally = new Tally(options.schema());
        this.roundedKeys = new RoundedKeys(context, options.memory() / 8, scratch);
    }

    /** Refuses the tables that only a running cluster can write to. */
    public static void requireWritable(TableSchema schema) {
        if (schema.isCounterTable()) {
            throw new InvalidRequestException(
                    schema.cqlName()
                            + " is a counter table, which cannot be loaded: a counter is a"
                            + " sum of shards that only the cluster's nodes may create.\nSend"
                            + " UPDATE statements to the cluster, or load into a bigint column.");
        }
        if (schema.view() != null) {
            throw new InvalidRequestException(
                    schema.cqlName()
                            + " is a materialized view, which only Cassandra writes."
                            + "\nLoad its base table, and stream that in with sstableloader.");
        }
    }

    /** A batch for one thread to fill and append, again and again. */
    public MutationBatch newBatch() {
        return new MutationBatch(context, buffer);
    }

    /**
     * Takes the batch's mutations and clears it. If memory is full, it first spills on all threads.
     */
    public void append(MutationBatch batch) {
        batch.prepare();
        take(batch);
    }

    private synchronized void take(MutationBatch batch) {
        if (batch.size() > 0) {
            roundedKeys.check(batch);
            Segment segment = batch.preparedFor(buffer);
            long extra = segment == null ? batch.size() : 0;
            if (!buffer.isEmpty() && memoryUsed() + extra > options.memory()) {
                spill();
            }
            buffer.append(
                    segment != null && buffer.holds(segment)
                            ? segment
                            : requireNonNull(buffer.store(batch.entries, Long.MAX_VALUE)));
        }
        tally.takeOver(batch.tally);
        batch.clear();
    }

    /** Adds the batch to the tally and clears it, keeping none of its mutations: for a dry run. */
    public synchronized void countOnly(MutationBatch batch) {
        roundedKeys.check(batch);
        tally.takeOver(batch.tally);
        batch.clear();
    }

    private void spill() {
        List<TokenRange> ranges = split(options.threads());
        runs.add(ranges, range -> new BufferCursor(buffer, range, context));
        for (int bucket = 0; bucket < Entries.BUCKETS; bucket++) {
            spilledBucketBytes[bucket] += buffer.bucketBytes()[bucket];
        }
        buffer.clear();
        runs.consolidate(ranges, fanIn());
        spills++;
    }

    /** How many runs one merge may read. It holds a whole row of each, with room for it to grow. */
    private int fanIn() {
        long perThread = options.memory() / options.threads();
        long forChunks = Math.max(options.memory(), MIN_MERGE_MEMORY) / options.threads();
        long byChunks = Math.max(4, Math.min(MAX_FAN_IN, forChunks / MEMORY_PER_RUN));
        long byRows = perThread / (2L * buffer.largestEntry());
        return (int) Math.max(2, Math.min(byChunks, byRows));
    }

    /** What it takes of the heap, with the room that it has allocated and not yet filled. */
    public synchronized long memoryHeld() {
        return memoryUsed() + buffer.unused();
    }

    /** How much of the budget is taken. */
    private long memoryUsed() {
        return buffer.footprint(options.threads());
    }

    /** How often memory was full. */
    synchronized int spills() {
        return spills;
    }

    /** The figures of all that has been appended. Read them once appending is over. */
    public Tally tally() {
        return tally;
    }

    /**
     * Whether it may have a deletion of rows that it was not given. A spill drops what is deleted,
     * so after one, every deletion may be such. Call it once appending is over.
     */
    public boolean mayDeleteOtherRows() {
        long deletions =
                tally.tombstones(Cause.ROW_DELETION)
                        + tally.tombstones(Cause.RANGE_DELETION)
                        + tally.tombstones(Cause.PARTITION_DELETION);
        return deletions > 0 && (spills() > 0 || new UnmetDeletions(buffer, context).exist());
    }

    /** Ends appending. Refuses different keys that were rounded to one, however far apart. */
    public synchronized void finish() {
        roundedKeys.finish();
    }

    /** What the SSTables for these rows are to be written with. */
    public WriteSpec writeSpec() {
        return new WriteSpec(
                options.schema(),
                options.partitioner(),
                tally.header(options.clock()),
                Lineage.NONE);
    }

    @Override
    public RowCursor open(TokenRange range) {
        return options.clock().settle(openUnsettled(range));
    }

    /** For rows that came through {@link MutationBatch#sink}, and so have their real times. */
    public RowCursor openUnsettled(TokenRange range) {
        List<RowCursor> cursors = runs.cursors(range);
        cursors.add(new BufferCursor(buffer, range, context));
        return context.merge(cursors);
    }

    @Override
    public List<TokenRange> split(int maxParts) {
        long total = 0;
        for (int bucket = 0; bucket < Entries.BUCKETS; bucket++) {
            total += bytesIn(bucket);
        }
        long parts = Math.max(1, Math.min(maxParts, total / MIN_RANGE_BYTES));
        List<TokenRange> ranges = new ArrayList<>();
        long first = Long.MIN_VALUE;
        long passed = 0;
        for (int bucket = 0; bucket < Entries.BUCKETS && ranges.size() < parts - 1; bucket++) {
            long middle = passed + bytesIn(bucket) / 2;
            if (passed > 0 && middle >= total / parts * (ranges.size() + 1)) {
                ranges.add(new TokenRange(first, Entries.firstTokenOf(bucket) - 1));
                first = Entries.firstTokenOf(bucket);
            }
            passed += bytesIn(bucket);
        }
        ranges.add(new TokenRange(first, Long.MAX_VALUE));
        return ranges;
    }

    private long bytesIn(int bucket) {
        return spilledBucketBytes[bucket] + buffer.bucketBytes()[bucket];
    }

    /** Deletes the spilled runs. */
    @Override
    public synchronized void close() {
        try (roundedKeys) {
            runs.deleteAll();
        }
    }
}
