package io.sstkit.parquet;

import io.sstkit.core.bytes.ByteReader;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.work.OrderedPipeline;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.inspector.query.engine.PackedRows;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.parquet.format.ExportField;
import io.sstkit.parquet.format.FileFrame;
import io.sstkit.parquet.format.RowGroupBuilder;
import io.sstkit.storage.WritableFile;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a query's rows into row groups, encodes those on all cores, and writes them in order.
 *
 * <p>A scan that keeps every row is divided in advance, and each thread encodes the rows that it
 * scans while they are in its cache. Nothing tells in advance how many rows another query gives.
 * Its rows are gathered until they fill a group, so that a strict condition does not make tiny
 * groups.
 */
final class RowGroupPipeline {
    private static final int MIN_GROUP_BYTES = 1 << 20;
    private static final int MAX_GROUP_BYTES = 16 << 20;

    /** In groups: a task has its rows, their pages, and a dictionary for each column. */
    private static final int MEMORY_PER_TASK = 4;

    private final List<ExportField> fields;
    private final WritableFile file;
    private final FileFrame frame;
    private final int threads;
    private final int groupBytes;
    private final Queue<ByteWriter> spare = new ConcurrentLinkedQueue<>();

    /** Only a task that is running needs one, and they are large. */
    private final Queue<RowGroupBuilder> builders = new ConcurrentLinkedQueue<>();

    private @Nullable ByteWriter gathered;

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
    }

    /** Writes a whole file, and returns the number of its rows. */
    static long write(QueryResults query, List<ExportField> fields, WritableFile file) {
        return new RowGroupPipeline(fields, file, query.threads()).run(query);
    }

    private long run(QueryResults query) {
        ByteWriter edge = new ByteWriter();
        frame.writeStart(edge);
        write(edge);
        // Pieces vary in size, and few should overflow a group.
        List<QueryResults.Piece> pieces = query.divide(groupBytes / 4 * 3L);
        if (pieces.isEmpty()) {
            gather(query);
        } else {
            scan(pieces, Math.min(threads, query.scanThreads()));
            query.close();
        }
        frame.writeEnd(edge);
        write(edge);
        return frame.rows();
    }

    private void scan(List<QueryResults.Piece> pieces, int scanners) {
        try (OrderedPipeline pipeline = new OrderedPipeline("parquet", scanners - 1)) {
            for (QueryResults.Piece piece : pieces) {
                pipeline.submit(new GroupTask(piece));
                // These tasks hold no rows, so there is room for more to wait for their turn.
                pipeline.helpUntil(2 * scanners);
            }
            pipeline.helpUntil(0);
        }
    }

    private void gather(QueryResults query) {
        // The caller is one of the threads, since it helps.
        try (OrderedPipeline pipeline = new OrderedPipeline("parquet", Math.max(1, threads - 1))) {
            int width = fields.size();
            query.export(
                    (row, out) -> PackedRows.pack(row, 0, width, out),
                    (rows, offset, length) -> add(rows, offset, length, pipeline));
            submitGathered(pipeline);
            pipeline.awaitAll();
        }
    }

    private void add(byte[] rows, int offset, int length, OrderedPipeline pipeline) {
        if (gathered != null && gathered.size() + length > groupBytes) {
            submitGathered(pipeline);
            pipeline.helpUntil(threads);
        }
        if (gathered == null && length > 0) {
            ByteWriter used = spare.poll();
            gathered = used != null ? used : new ByteWriter(groupBytes);
        }
        if (gathered != null) {
            gathered.write(rows, offset, length);
        }
    }

    private void submitGathered(OrderedPipeline pipeline) {
        ByteWriter packed = gathered;
        if (packed != null) {
            pipeline.submit(new GroupTask(action -> unpack(packed, action)));
            gathered = null;
        }
    }

    private void unpack(ByteWriter packed, Consumer<ValueSlot[]> action) {
        ValueSlot[] row = ValueSlot.array(fields.size());
        for (ByteReader in = new ByteReader(packed.array(), 0, packed.size());
                in.remaining() > 0; ) {
            PackedRows.unpack(in, row);
            action.accept(row);
        }
        packed.clear();
        spare.add(packed);
    }

    private void write(ByteWriter bytes) {
        file.write(bytes.array(), 0, bytes.size());
        bytes.clear();
    }

    /** Makes one group of its rows, or several if they are more than expected. */
    private final class GroupTask implements OrderedPipeline.Task {
        private final QueryResults.Piece source;
        private FileFrame.@Nullable Group group;
        private long rows;
        private long bytes;

        GroupTask(QueryResults.Piece source) {
            this.source = source;
        }

        @Override
        public void run(OrderedPipeline.Turn turn) {
            RowGroupBuilder used = builders.poll();
            RowGroupBuilder builder = used != null ? used : new RowGroupBuilder(fields);
            source.forEach(
                    row -> {
                        encode(row, builder);
                        if (bytes > groupBytes) {
                            endGroup(builder);
                            turn.await();
                            finish();
                        }
                    });
            endGroup(builder);
            builders.add(builder);
        }

        private void encode(ValueSlot[] row, RowGroupBuilder builder) {
            long size = 0;
            for (int i = 0; i < fields.size(); i++) {
                ValueSlot value = row[i];
                try {
                    builder.add(i, value.bytes(), value.offset(), value.length());
                } catch (MalformedValueException e) {
                    throw new MalformedValueException(
                            "cannot export " + fields.get(i).name() + ": " + e.getMessage(), e);
                }
                // No more than in PackedRows, so that gathered rows are not cut again.
                size += Math.max(value.length(), 0) + 1L;
            }
            bytes += size;
            rows++;
        }

        private void endGroup(RowGroupBuilder builder) {
            group = rows == 0 ? null : builder.finish(rows);
            rows = 0;
            bytes = 0;
        }

        @Override
        public void finish() {
            if (group != null) {
                frame.add(group, RowGroupPipeline.this::write);
                file.startSync();
            }
        }
    }
}
