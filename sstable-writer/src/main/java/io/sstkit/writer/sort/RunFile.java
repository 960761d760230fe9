package io.sstkit.writer.sort;

import io.sstkit.core.row.RowCursor;
import io.sstkit.core.token.TokenRange;
import io.sstkit.format.chunk.ChunkWriter;
import io.sstkit.format.chunk.ChunkedFile;
import io.sstkit.format.data.DataCursor;
import io.sstkit.format.data.DataWriter;
import io.sstkit.storage.Folder;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;

/**
 * One token range of a spilled run: a compressed, checksummed stream of partitions, like Data.db.
 * Its only index is the position of each bucket, kept in memory.
 */
final class RunFile {
    private static final int READ_AHEAD = 64 << 10;

    private final Folder folder;
    private final String name;
    private final TokenRange tokens;
    private final ChunkedFile file;
    private final long[] bucketPositions;

    private RunFile(
            Folder folder,
            String name,
            TokenRange tokens,
            ChunkedFile file,
            long[] bucketPositions) {
        this.folder = folder;
        this.name = name;
        this.tokens = tokens;
        this.file = file;
        this.bucketPositions = bucketPositions;
    }

    /** Writes all that the cursor lends, which lies within the tokens. */
    static RunFile write(
            Folder folder, String name, TokenRange tokens, RowCursor rows, SortContext context) {
        long[] positions = new long[Entries.BUCKETS];
        int bucketsStarted = 0;
        try (ChunkWriter chunks = ChunkWriter.forScratch(folder, name);
                DataWriter data = new DataWriter(chunks, context.layout)) {
            while (rows.nextPartition()) {
                int bucket = Entries.bucketOf(rows.partition().key().token());
                while (bucketsStarted <= bucket) {
                    positions[bucketsStarted++] = data.position();
                }
                copyPartition(rows, data);
            }
            Arrays.fill(positions, bucketsStarted, positions.length, data.position());
            data.flush();
            return new RunFile(folder, name, tokens, chunks.finish(), positions);
        }
    }

    private static void copyPartition(RowCursor rows, DataWriter data) {
        data.startPartition(rows.partition());
        while (rows.nextRow()) {
            data.add(rows.row());
            data.storeIfFull();
        }
        data.endPartition();
    }

    TokenRange tokens() {
        return tokens;
    }

    RowCursor cursor(TokenRange range, SortContext context) {
        return new DataCursor(
                        file, context.layout, context.partitioner, READ_AHEAD, new LongAdder())
                .packing()
                .seek(bucketPositions[Entries.bucketOf(range.first())], range, Long.MAX_VALUE);
    }

    void delete() {
        file.close();
        folder.delete(name);
    }
}
