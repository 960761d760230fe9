package io.sstkit.ingest.parquet;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.OrderedPipeline;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.DeclaredField;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.OpenInput;
import io.sstkit.ingest.input.RejectWriter;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.RecordSink;
import io.sstkit.parquet.format.ParquetField;
import io.sstkit.parquet.format.ParquetFile;
import io.sstkit.parquet.format.RowCopier;
import io.sstkit.parquet.format.RowSplitter;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.storage.ReadableFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file. A chunk holds only the bytes of its values; the rest of its rows waits here for
 * the parser. A rejected record is only its row's number: it is copied from the file, with the
 * columns that were not read too.
 */
public final class ParquetSource implements ChunkSource {
    private static final int MAX_AHEAD_THREADS = 8;

    private final Input input;
    private final ReadableFile stored;
    private final ParquetFile file;
    private final ParquetPlan plan;

    /** The threads that decompress pages ahead. A parser that did so would hold up later chunks. */
    private final OrderedPipeline ahead;

    private final int aheadThreads;
    private final LongConsumer progress;

    /** Those of the chunks that have been filled and not yet parsed. */
    private final Map<Chunk, Stretch> unparsed = new ConcurrentHashMap<>();

    /** Null once the file is closed, which frees its pages. */
    private volatile @Nullable Decoding decoding;

    private long rowsRead;

    /** The spare readers are used again for their buffers. */
    private record Decoding(RowSplitter splitter, Queue<ParquetPlan.RowReader> spare) {}

    private record Stretch(long firstRow, ParquetPlan.RowReader rows) {}

    private ParquetSource(
            Input input,
            ReadableFile stored,
            FieldBinder binder,
            List<String> nullStrings,
            int threads,
            LongConsumer progress) {
        this.input = input;
        this.stored = stored;
        this.progress = progress;
        file = new ParquetFile(stored);
        try {
            plan = new ParquetPlan(file, ParquetInputs.partitionsOf(input), nullStrings, binder);
        } catch (MalformedValueException e) {
            throw new SstkitException(
                    input.name() + ", in its Parquet schema: " + e.getMessage(), e);
        }
        aheadThreads = Math.min(threads / 2, MAX_AHEAD_THREADS);
        ahead = new OrderedPipeline("parquet", aheadThreads);
        decoding =
                new Decoding(new RowSplitter(file, plan.fields()), new ConcurrentLinkedQueue<>());
    }

    /**
     * Reads the footer.
     *
     * @param nullStrings the words that mean no value in the name of a folder
     * @param progress hears of the file's bytes, in step with its rows
     */
    public static ChunkSource open(
            Input input,
            OpenInput content,
            FieldBinder binder,
            List<String> nullStrings,
            int threads,
            LongConsumer progress) {
        if (input.size() < 0 || content.isDecompressed()) {
            throw new SstkitException(
                    input.name()
                            + " is Parquet, which is read from its end, so it cannot be piped or"
                            + " unpacked on the way.\nSave it as a plain file, and give that.");
        }
        ReadableFile stored = openStored(input);
        try {
            return new ParquetSource(input, stored, binder, nullStrings, threads, progress);
        } catch (RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    private static ReadableFile openStored(Input input) {
        Input.StoredObject object = input.object();
        if (object != null) {
            return object.folder().open(object.entry());
        }
        Folder.Place place = Locations.file(requireNonNull(input.path()));
        return place.folder().open(place.name());
    }

    @Override
    public boolean next(Chunk chunk) {
        Decoding open = requireNonNull(decoding);
        ParquetPlan.RowReader spare = open.spare.poll();
        ParquetPlan.RowReader reader = spare != null ? spare : plan.new RowReader();
        int rows = open.splitter.next(reader.readers, chunk.content(), chunk.targetSize() / 2);
        if (rows == 0) {
            return false;
        }
        unparsed.put(chunk, new Stretch(rowsRead, reader));
        chunk.setMaxRecords(rows);
        rowsRead += rows;
        if (rowsRead < file.rows() && ahead.pending() < 2 * aheadThreads) {
            ahead.submit(turn -> open.splitter.readAhead());
        }
        progress.accept((long) ((double) stored.size() * rows / (double) file.rows()));
        return true;
    }

    @Override
    public ChunkParser newParser() {
        return this::parse;
    }

    private long parse(Chunk chunk, RecordSink sink) {
        Stretch stretch = requireNonNull(unparsed.remove(chunk));
        int rows = (int) chunk.maxRecords();
        for (int place = stretch.rows.passOnBlocks(rows, sink); place < rows; place++) {
            try {
                stretch.rows.read(place, sink.start());
                sink.accept();
            } catch (MalformedValueException e) {
                stretch.rows.skipTo(place + 1);
                byte[] row = new byte[Long.BYTES];
                Bytes.putLong(row, 0, stretch.firstRow + place);
                sink.reject(place, e.getMessage(), row, 0, row.length);
            }
        }
        Decoding open = decoding;
        if (open != null) {
            open.spare.add(stretch.rows);
        }
        return chunk.maxRecords();
    }

    @Override
    public String unit() {
        return "record";
    }

    @Override
    public long firstPlace() {
        return 1;
    }

    @Override
    public List<DeclaredField> declaredFields() {
        List<DeclaredField> fields = new ArrayList<>();
        for (ParquetField field : file.fields()) {
            fields.add(new DeclaredField(field.name(), typeOf(field), field.isFinerThanMillis()));
        }
        plan.partitions.keySet().forEach(name -> fields.add(DeclaredField.untyped(name)));
        return fields;
    }

    private static CqlType typeOf(ParquetField field) {
        List<CqlType> parts = field.children().stream().map(ParquetSource::typeOf).toList();
        List<String> names = field.children().stream().map(ParquetField::name).toList();
        return switch (field.kind()) {
            case LIST -> new ListType(parts.get(0), true);
            // Durations have no order, so no CQL map has them as keys.
            case MAP ->
                    parts.get(0).contains(CqlType.Kind.DURATION)
                            ? Types.TEXT
                            : new MapType(parts.get(0), parts.get(1), true);
            case STRUCT -> field.isDuration() ? Types.DURATION : DeclaredField.struct(names, parts);
            default -> field.scalarType();
        };
    }

    @Override
    public void reportDroppedFields(Consumer<String> listener) {
        plan.dropped.forEach(listener);
    }

    /** The file is opened again, since its last chunks may be parsed after it was closed. */
    @Override
    public RejectWriter startRejects(ByteWriter start) {
        ReadableFile again = openStored(input);
        RowCopier copier = new RowCopier(new ParquetFile(again), plan.partitions, start);
        return new RejectWriter() {
            @Override
            public void write(byte[] record, ByteWriter out) {
                copier.copy(Bytes.getLong(record, 0), out);
            }

            @Override
            public void finish(ByteWriter out) {
                copier.finish(out);
            }

            @Override
            public void close() {
                again.close();
            }
        };
    }

    @Override
    public void close() {
        ahead.close();
        decoding = null;
        stored.close();
    }
}
