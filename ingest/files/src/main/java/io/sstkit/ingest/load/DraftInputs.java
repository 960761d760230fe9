package io.sstkit.ingest.load;

import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.work.OrderedPipeline;
import io.sstkit.ingest.csv.CsvOptions;
import io.sstkit.ingest.csv.CsvSource;
import io.sstkit.ingest.draft.BadRecordException;
import io.sstkit.ingest.draft.RecordInputs;
import io.sstkit.ingest.draft.RecordProfile;
import io.sstkit.ingest.input.BrokenInputException;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.OpenInput;
import io.sstkit.ingest.input.ProgressListener;
import io.sstkit.ingest.json.JsonSource;
import io.sstkit.ingest.load.ChunkQueue.Origin;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.Nulls;
import io.sstkit.ingest.mapping.RecordOperation;
import io.sstkit.ingest.mapping.RecordSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads inputs for a draft with the sources and parsers of a load, and writes nothing. */
final class DraftInputs implements RecordInputs {
    private static final int CHUNK_SIZE = 256 << 10;
    private static final int MAX_RECORD_SIZE = 256 << 20;
    private static final String BLANK = "the record has no value";

    private final List<Input> inputs;
    private final InputOptions options;
    private final LoadOptions unnamed;
    private final int threads;
    private final ProgressListener progress;

    /** Takes the CREATE TABLE of a table that has the right name, and none of the fields. */
    DraftInputs(
            List<Input> inputs,
            InputOptions options,
            String emptyProbe,
            int threads,
            ProgressListener progress) {
        this.inputs = inputs;
        this.options = options;
        this.unnamed = LoadOptions.builder(emptyProbe).input(options).build();
        this.threads = threads;
        this.progress = progress;
    }

    @Override
    public List<Heading> headings() {
        Mapping nothing = Mapping.inOrder(List.of()).ignoringExtraFields();
        FieldBinder binder = new FieldBinder(unnamed.tables.get(0), nothing, text(), unnamed.clock);
        boolean isUnstated = unnamed.reading.csv().heading() != CsvOptions.Heading.PRESENT;
        List<Heading> headings = new ArrayList<>();
        for (Input input : inputs) {
            try (OpenInput content = OpenInput.open(input, bytes -> {});
                    ChunkSource source = Sources.open(input, content, unnamed, binder).source()) {
                headings.add(new Heading(input.name(), source.declaredFields(), isUnstated));
            }
        }
        return headings;
    }

    @Override
    public TextOptions text() {
        return unnamed.reading.text();
    }

    /** Whether a load would take fields in the order of SELECT *, as cqlsh writes them. */
    boolean followsSelectOrder() {
        CsvOptions csv = unnamed.reading.csv();
        return csv.heading() == CsvOptions.Heading.ABSENT && csv.columnOrder().isEmpty();
    }

    @Override
    public List<String> read(String probe, boolean all, Supplier<RecordProfile> profiles) {
        LoadOptions load = LoadOptions.builder(probe).input(options).progress(progress).build();
        FieldBinder binder = load.reading.binder(load.tables, load.clock);
        ThreadLocal<Worker> workers =
                ThreadLocal.withInitial(() -> new Worker(binder, profiles.get()));
        try (ChunkQueue chunks = new ChunkQueue(inputs, load, binder);
                OrderedPipeline pipeline = new OrderedPipeline("drafter", all ? threads : 1)) {
            // As in a load, a task cuts its own chunk and only then asks for the next task.
            pipeline.submit(
                    new OrderedPipeline.Task() {
                        @Override
                        public void run(OrderedPipeline.Turn turn) {
                            Worker worker = workers.get();
                            Origin origin = chunks.take(worker.chunk);
                            if (origin != null) {
                                if (all) {
                                    pipeline.submit(this);
                                }
                                worker.parse(origin, turn);
                            }
                        }
                    });
            pipeline.awaitAll();
            return chunks.notes();
        } finally {
            progress.end();
        }
    }

    /** The buffers of one thread. */
    private static final class Worker implements RecordSink {
        final Chunk chunk = new Chunk(CHUNK_SIZE, MAX_RECORD_SIZE);
        private final MutationBuilder row;
        private final RecordProfile profile;
        private @Nullable ChunkSource source;
        private @Nullable ChunkParser parser;
        private @Nullable String failure;
        private long failedPlace;

        Worker(FieldBinder binder, RecordProfile profile) {
            this.row = binder.newDraft(Nulls.BY_FORMAT);
            this.profile = profile;
        }

        void parse(Origin from, OrderedPipeline.Turn turn) {
            if (parser == null || !from.source().equals(source)) {
                source = from.source();
                parser =
                        source instanceof JsonSource json
                                ? json.newParser(profile.json())
                                : source.newParser();
            }
            profile.startChunk(from.firstSequence());
            long places = 0;
            try {
                places = parser.parse(chunk, this);
            } catch (BrokenInputException e) {
                fail(e.place(), String.valueOf(e.getMessage()));
            }
            turn.await();
            if (failure != null) {
                throw new BadRecordException(
                        from.input().locate(from.source(), failedPlace, failure), failure);
            }
            from.input().advance(places, 0, 0);
        }

        @Override
        public MutationBuilder start() {
            profile.startRecord();
            row.start(RecordOperation.INSERT);
            return row;
        }

        @Override
        public void accept() {
            // The CSV parser skips a spreadsheet's empty row only after the row has failed. In a
            // load it fails for lack of a key, so make it fail here too.
            if (source instanceof CsvSource && profile.isBlank(row.mutation())) {
                throw new MalformedValueException(BLANK);
            }
            profile.endRecord(row.mutation());
        }

        @Override
        public void reject(long place, String reason, byte[] bytes, int offset, int length) {
            if (reason.equals(BLANK)) {
                profile.endRecord(row.mutation());
            } else {
                fail(place, reason);
            }
        }

        /** A draft has no mapping, so it cannot advise one. */
        private void fail(long place, String reason) {
            if (failure == null) {
                failedPlace = place;
                failure =
                        reason.replaceFirst(
                                "Give it one with --mapping.*", "Name it in the header");
            }
        }
    }
}
