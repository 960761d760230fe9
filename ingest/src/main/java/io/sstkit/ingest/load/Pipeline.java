package io.sstkit.ingest.load;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.work.Parallel;
import io.sstkit.ingest.input.BrokenInputException;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.input.RecordSink;
import io.sstkit.ingest.load.ChunkQueue.Part;
import io.sstkit.ingest.load.ChunkQueue.Ticket;
import io.sstkit.ingest.mapping.Draft;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.Batch;
import io.sstkit.writer.sort.Sorter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses chunks on all threads, and hands their batches on in the order of the input. */
final class Pipeline {
    private static final int MIN_CHUNK_SIZE = 16 << 10;
    private static final int MAX_CHUNK_SIZE = 1 << 20;
    private static final int MIN_RECORD_LIMIT = 1 << 20;
    private static final int MAX_RECORD_LIMIT = 256 << 20;

    /** In chunks, for each thread: the chunk, its decoded form, and a batch with room to double. */
    private static final int CHUNKS_IN_FLIGHT = 6;

    /**
     * In chunks: a batch or a pile of rejects beyond this is handed on before the chunk is done.
     */
    private static final int MAX_HELD = 2;

    private final TableSchema schema;
    private final Reading reading;
    private final WriteOptions options;
    private final Turns turns = new Turns();
    private long blanks;

    Pipeline(TableSchema schema, Reading reading, WriteOptions options) {
        this.schema = schema;
        this.reading = reading;
        this.options = options;
    }

    /** What is left of the memory for sorting, once the chunks in flight have theirs. */
    static long memoryToSort(WriteOptions options) {
        return options.memory() - (long) threads(options) * CHUNKS_IN_FLIGHT * chunkSize(options);
    }

    /** Chunks in flight get at most a quarter of the memory: first smaller ones, then fewer. */
    private static int chunkSize(WriteOptions options) {
        long share = options.memory() / 4 / CHUNKS_IN_FLIGHT / options.threads();
        return (int) Math.max(MIN_CHUNK_SIZE, Math.min(MAX_CHUNK_SIZE, share));
    }

    private static int threads(WriteOptions options) {
        long affordable = options.memory() / 4 / CHUNKS_IN_FLIGHT / chunkSize(options);
        return (int) Math.max(1, Math.min(options.threads(), affordable));
    }

    /**
     * Reads all chunks, and returns how many blanks left their column as it is.
     *
     * @param append takes a batch and clears it; called by one thread at a time
     */
    long run(ChunkQueue chunks, Sorter sorter, Consumer<Batch> append, Rejects rejects) {
        List<Integer> workers = IntStream.range(0, threads(options)).boxed().toList();
        Parallel.map(
                workers,
                workers.size(),
                worker -> new Worker(sorter.newBatch(), append, rejects).drain(chunks));
        return blanks;
    }

    private record Reject(long place, String reason, ByteWriter record) {}

    private final class Worker implements RecordSink {
        private static final int REJECT_OVERHEAD = 512;

        private Draft draft = new Draft(schema, reading.nulls());
        private final long ttl = reading.ttl().orElse(-1);
        private final int maxHeld = MAX_HELD * chunkSize(options);
        private final List<Reject> held = new ArrayList<>();
        private final Batch batch;
        private final Consumer<Batch> append;
        private final Rejects rejects;
        private @Nullable Ticket ticket;
        private long heldBytes;
        private long sequence;
        private long ownBlanks;

        Worker(Batch batch, Consumer<Batch> append, Rejects rejects) {
            this.batch = batch;
            this.append = append;
            this.rejects = rejects;
        }

        Worker drain(ChunkQueue chunks) {
            long recordLimit =
                    Math.max(MIN_RECORD_LIMIT, Math.min(MAX_RECORD_LIMIT, options.memory() / 3));
            Chunk chunk = new Chunk(chunkSize(options), (int) recordLimit);
            Part last = null;
            ChunkParser parser = null;
            while ((ticket = chunks.take(chunk)) != null) {
                Part part = ticket.part();
                if (part == null) {
                    turns.await(ticket.number(), "the input");
                    throw requireNonNull(ticket.failure());
                }
                if (parser == null || !part.equals(last)) {
                    parser = part.source.newParser();
                    last = part;
                }
                sequence = ticket.firstSequence();
                parse(parser, chunk, part);
                if (chunk.content().size() > maxHeld) {
                    // Their buffers have grown to the size of a large record.
                    parser = null;
                    draft = new Draft(schema, reading.nulls());
                }
            }
            return this;
        }

        private void parse(ChunkParser parser, Chunk chunk, Part part) {
            try {
                long places = parser.parse(chunk, this);
                handOn();
                part.place += places;
                turns.next();
            } catch (BrokenInputException e) {
                handOn();
                throw new SstkitException(
                        Rejects.locate(
                                        part.input,
                                        part.source,
                                        part.place + e.place(),
                                        e.getMessage())
                                + "\nNothing was loaded.",
                        e);
            }
        }

        /** Waits for this chunk's turn, and keeps it. */
        private void handOn() {
            Part part = requireNonNull(requireNonNull(ticket).part());
            turns.await(ticket.number(), part.input.name());
            for (Reject reject : held) {
                rejects.add(
                        part.input,
                        part.source,
                        part.place + reject.place(),
                        reject.reason(),
                        reject.record().toByteArray());
            }
            held.clear();
            heldBytes = 0;
            append.accept(batch);
            blanks += ownBlanks;
            ownBlanks = 0;
        }

        @Override
        public Draft start() {
            if (batch.size() + heldBytes >= maxHeld) {
                handOn();
            }
            draft.start(reading.operation());
            if (ttl >= 0) {
                draft.mutation().setTtl(ttl);
            }
            return draft;
        }

        @Override
        public void accept() {
            draft.addTo(batch, sequence++);
            ownBlanks += draft.blanks();
        }

        @Override
        public void reject(long place, String reason, byte[] bytes, int offset, int length) {
            ByteWriter record = new ByteWriter(length);
            record.write(bytes, offset, length);
            held.add(new Reject(place, reason, record));
            heldBytes += length + REJECT_OVERHEAD;
        }
    }
}
