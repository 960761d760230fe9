package io.sstkit.spark;

import io.sstkit.compactor.Report;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.recover.Recovery;
import io.sstkit.compactor.recover.RecoveryNotes;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.spark.job.DistributedRewrite;
import io.sstkit.spark.job.DistributedRewrite.Outcome;
import io.sstkit.spark.job.JobOptions;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/**
 * Runs {@code sstkit recover} as a job over token ranges, which the driver publishes at once.
 *
 * <pre>
 * spark-submit --class io.sstkit.spark.Recover sstkit-spark-all.jar SOURCE out=DIR deletedBetween=FIRST,LAST
 * </pre>
 */
public final class Recover {
    private static final List<String> OPTIONS =
            JobOptions.names(
                    DistributedRewrite.OPTIONS,
                    "deletedBetween",
                    "expiredBetween",
                    "where",
                    "onAmbiguous",
                    "dryRun",
                    "with");

    private Recover() {}

    public static void main(String[] args) {
        DistributedRewrite.launch(args, OPTIONS, "Recovered", Recover::recover);
    }

    /** Writes {@code out/<keyspace>/<table>}, and only reads its sources. */
    public static Report run(SparkSession spark, String source, Map<String, String> options) {
        return Report.of(recover(new DistributedRewrite(spark, options, OPTIONS), source).result());
    }

    private static Outcome recover(DistributedRewrite cluster, String source) {
        JobOptions options = cluster.options();
        Optional<Recovery> deleted = window(options, "deletedBetween", Recovery.Cause.DELETED);
        Optional<Recovery> expired = window(options, "expiredBetween", Recovery.Cause.EXPIRED);
        if (deleted.isPresent() == expired.isPresent() || options.text("out").isEmpty()) {
            throw new InvalidRequestException(
                    "Give the option out, and one of deletedBetween and expiredBetween.");
        }
        RewriteJob job = deleted.or(() -> expired).orElseThrow().applyTo(cluster.jobOn(source));
        RewriteResult result = cluster.run(job);
        return new Outcome(result, RecoveryNotes.of(job, result, cluster.isDryRun()).lines());
    }

    private static Optional<Recovery> window(
            JobOptions options, String name, Recovery.Cause cause) {
        Recovery.OnAmbiguous onAmbiguous =
                Recovery.OnAmbiguous.parse(options.text("onAmbiguous").orElse("stop"));
        return options.parsed(
                name,
                "two ISO instants, such as 2026-01-31T12:00:00Z,2026-01-31T12:10:00Z",
                text -> {
                    String[] ends = text.split("[,/\\s]+", -1);
                    return ends.length != 2
                            ? null
                            : new Recovery(
                                    cause,
                                    OffsetDateTime.parse(ends[0]).toInstant(),
                                    OffsetDateTime.parse(ends[1]).toInstant(),
                                    options.text("where").orElse(null),
                                    onAmbiguous);
                });
    }
}
