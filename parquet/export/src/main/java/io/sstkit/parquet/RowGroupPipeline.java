package io.sstkit.parquet;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.work.OrderedPipeline;
import io.sstkit.inspector.query.engine.PackedRows;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.parquet.format.ExportField;
import io.sstkit.parquet.format.FileFrame;
import io.sstkit.parquet.format.RowGroupBuilder;
import io.sstkit.storage.WritableFile;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a query's rows into row groups, encodes those on all cores, and writes them in order. The
 * groups are equally large however the scan was divided, and whatever its conditions let through.
 */
final class RowGroupPipeline {
    private static final int MIN_GROUP_BYTES = 1 << 20;
    private static final int MAX_GROUP_BYTES = 16 << 20;

    /** In groups: a task has its rows, their pages, and a dictionary for each column. */
    private static final int MEMORY_PER_TASK = 4;

    private final List<ExportField> fields;
    private final WritableFile file;
    private final FileFrame frame;
    private final OrderedPipeline pipeline;
    private final int threads;
    private final int groupBytes;
    private final Queue<GroupTask> spare = new ConcurrentLinkedQueue<>();

    /** Only a task that is running needs one, and they are large. */
    private final Queue<RowGroupBuilder> builders = new ConcurrentLinkedQueue<>();

    private @Nullable GroupTask filling;

    /** The tasks get a quarter of the heap: first smaller groups, then fewer threads. */
    private RowGroupPipeline(List<ExportField> fields, WritableFile file, int wantedThreads) {
        this.fields = fields;
        this.file = file;
        long share = Runtime.getRuntime().maxMemory() / 4 / MEMORY_PER_TASK;
        groupBytes =
                (int)
                        Math.max(
                                MIN_GROUP_BYTES,
                                Math.min(MAX_GROUP_BYTES, share / (wantedThreads + 1)));
        threads = (int) Math.max(1, Math.min(wantedThreads, share / groupBytes - 1));
        frame = RowGroupBuilder.frameFor(fields);
        // The caller is one of the threads, since it helps.
        pipeline = new OrderedPipeline("parquet", Math.max(1, threads - 1));
    }

    /** Writes a whole file, and returns the number of its rows. */
    static long write(QueryResults query, List<ExportField> fields, WritableFile file) {
        return new RowGroupPipeline(fields, file, query.threads()).run(query);
    }

    private long run(QueryResults query) {
        ByteWriter edge = new ByteWriter();
        frame.writeStart(edge);
        write(edge);
        try (pipeline) {
            int width = fields.size();
            query.export((row, out) -> PackedRows.pack(row, 0, width, out), this::add);
            if (filling != null) {
                pipeline.submit(filling);
            }
            pipeline.awaitAll();
        }
        frame.writeEnd(edge);
        write(edge);
        return frame.rows();
    }

    private void add(byte[] rows, int offset, int length) {
        if (filling != null && filling.bytes.size() + length > groupBytes) {
            pipeline.submit(filling);
            filling = null;
            pipeline.helpUntil(threads);
        }
        if (filling == null && length > 0) {
            GroupTask used = spare.poll();
            filling = used != null ? used : new GroupTask();
        }
        if (filling != null) {
            filling.bytes.write(rows, offset, length);
        }
    }

    private void write(ByteWriter bytes) {
        file.write(bytes.array(), 0, bytes.size());
        bytes.clear();
    }

    private final class GroupTask implements OrderedPipeline.Task {
        /** First the packed rows, and then the row group that they have become. */
        final ByteWriter bytes = new ByteWriter(groupBytes);

        private FileFrame.@Nullable Group group;

        @Override
        public void run(OrderedPipeline.Turn turn) {
            RowGroupBuilder used = builders.poll();
            RowGroupBuilder builder = used != null ? used : new RowGroupBuilder(fields);
            ByteReader in = new ByteReader(bytes.array(), 0, bytes.size());
            int width = fields.size();
            long rows = 0;
            for (; in.remaining() > 0; rows++) {
                encodeRow(in, width, builder);
            }
            group = builder.finish(rows, bytes);
            builders.add(builder);
        }

        /** Reads the format of {@link PackedRows}. */
        private void encodeRow(ByteReader in, int width, RowGroupBuilder builder) {
            for (int i = 0; i < width; i++) {
                try {
                    int length = in.readVIntLength() - 1;
                    builder.add(i, in.array(), in.take(Math.max(length, 0)), length);
                } catch (MalformedValueException e) {
                    throw new MalformedValueException(
                            "cannot export " + fields.get(i).name() + ": " + e.getMessage(), e);
                }
            }
        }

        @Override
        public void finish() {
            frame.add(requireNonNull(group));
            write(bytes);
            file.startSync();
            spare.add(this);
        }
    }
}
