package io.sstkit.ingest.parquet;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.work.Batch;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.ingest.input.Chunk;
import io.sstkit.ingest.input.ChunkParser;
import io.sstkit.ingest.input.ChunkSource;
import io.sstkit.ingest.input.DeclaredField;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.OpenInput;
import io.sstkit.ingest.input.RecordSink;
import io.sstkit.ingest.input.RejectWriter;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.parquet.format.ParquetField;
import io.sstkit.parquet.format.ParquetFile;
import io.sstkit.parquet.format.RowCopier;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.storage.ReadableFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file. A chunk is the number of its first row, and packed rows. A rejected record is
 * only its row's number: it is copied from the file, with the columns that were not read too.
 */
public final class ParquetSource implements ChunkSource {
    private final Input input;
    private final ReadableFile stored;
    private final ParquetFile file;
    private final ParquetPlan plan;
    private final int threads;
    private final LongConsumer progress;
    private @Nullable OrderedOutput packed;
    private long rowsRead;

    /** These serve where one thread packs. */
    private ParquetPlan.@Nullable Packer ownPacker;

    private int nextGroup;
    private long groupEnd;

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
        // Some writers make one page of a whole chunk, so large groups are read by fewer threads.
        long affordable =
                Runtime.getRuntime().maxMemory() / 4 / (1 + file.memoryToRead(plan.fields()));
        // Packing is at most half of the work, and more threads would only hold more rows.
        this.threads =
                (int)
                        Math.max(
                                1,
                                Math.min(
                                        (threads + 1) / 2, Math.min(affordable, file.rowGroups())));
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
        ByteWriter content = chunk.content();
        content.writeLong(rowsRead);
        int wanted = chunk.targetSize() / 2;
        long rows = threads == 1 ? pack(content, wanted) : takePacked(content, wanted);
        chunk.setMaxRecords(rows);
        rowsRead += rows;
        progress.accept((long) ((double) stored.size() * (double) rows / (double) file.rows()));
        return rows > 0;
    }

    /**
     * Packs on the caller's thread, so that the rows are still in its cache when it parses them.
     */
    private long pack(ByteWriter content, int wanted) {
        if (ownPacker == null) {
            ownPacker = plan.new Packer();
        }
        long rows = 0;
        for (; content.size() < wanted && rows < wanted && rowsRead + rows < file.rows(); rows++) {
            if (rowsRead + rows == groupEnd) {
                ownPacker.open(nextGroup);
                groupEnd += file.rowsIn(nextGroup++);
            }
            ownPacker.packRow(content);
        }
        return rows;
    }

    private long takePacked(ByteWriter content, int wanted) {
        if (packed == null) {
            packed = startPacking();
        }
        long rows = 0;
        while (content.size() < wanted && rows < wanted) {
            Batch batch = packed.next();
            if (batch == null) {
                break;
            }
            content.write(batch.bytes());
            rows += batch.records();
        }
        return rows;
    }

    private OrderedOutput startPacking() {
        ThreadLocal<ParquetPlan.Packer> packers = ThreadLocal.withInitial(() -> plan.new Packer());
        return new OrderedOutput(
                file.rowGroups(),
                threads,
                (outlet, group) -> {
                    ParquetPlan.Packer packer = packers.get();
                    packer.open(group);
                    for (long left = file.rowsIn(group); left > 0; left--) {
                        packer.packRow(outlet.buffer());
                        outlet.endRecord();
                    }
                });
    }

    @Override
    public ChunkParser newParser() {
        return this::parse;
    }

    private long parse(Chunk chunk, RecordSink sink) {
        ByteWriter content = chunk.content();
        ByteReader in = new ByteReader(content.array(), 0, content.size());
        long firstRow = in.readLong();
        for (long place = 0; place < chunk.maxRecords(); place++) {
            int start = in.position();
            try {
                plan.unpackRow(in, sink.start());
                sink.accept();
            } catch (MalformedValueException e) {
                in.wrap(content.array(), start, content.size() - start);
                plan.skipRow(in);
                byte[] row = new byte[Long.BYTES];
                Bytes.putLong(row, 0, firstRow + place);
                sink.reject(place, e.getMessage(), row, 0, row.length);
            }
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
        if (packed != null) {
            packed.close();
            packed = null;
        }
        ownPacker = null;
        stored.close();
    }
}
