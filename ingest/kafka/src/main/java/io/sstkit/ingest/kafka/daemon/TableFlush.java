package io.sstkit.ingest.kafka.daemon;

import io.sstkit.compactor.plan.Planner;
import io.sstkit.core.row.Times;
import io.sstkit.format.sstable.WrittenSSTable;
import io.sstkit.table.directory.Change;
import io.sstkit.table.directory.Commit;
import io.sstkit.writer.mutation.Tally;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.publish.Publication;
import io.sstkit.writer.sort.MutationBatch;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** One table's part of a flush, with its rejects. Closing it drops what was not published. */
final class TableFlush implements AutoCloseable {
    private final OpenTable table;
    private final Publication publication;
    private final RejectsFile rejects;
    private final int maxRanges;
    private List<WrittenSSTable> written = List.of();
    private long records;
    private long blanks;

    TableFlush(OpenTable table, Instant now, long memory) {
        this.table = table;
        // With an SSTable from each of many cores, one flush would be compacted again at once.
        maxRanges = Planner.maxDisjoint(table.writer.schema().options());
        // Every record has its own write time. The clock's time is only the base that they are
        // encoded against.
        publication =
                table.begin(new WriteClock(Times.toMicros(now), now.getEpochSecond()), memory);
        publication.limitRanges(maxRanges);
        rejects = new RejectsFile(publication.staging());
    }

    MutationBatch newBatch() {
        return publication.sorter().newBatch();
    }

    /** Takes what a decoded chunk has for the table at this place. */
    void add(RecordChunk chunk, int place, MutationBatch batch) {
        publication.sorter().append(batch);
        for (RecordChunk.Failure failure : chunk.rejected()) {
            if (chunk.isFor(place, failure.index())) {
                rejects.add(chunk, failure);
                records++;
            }
        }
        records += chunk.accepted(place);
        blanks += chunk.blanks(place);
    }

    long memoryUsed() {
        return publication.sorter().memoryHeld();
    }

    /** Those applied or rejected. */
    long records() {
        return records;
    }

    long rejects() {
        return rejects.count();
    }

    long blanks() {
        return blanks;
    }

    Tally tally() {
        return publication.sorter().tally();
    }

    /** How many of so many threads its writing keeps busy. */
    int ranges(int threads) {
        return publication.sorter().split(Math.min(threads, maxRanges)).size();
    }

    /** Writes the SSTables out of sight. */
    List<WrittenSSTable> write() {
        rejects.close();
        written = publication.write();
        return written;
    }

    Commit publish(Consumer<Change> extras) {
        return table.commit(
                publication,
                WrittenSSTable.descriptors(written),
                extras.andThen(rejects::attachTo));
    }

    @Override
    public void close() {
        try (publication) {
            rejects.close();
        }
    }
}
