package io.sstkit.ingest.load;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.OrderedPipeline;
import io.sstkit.core.work.SlowStart;
import io.sstkit.ingest.input.BrokenInputException;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.load.ChunkQueue.Origin;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.RecordSink;
import io.sstkit.ingest.mapping.ValueBlock;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.MutationBatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses chunks on all threads, and hands their batches on in the order of the input. */
final class ParallelReader {
    private static final int MIN_CHUNK_SIZE = 16 << 10;
    private static final int MAX_CHUNK_SIZE = 1 << 20;
    private static final int MIN_RECORD_LIMIT = 1 << 20;
    private static final int MAX_RECORD_LIMIT = 256 << 20;

    /** In chunks, for each worker: the chunk, its decoded form, and a batch with room to double. */
    private static final int CHUNKS_IN_FLIGHT = 6;

    /**
     * In chunks: a batch or a pile of rejects beyond this is handed on before the chunk is done.
     */
    private static final int MAX_HELD = 2;

    private static final SlowStart SLOW_START = new SlowStart();

    private final Reading reading;
    private final WriteOptions options;
    private final ChunkQueue chunks;
    private final Rejects rejects;
    private final List<LoadRun> tables;
    private final List<LoadRun> takers;
    private final OrderedPipeline pipeline;

    // Guarded by this object's monitor.
    private final Deque<Worker> idle = new ArrayDeque<>();
    private int workers;
    private boolean isStalled;

    /** Takes all the tables of the binder, and those of them that are to get the records. */
    ParallelReader(
            LoadOptions load,
            ChunkQueue chunks,
            Rejects rejects,
            List<LoadRun> tables,
            List<LoadRun> takers) {
        this.reading = load.reading;
        this.options = load.output;
        this.chunks = chunks;
        this.rejects = rejects;
        this.tables = tables;
        this.takers = takers;
        this.pipeline =
                new OrderedPipeline("reader", Math.min(options.threads(), workers(options)));
    }

    /** What is left of the memory for sorting, once the chunks in flight have theirs. */
    static long memoryToSort(WriteOptions options) {
        return options.memory() - (long) workers(options) * CHUNKS_IN_FLIGHT * chunkSize(options);
    }

    /** Chunks in flight get at most a quarter of the memory: first smaller ones, then fewer. */
    private static int chunkSize(WriteOptions options) {
        long share = options.memory() / 4 / CHUNKS_IN_FLIGHT / options.threads();
        return (int) Math.max(MIN_CHUNK_SIZE, Math.min(MAX_CHUNK_SIZE, share));
    }

    /** A few more than threads, so that a thread can go on while an earlier chunk is slow. */
    private static int workers(WriteOptions options) {
        long affordable = options.memory() / 4 / CHUNKS_IN_FLIGHT / chunkSize(options);
        int wanted = options.threads() == 1 ? 1 : options.threads() + 2 + options.threads() / 8;
        return (int) Math.max(1, Math.min(wanted, affordable));
    }

    /** Reads all chunks into the tables. */
    void read() {
        try (pipeline) {
            startNext();
            pipeline.awaitAll();
        } catch (SstkitException e) {
            InterruptedWorkException.check("the input");
            throw e;
        }
    }

    /**
     * A worker cuts its own chunk, which then lies in its core's cache, and only then starts the
     * next worker. So chunks are cut one at a time, in the order of the tasks.
     */
    private synchronized void startNext() {
        boolean holdsBack = options.threads() > SlowStart.THREADS && !SLOW_START.isOver();
        if (idle.isEmpty()
                && workers
                        < Math.min(
                                workers(options),
                                holdsBack ? SlowStart.THREADS : Integer.MAX_VALUE)) {
            workers++;
            idle.push(new Worker());
        }
        isStalled = idle.isEmpty();
        if (!isStalled) {
            pipeline.submit(idle.pop());
        }
    }

    private synchronized void release(Worker worker) {
        idle.push(worker);
        if (isStalled) {
            startNext();
        }
    }

    private record Reject(long sequence, long place, String reason, byte[] record) {}

    /** The buffers that take one chunk after another from the input to the sorters. */
    private final class Worker implements OrderedPipeline.Task, RecordSink {
        private static final int REJECT_OVERHEAD = 512;

        private final Chunk chunk;
        private final MutationBuilder draft = newDraft();
        private final long ttl = reading.ttl().orElse(-1);

        /** A chunk for two tables gives twice the bytes, and should not have to wait midway. */
        private final int maxHeld = (MAX_HELD + (takers.size() > 1 ? 1 : 0)) * chunkSize(options);

