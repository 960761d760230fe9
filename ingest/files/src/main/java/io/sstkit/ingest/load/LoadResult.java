package io.sstkit.ingest.load;

import io.sstkit.compactor.Report;
import io.sstkit.core.api.Internal;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.sstable.WrittenSSTable;
import io.sstkit.writer.mutation.Tally;
import io.sstkit.writer.publish.Publication;
import io.sstkit.writer.publish.PublishedShare;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a {@link LoadJob} did, or in a dry run would have done. */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class LoadResult {
    /**
     * What became of the inputs, by their names.
     *
     * @param skipped those that had been loaded before
     * @param copies the skipped ones that were loaded under another name, with that name
     * @param waiting a file that is still being written, and all that follow it
     */
    public record Files(
            List<String> loaded,
            List<String> skipped,
            Map<String, String> copies,
            List<String> waiting) {}

    /**
     * The records that could not be used.
     *
     * @param files that hold them. Mend those, and load them with {@link #writeTime} as timestamp.
     * @param reasonsFile with a line for each
     */
    public record Rejected(long count, List<String> files, Optional<String> reasonsFile) {}

    /**
     * What only the command prints.
     *
     * @param published empty in a dry run, and if there was no input
     * @hidden
     */
    @Internal
    public record Details(Tally tally, Optional<Publication.Result> published) {
        /** Empty unless the load was divided among nodes. */
        public List<PublishedShare> shares() {
            return published.map(Publication.Result::shares).orElse(List.of());
        }

        /** How often each row was written: a ring gives every token as many replicas. */
        public long replicas() {
            return Math.max(
                    1,
                    Math.round(
                            shares().stream().mapToDouble(each -> each.share().fraction()).sum()));
        }
    }

    // The job completes these before it returns.
    final List<String> warnings;
    final List<Report> compactions = new ArrayList<>();
    List<String> shippingAdvice = List.of();
    long batchesSent;
    int filesMoved;
    private boolean hasFailedStep;

    private final String table;
    private final Files files;
    private final Rejected rejected;
    private final long blanks;
    private final long writeTime;
    private final Details details;

    LoadResult(
            String table,
            Files files,
            Rejected rejected,
            long blanks,
            long writeTime,
            Details details,
            List<String> warnings) {
        this.table = table;
        this.files = files;
        this.rejected = rejected;
        this.blanks = blanks;
        this.writeTime = writeTime;
        this.details = details;
        this.warnings = warnings;
    }

    void fail(String warning) {
        hasFailedStep = true;
        warnings.add(warning);
    }

    List<WrittenSSTable> written() {
        return details.published().map(Publication.Result::sstables).orElse(List.of());
    }

    /** Whether records were rejected, or the compaction or the sending failed after the load. */
    public boolean hasFindings() {
        return hasFailedStep || rejected.count() > 0;
    }

    public List<String> warnings() {
        return warnings.stream().map(SstkitException::forProgram).toList();
    }

    /** As {@code keyspace.table}. */
    public String table() {
        return table;
    }

    public Files files() {
        return files;
    }

    public Rejected rejected() {
        return rejected;
    }

    /** The records that were taken. */
    public long records() {
        return details.tally().mutations();
    }

    /** Those of the records that had expired already, by {@link InputOptions#ttlFrom}. */
    public long expired() {
        return details.tally().expired();
    }

    /** The fields without a value that left their column as it is. */
    public long blanks() {
        return blanks;
    }

    /** In microseconds: that of the first records that gave none. */
    public long writeTime() {
        return writeTime;
    }

    /** With static rows. Records that share a key make one. */
    public long rows() {
        return details.published().map(Publication.Result::rows).orElse(0L) / details.replicas();
    }

    public long partitions() {
        return details.published().map(Publication.Result::partitions).orElse(0L)
                / details.replicas();
    }

    public int sstables() {
        return written().size();
    }

    /** The size of the SSTables. */
    public long bytes() {
        return details.published().map(result -> result.commit().bytesAdded()).orElse(0L);
    }

    /** One for each directory that was compacted after the load. */
    public List<Report> compactions() {
        return List.copyOf(compactions);
    }

    /** Lines that say how the new data may be sent to a cluster. */
    public List<String> shippingAdvice() {
        return shippingAdvice;
    }

    /** The inputs that went to the folder of {@link LoadOptions.Builder#moveTo}. */
    public int filesMoved() {
        return filesMoved;
    }

    /** The batches of the outbox on which the command succeeded, those of earlier runs too. */
    public long batchesSent() {
        return batchesSent;
    }

    /**
     * For the command's summary and reports.
     *
     * @hidden
     */
    @Internal
    public Details details() {
        return details;
    }
}
