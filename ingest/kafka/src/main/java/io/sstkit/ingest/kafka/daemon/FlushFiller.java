package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.SlowStart;
import io.sstkit.ingest.kafka.record.RecordDecoder;
import io.sstkit.writer.sort.MutationBatch;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a topic's chunks and applies them to the flush that is filling. Any thread may do either.
 *
 * <p>Invariant: once a record <em>halts</em> the topic, nothing more is applied in any partition,
 * though later chunks may already have been decoded.
 */
final class FlushFiller implements AutoCloseable {
    private static final SlowStart SLOW_START = new SlowStart();
    private static final int MIN_CHUNK_BYTES = 32 << 10;

    /** A quarter of the memory, up to this, is left for fetches, chunks, writers and compaction. */
    private static final long MAX_RESERVE = 128 << 20;

    /** A chunk, and the mutations that it has become in each table. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Decoded(RecordChunk chunk, MutationBatch[] batches) {}

    private final Supplier<RecordDecoder> decoders;
    private final DaemonContext context;
    private final Lookback lookback;
    private final int chunkBytes;
    private final Deque<RecordChunk> spareChunks = new ConcurrentLinkedDeque<>();
    private final Deque<MutationBatch[]> spareBatches = new ConcurrentLinkedDeque<>();
    private volatile Flush flush;
    private volatile long allowedErrors;
    private volatile long memoryUsed;
    private volatile boolean areRecordsBulky;
    private volatile @Nullable SstkitException halt;

    /** Takes the number of topics among which the daemon's memory is divided. */
    FlushFiller(DaemonContext context, int topics, Supplier<RecordDecoder> decoders) {
        // Every table gets a batch about as large as the chunk.
        this.chunkBytes =
                Math.max(MIN_CHUNK_BYTES, RecordChunk.FULL_BYTES / topics / context.feeds().size());
        this.decoders = decoders;
        this.context = context;
        this.lookback = new Lookback(context);
        this.allowedErrors = context.options().maxErrors();
        this.flush = new Flush(context);
        // A mapping that cannot work is refused before anything is read.
        spareChunks.push(emptyChunk());
    }

    RecordChunk emptyChunk() {
        RecordChunk spare = spareChunks.poll();
        return spare != null ? spare : newChunk();
    }

    private synchronized RecordChunk newChunk() {
        return new RecordChunk(decoders.get(), context.feeds().size(), chunkBytes, lookback);
    }

    /** Does all the work that can be done side by side. */
    Decoded decode(RecordChunk chunk) {
        return SLOW_START.run(() -> decodeAndPrepare(chunk));
    }

    private Decoded decodeAndPrepare(RecordChunk chunk) {
        MutationBatch[] spare = spareBatches.poll();
        MutationBatch[] batches = spare != null ? spare : flush.newBatches();
        decodeInto(batches, chunk);
        int largest = 0;
        for (MutationBatch batch : batches) {
            batch.prepare();
            largest = Math.max(largest, batch.size());
        }
        chunk.noteDecoded(largest);
        areRecordsBulky = chunk.isBulky();
        return new Decoded(chunk, batches);
    }

    private void decodeInto(MutationBatch[] batches, RecordChunk chunk) {
        chunk.decode(batches, allowedErrors, context.options().clock().instant().getEpochSecond());
    }

    /** Takes the chunks of each partition in the order in which they were read, and reuses them. */
    synchronized void apply(Decoded decoded) {
        RecordChunk chunk = decoded.chunk();
        if (halt == null) {
            // Other chunks may have used up some of the allowance that this one started with.
            while (chunk.rejected().size() > allowedErrors || chunk.isOutOfDate()) {
                decodeInto(decoded.batches(), chunk);
            }
            refund(-chunk.rejected().size());
            context.metrics().records.addAndGet(flush.add(chunk, decoded.batches()));
            context.metrics().rejects.addAndGet(chunk.rejected().size());
            memoryUsed = flush.memoryUsed();
            RecordChunk.Failure failure = chunk.halt();
            halt = failure == null ? null : explain(chunk, failure);
        }
        chunk.clear();
        spareChunks.push(chunk);
        spareBatches.push(decoded.batches());
    }

    private static SstkitException explain(RecordChunk chunk, RecordChunk.Failure failure) {
        if (!(failure.cause() instanceof MalformedValueException)) {
            return failure.cause();
        }
        TopicPartition partition = chunk.partition(failure.index());
        return new SstkitException(
                "topic "
                        + partition.topic()
                        + ", partition "
                        + partition.partition()
                        + ", offset "
                        + chunk.offset(failure.index())
                        + ": "
                        + failure.cause().getMessage()
                        + "\n"
                        + "The next run starts at this record. Make --schema, --mapping or the"
                        + " formats fit it, or set it aside in a rejects file with a higher"
                        + " --max-errors.",
                failure.cause());
    }

    /** Why nothing more is applied, if that is so. */
    @Nullable SstkitException halt() {
        return halt;
    }

    /** Lifts a halt, once the fetchers have stopped. */
    void restart() {
        halt = null;
    }

    /** The bad records of a flush that was dropped will be met again. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // It is written only under the lock.
    synchronized void refund(long errors) {
        allowedErrors += errors;
    }

    synchronized boolean hasApplied() {
        return flush.records() > 0;
    }

    /** As of the last chunk: see {@link RecordChunk#isBulky}. */
    boolean areRecordsBulky() {
        return areRecordsBulky;
    }

    long memoryUsed() {
        return memoryUsed;
    }

    /** Two flushes share the memory: the one that fills, and the one that is being written. */
    boolean isFull() {
        long memory = context.memory().getAsLong();
        long reserve =
                Math.min(memory / 4, MAX_RESERVE) + Math.min(memory / 4, lookback.memoryTaken());
        return memoryUsed >= (memory - reserve) / 2;
    }

    /** Hands over the flush, and starts the next. No chunk may be on its way. */
    synchronized Flush takeFlush() {
        Flush full = flush;
        flush = new Flush(context);
        memoryUsed = 0;
        spareBatches.clear();
        return full;
    }

    @Override
    public void close() {
        try (lookback) {
            flush.close();
        }
    }
}
