package io.sstkit.ingest.kafka.daemon;

import io.sstkit.core.row.Times;
import io.sstkit.core.work.Parallel;
import io.sstkit.ingest.kafka.daemon.FlushFiller.Decoded;
import io.sstkit.ingest.kafka.position.WriteTimes;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Takes one fetcher's records to the flush, in the order in which they were read. The fetcher
 * decodes them itself, while they are still in its core's cache, unless another core is idle. For
 * one thread at a time.
 */
final class DecodePipeline {
    /** A trickle is decoded this often, so that a bad record is noticed soon. */
    private static final long LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final DaemonContext context;
    private final FlushFiller filler;
    private final IdleCores idleCores;
    private final Queue<CompletableFuture<Decoded>> pending = new ArrayDeque<>();
    private RecordChunk filling;
    private long dispatchedAt = System.nanoTime();

    DecodePipeline(DaemonContext context, FlushFiller filler, IdleCores idleCores) {
        this.context = context;
        this.filler = filler;
        this.idleCores = idleCores;
        this.filling = filler.emptyChunk();
    }

    /** Reads records from this index until a chunk is full, and returns the index of the next. */
    int add(
            PartitionReader reader,
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records,
            int from) {
        long now = Times.toMicros(context.options().clock().instant());
        int next = from;
        synchronized (reader) {
            WriteTimes times = reader.writeTimes();
            reader.noteWaiting(records.get(from).timestamp());
            ConsumerRecord<ByteBuffer, ByteBuffer> record;
            do {
                record = records.get(next++);
                reader.reach(record.offset());
                filling.add(reader, record, times.next(record.offset(), record.timestamp(), now));
                if (times.wasDatedAhead()) {
                    context.metrics().datedAhead.incrementAndGet();
                }
            } while (next < records.size() && !filling.isFull());
            reader.readTo(record.offset() + 1, record.leaderEpoch());
        }
        if (filling.isFull()) {
            dispatch();
        }
        return next;
    }

    /**
     * Applies what has been decoded, without waiting for the rest.
     *
     * @param awaitsFetch whether the broker is at work on the next fetch, a good time to decode
     */
    void advance(boolean awaitsFetch) {
        if ((awaitsFetch && filling.isWorthDecoding())
                || System.nanoTime() - dispatchedAt > LINGER_NANOS) {
            dispatch();
        }
        applyUntil(Integer.MAX_VALUE);
    }

    /** Applies all that has been read, or all before a halt. */
    void drain() {
        dispatch();
        applyUntil(0);
    }

    private void dispatch() {
        dispatchedAt = System.nanoTime();
        if (!filling.isEmpty()) {
            RecordChunk full = filling;
            pending.add(idleCores.runOrHandOver(() -> filler.decode(full)));
            applyUntil(idleCores.maxPending());
            filling = filler.emptyChunk();
        }
    }

    /** Applies the oldest chunks that are decoded, and waits until at most so many are left. */
    private void applyUntil(int maxPending) {
        try {
            while (pending.size() > maxPending || (!pending.isEmpty() && pending.peek().isDone())) {
                filler.apply(pending.remove().join());
            }
        } catch (CompletionException e) {
            Parallel.rethrow(e.getCause());
            throw e;
        }
    }
}
