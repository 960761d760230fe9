package io.sstkit.tools.load;

import io.sstkit.ingest.load.LoadResult;
import io.sstkit.inspector.report.Words;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.writer.mutation.Tally;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a run of {@code load} ended, for the reports that machines read.
 *
 * @param result null if it failed before publishing
 * @param error null unless it failed
 */
record Outcome(
        ExitStatus status,
        @Nullable String table,
        boolean dryRun,
        Duration elapsed,
        long bytesRead,
        @Nullable LoadResult result,
        @Nullable String error) {
    /** The figures of the load, by the names that both reports give them. */
    Map<String, Long> counts() {
        Map<String, Long> counts = new LinkedHashMap<>();
        counts.put("bytes_read", bytesRead);
        if (result != null) {
            counts.put("files_loaded", (long) result.files().loaded().size());
            counts.put("files_skipped", (long) result.files().skipped().size());
            counts.put("files_waiting", (long) result.files().waiting().size());
            counts.put("records", result.records());
            counts.put("rejected", result.rejected().count());
            counts.put("expired", result.expired());
            counts.put("blanks_unset", result.blanks());
            counts.put("rows", result.rows());
            counts.put("partitions", result.partitions());
            counts.put("sstables", (long) result.sstables());
            counts.put("bytes_written", result.bytes());
        }
        return counts;
    }

    Map<String, Long> tombstones() {
        Map<String, Long> counts = new LinkedHashMap<>();
        if (result != null) {
            for (Tally.Cause cause : Tally.Cause.values()) {
                counts.put(Words.jsonName(cause), result.details().tally().tombstones(cause));
            }
        }
        return counts;
    }

    double seconds() {
        return elapsed.toMillis() / 1000.0;
    }
}
