package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.Times;
import io.sstkit.core.work.OrderedPipeline;
import io.sstkit.ingest.kafka.position.WriteTimes;
import io.sstkit.ingest.kafka.record.RecordDecoder;
import io.sstkit.writer.sort.MutationBatch;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Decodes records on every core, and applies them to a flush in the order in which they were read.
 * All calls come from the polling thread.
 *
 * <p>Invariant: what has been applied is a prefix of what has been read. Once a record
 * <em>halts</em> the pipeline, nothing after it is applied, though later chunks may already have
 * been decoded.
 */
final class DecodePipeline implements AutoCloseable {
    /** A trickle is decoded this often, so that a bad record is noticed soon. */
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int MIN_CHUNK_BYTES = 32 << 10;

    /** A chunk on its way through the pipeline. */
    private final class Job implements OrderedPipeline.Task {
        final RecordChunk chunk;
        final MutationBatch[] batches;
        Progress result = progress;

        Job(RecordChunk chunk, MutationBatch[] batches) {
            this.chunk = chunk;
            this.batches = batches;
        }

        @Override
        public void run(OrderedPipeline.Turn turn) {
            decode();
            for (MutationBatch batch : batches) {
                batch.prepare();
            }
        }

        private void decode() {
            chunk.decode(batches, allowedErrors.get(), clock.instant().getEpochSecond());
        }

        @Override
        public void finish() {
            applied = applied.halt() == null ? apply() : applied;
            result = applied;
        }

        private Progress apply() {
            if (chunk.rejected().size() > allowedErrors.get()) {
                // Earlier chunks have used up some of the allowance that this one started with.
                decode();
            }
            allowedErrors.addAndGet(-chunk.rejected().size());
            metrics.records.addAndGet(flush.add(chunk, batches));
            metrics.rejects.addAndGet(chunk.rejected().size());
            RecordChunk.Failure failure = chunk.halt();
            return new Progress(
                    flush.memoryUsed(), failure == null ? null : explain(chunk, failure));
        }
    }

    /** How things stand once a chunk has been applied. */
    private record Progress(long memoryUsed, @Nullable SstkitException halt) {}

    private final Supplier<RecordDecoder> decoders;
    private final DaemonContext context;
    private final Lookback lookback;
    private final int chunkBytes;
    private final Clock clock;
    private final TopicMetrics metrics;
    private final OrderedPipeline workers;
    private final int maxJobs;
    private final AtomicLong allowedErrors;
    private final Deque<Job> jobs = new ArrayDeque<>();
    private final Queue<RecordChunk> spareChunks = new ArrayDeque<>();
    private final Queue<MutationBatch[]> spareBatches = new ArrayDeque<>();
    private RecordChunk filling;
    private long dispatchedAt = System.nanoTime();

    /** Replaced only while there are no jobs. */
    private Flush flush;

    /** As of the last job that was retired, so that it never changes between two calls. */
    private Progress progress = new Progress(0, null);

    /** As of the last job that was finished. Only the job whose turn it is may use it. */
    private Progress applied = progress;

    /** Takes the number of topics among which the daemon's threads and memory are divided. */
    DecodePipeline(DaemonContext context, int topics, Supplier<RecordDecoder> decoders) {
        int threads = Math.max(1, context.feeds().get(0).table.writer.options().threads() / topics);
        // Every table gets a batch about as large as the chunk.
        this.chunkBytes =
                Math.max(MIN_CHUNK_BYTES, RecordChunk.FULL_BYTES / topics / context.feeds().size());
        this.decoders = decoders;
        this.context = context;
        this.lookback = new Lookback(context.log());
        this.clock = context.options().clock();
        this.metrics = context.metrics();
        this.allowedErrors = new AtomicLong(context.options().maxErrors());
        this.maxJobs = 2 * threads + 2;
        this.filling = newChunk();
        this.flush = new Flush(context);
        // The polling thread keeps a core, and decodes when it is ahead.
        this.workers = new OrderedPipeline("decoder", Math.max(1, threads - 1));
    }

    private RecordChunk newChunk() {
        return new RecordChunk(decoders.get(), context.feeds().size(), chunkBytes, lookback);
    }

    void add(PartitionReader reader, List<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
        WriteTimes times = reader.writeTimes();
        long now = Times.toMicros(clock.instant());
        reader.noteWaiting(records.get(0).timestamp());
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
            reader.reach(record.offset());
            filling.add(reader, record, times.next(record.offset(), record.timestamp(), now));
            if (times.wasDatedAhead()) {
                metrics.datedAhead.incrementAndGet();
            }
            if (filling.isFull()) {
                dispatch();
            }
        }
        ConsumerRecord<?, ?> last = records.get(records.size() - 1);
        reader.readTo(last.offset() + 1, last.leaderEpoch());
    }

    /** Takes note of what has been applied, without waiting for the rest. */
    void advance() {
        if (System.nanoTime() - dispatchedAt > LINGER_NANOS) {
            dispatch();
        }
        retireUntil(maxJobs);
    }

    /** Applies all that has been read, or all before a halt. */
    void drain() {
        dispatch();
        retireUntil(0);
    }

    private void dispatch() {
        dispatchedAt = System.nanoTime();
        retireUntil(maxJobs - 1);
        if (halt() != null || filling.isEmpty()) {
            filling.clear();
            return;
        }
        Job job =
                new Job(
                        filling,
                        spareBatches.isEmpty() ? flush.newBatches() : spareBatches.remove());
        jobs.add(job);
        workers.submit(job);
        filling = spareChunks.isEmpty() ? newChunk() : spareChunks.remove();
    }

    /** Helps to decode until at most so many jobs are unfinished, and reuses the finished ones. */
    private void retireUntil(int maxPending) {
        workers.helpUntil(maxPending);
        for (int pending = workers.pending(); jobs.size() > pending; ) {
            Job oldest = jobs.remove();
            progress = oldest.result;
            oldest.chunk.clear();
            spareChunks.add(oldest.chunk);
            spareBatches.add(oldest.batches);
        }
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
        return progress.halt();
    }

    /**
     * Lifts a halt, once the pipeline is drained and reading has gone back to what was published.
     */
    void restart() {
        progress = new Progress(progress.memoryUsed(), null);
        applied = progress;
    }

    /** The bad records of a flush that was dropped will be met again. */
    void refund(long errors) {
        allowedErrors.addAndGet(errors);
    }

    /** Drain first. */
    boolean hasApplied() {
        return flush.records() > 0;
    }

    long memoryUsed() {
        return progress.memoryUsed();
    }

    /** Hands over the flush, and starts the next. Drain first. */
    Flush takeFlush() {
        Flush full = flush;
        flush = new Flush(context);
        progress = new Progress(0, progress.halt());
        applied = progress;
        spareBatches.clear();
        return full;
    }

    @Override
    public void close() {
        // The flush may be dropped only once nothing is being added to it.
        workers.close();
        flush.close();
    }
}
