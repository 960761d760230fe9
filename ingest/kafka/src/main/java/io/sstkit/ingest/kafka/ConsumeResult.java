package io.sstkit.ingest.kafka;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a run of a {@link ConsumeJob} did to one table.
 *
 * @param table as {@code keyspace.table}
 * @param topics those that were read into it
 * @param directory the table's
 * @param records how many were published
 * @param rejects the bad records that were set aside
 * @param expired the records whose TTL, run from their own time, was over when they came
 * @param datedAhead the records that were dated over a minute ahead, and so took the present
 * @param losses how often it carried on past records that Kafka no longer had
 * @param blanks the fields without a value that left their columns as they are
 * @param tombstones those written, by causes such as {@code row_deletion}
 * @param sstables those that flushes wrote
 * @param bytes their size
 * @param batchesSent the batches of the outbox on which the command succeeded, those of earlier
 *     runs too
 * @param unsentBatches those that stay in the outbox, because the command failed on them
 */
public record ConsumeResult(
        String table,
        List<String> topics,
        Path directory,
        long records,
        long rejects,
        long expired,
        long datedAhead,
        long losses,
        long blanks,
        Map<String, Long> tombstones,
        long sstables,
        long bytes,
        long compactions,
        long batchesSent,
        long unsentBatches) {
    /** Whether anything was rejected, lost or left unsent. The command then exits with 3. */
    public boolean hasFindings() {
        return rejects + losses + unsentBatches > 0;
    }
}
