package io.sstkit.ingest.kafka;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.kafka.position.WriteTimes;
import io.sstkit.ingest.kafka.record.RecordDecoder;
import io.sstkit.writer.sort.Batch;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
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
final class Pipeline implements AutoCloseable {
    /** A trickle is decoded this often, so that a bad record is noticed soon. */
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** The decoding of a chunk, done by whichever thread gets to it first. */
    private record Job(
            Chunk chunk,
            Batch batch,
            long allowedErrors,
            AtomicBoolean taken,
            CompletableFuture<Void> decoded) {
        @SuppressWarnings("FutureReturnValueIgnored") // It returns this job's own future.
        void tryDecode() {
            if (taken.getAndSet(true)) {
                return;
            }
            decoded.completeAsync(
                    () -> {
                        chunk.decode(batch, allowedErrors);
                        return null;
                    },
                    Runnable::run);
        }
    }

    private final Supplier<RecordDecoder> decoders;
    private final Supplier<Flush> flushes;
    private final Statistics statistics;
    private final ExecutorService workers;
    private final int maxJobs;
    private final Queue<Job> jobs = new ArrayDeque<>();
    private final Queue<Chunk> spareChunks = new ArrayDeque<>();
    private final Queue<Batch> spareBatches = new ArrayDeque<>();
    private Chunk filling;
    private long dispatchedAt = System.nanoTime();
    private Flush flush;
    private long allowedErrors;
    private @Nullable SstkitException halt;

    Pipeline(
            Supplier<RecordDecoder> decoders,
            Supplier<Flush> flushes,
            int threads,
            long maxErrors,
            Statistics statistics) {
        this.decoders = decoders;
        this.flushes = flushes;
        this.statistics = statistics;
        this.allowedErrors = maxErrors;
        this.maxJobs = 2 * threads;
        this.filling = new Chunk(decoders.get());
        this.flush = flushes.get();
        // Everything waits for the polling thread, so it keeps a core, and decodes when it is
        // ahead.
        this.workers =
                Executors.newFixedThreadPool(
                        Math.max(1, threads - 1), task -> new Thread(task, "sstkit-decoder"));
    }

    void add(PartitionReader reader, List<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
        WriteTimes times = reader.writeTimes();
        long now = System.currentTimeMillis();
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
            filling.add(reader, record, times.next(record.offset(), record.timestamp(), now));
            if (times.wasDatedAhead()) {
                statistics.datedAhead.incrementAndGet();
            }
            if (filling.isFull()) {
                dispatch();
            }
        }
        ConsumerRecord<?, ?> last = records.get(records.size() - 1);
        reader.readTo(last.offset() + 1, last.leaderEpoch());
    }

    /** Applies what has been decoded, without waiting for the rest. */
    void advance() {
        if (System.nanoTime() - dispatchedAt > LINGER_NANOS) {
            dispatch();
        }
        while (!jobs.isEmpty() && jobs.element().decoded().isDone()) {
            apply(jobs.remove());
        }
    }

    /** Applies all that has been read, or all before a halt. */
    void drain() {
        dispatch();
        while (!jobs.isEmpty()) {
            apply(jobs.remove());
        }
    }

    private void dispatch() {
        dispatchedAt = System.nanoTime();
        while (jobs.size() >= maxJobs) {
            apply(jobs.remove());
        }
        if (halt != null || filling.isEmpty()) {
            filling.clear();
            return;
        }
        Chunk chunk = filling;
        Batch batch = spareBatches.isEmpty() ? flush.newBatch() : spareBatches.remove();
        Job job =
                new Job(
                        chunk,
                        batch,
                        allowedErrors,
                        new AtomicBoolean(),
                        new CompletableFuture<>());
        jobs.add(job);
        workers.execute(job::tryDecode);
        filling = spareChunks.isEmpty() ? new Chunk(decoders.get()) : spareChunks.remove();
    }

    private void apply(Job job) {
        Chunk chunk = job.chunk();
        decodeWhileWaitingFor(job);
        Background.await(job.decoded());
        if (halt == null) {
            if (chunk.rejected().size() > allowedErrors) {
                // Earlier chunks have used up some of the allowance that this one started with.
                chunk.decode(job.batch(), allowedErrors);
            }
            allowedErrors -= chunk.rejected().size();
            statistics.records.addAndGet(flush.add(chunk, job.batch()));
            statistics.rejects.addAndGet(chunk.rejected().size());
            Chunk.Failure failure = chunk.halt();
            halt = failure == null ? null : explain(chunk, failure);
        }
        chunk.clear();
        spareChunks.add(chunk);
        spareBatches.add(job.batch());
    }

    private void decodeWhileWaitingFor(Job oldest) {
        oldest.tryDecode();
        for (Job later : jobs) {
            if (!oldest.decoded().isDone()) {
                later.tryDecode();
            }
        }
    }

    private static SstkitException explain(Chunk chunk, Chunk.Failure failure) {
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

    /**
     * Lifts a halt, once the pipeline is drained and reading has gone back to what was published.
     */
    void restart() {
        halt = null;
    }

    /** The bad records of a flush that was dropped will be met again. */
    void refund(long errors) {
        allowedErrors += errors;
    }

    boolean hasApplied() {
        return flush.records() > 0;
    }

    long memoryUsed() {
        return flush.memoryUsed();
    }

    /** Hands over the flush, and starts the next. Drain first. */
    Flush takeFlush() {
        Flush full = flush;
        flush = flushes.get();
        spareBatches.clear();
        return full;
    }

    @Override
    public void close() {
        workers.shutdownNow();
        flush.close();
    }
}