        private final List<Reject> held = new ArrayList<>();
        private final MutationBatch[] batches =
                tables.stream().map(LoadRun::newBatch).toArray(MutationBatch[]::new);
        private final long[] blanks = new long[batches.length];
        private @Nullable Origin origin;
        private OrderedPipeline.@Nullable Turn turn;
        private @Nullable ChunkParser parser;
        private final boolean usesFile = !reading.fileSources().isEmpty();
        private final boolean numbersRecords = reading.numbersRecords();
        private Map<Mapping.FromFile, byte[]> fileTexts = Map.of();

        /** Added to a sequence number of this chunk, it gives the record's number in its file. */
        private long numberOffset;

        private long heldBytes;
        private long sequence;
        private long batchedBytes;

        /** How many lines or records the chunk has; -1 if the input had ended. */
        private long places;

        Worker() {
            long recordLimit =
                    Math.max(MIN_RECORD_LIMIT, Math.min(MAX_RECORD_LIMIT, options.memory() / 3));
            chunk = new Chunk(chunkSize(options), (int) recordLimit);
        }

        private MutationBuilder newDraft() {
            MutationBuilder fresh = chunks.binder.newDraft(reading.nulls());
            for (int i = 0; i < tables.size(); i++) {
                fresh.table(i).setSkipped(!takers.contains(tables.get(i)));
            }
            return fresh;
        }

        @Override
        public void run(OrderedPipeline.Turn ownTurn) {
            Origin from = chunks.take(chunk);
            places = -1;
            if (from != null) {
                startNext();
                parse(from, ownTurn);
            }
        }

        @Override
        public void finish() {
            if (places >= 0) {
                Origin from = requireNonNull(origin);
                handOn();
                from.input().advance(places, from.firstSequence(), sequence);
                // Buffers that have grown to the size of a large record are not kept.
                release(chunk.content().size() > maxHeld ? new Worker() : this);
            }
        }

        private void parse(Origin from, OrderedPipeline.Turn ownTurn) {
            if (parser == null || origin == null || !from.source().equals(origin.source())) {
                parser = from.source().newParser();
            }
            origin = from;
            turn = ownTurn;
            sequence = from.firstSequence();
            fileTexts = takers.get(0).fileTexts.of(from.input().input);
            if (numbersRecords) {
                // Only parsing the chunks before this one tells how many records they hold.
                ownTurn.await();
                numberOffset = from.input().recordsRead + 1 - sequence;
            }
            try {
                places = parser.parse(chunk, this);
            } catch (BrokenInputException e) {
                handOn();
                throw new SstkitException(
                        from.input().locate(from.source(), e.place(), e.getMessage())
                                + "\nNothing was loaded.",
                        e);
            }
            prepare();
            if (chunk.content().size() > maxHeld) {
                // The memory allows for one large record on each thread, and not in each worker.
                ownTurn.await();
            }
        }

        private void prepare() {
            for (int i = 0; i < batches.length; i++) {
                tables.get(i).prepare(batches[i]);
            }
        }

        /** Waits for this chunk's turn, and keeps it. */
        private void handOn() {
            requireNonNull(turn).await();
            InputCursor input = requireNonNull(origin).input();
            for (Reject reject : held) {
                String reason = input.locate(origin.source(), reject.place(), reject.reason());
                rejects.add(reason);
                for (LoadRun table : takers) {
                    table.reject(input.input, origin.source(), reason, reject.record());
                }
                input.rejects.add(reject.sequence());
            }
            held.clear();
            heldBytes = 0;
            for (int i = 0; i < batches.length; i++) {
                if (!draft.table(i).isSkipped()) {
                    tables.get(i).append(batches[i], blanks[i]);
                }
            }
            Arrays.fill(blanks, 0);
            batchedBytes = 0;
        }

        @Override
        public MutationBuilder start() {
            if (batchedBytes + heldBytes >= maxHeld) {
                prepare();
                handOn();
            }
            draft.start(reading.operation());
            if (usesFile) {
                draft.setFile(fileTexts, sequence + numberOffset);
            }
            for (int i = 0; ttl >= 0 && i < batches.length; i++) {
                draft.table(i).mutation().setTtl(ttl);
            }
            return draft;
        }

        @Override
        public void accept() {
            draft.addTo(batches, sequence);
            count(1);
        }

        @Override
        public boolean acceptAlike(ValueBlock block, int first, int end) {
            boolean isTaken = !usesFile && block.addAlike(first, end, batches, sequence);
            count(isTaken ? end - first : 0);
            return isTaken;
        }

        private void count(int records) {
            sequence += records;
            batchedBytes = 0;
            for (int i = 0; i < batches.length; i++) {
                blanks[i] += (long) records * draft.table(i).blanks();
                batchedBytes += batches[i].size();
            }
        }

        @Override
        public void reject(long place, String reason, byte[] bytes, int offset, int length) {
            held.add(
                    new Reject(
                            sequence++,
                            place,
                            reason,
                            Arrays.copyOfRange(bytes, offset, offset + length)));
            heldBytes += length + REJECT_OVERHEAD;
        }
    }
}
