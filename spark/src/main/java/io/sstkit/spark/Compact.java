package io.sstkit.spark;

import io.sstkit.compactor.Report;
import io.sstkit.compactor.job.PurgeRule;
import io.sstkit.spark.job.DistributedRewrite;
import io.sstkit.spark.job.DistributedRewrite.Outcome;
import io.sstkit.spark.job.JobOptions;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * Compacts a table directory as a job over token ranges, which the driver publishes at once.
 *
 * <pre>
 * spark-submit sstkit-spark-all.jar TABLE_DIR [OPTION=VALUE...]
 * </pre>
 */
public final class Compact {
    private static final List<String> OPTIONS =
            JobOptions.names(
                    DistributedRewrite.OPTIONS,
                    "wholeTable",
                    "topicEnded",
                    "keepTombstones",
                    "gcGraceSeconds",
                    "now");

    private Compact() {}

    public static void main(String[] args) {
        DistributedRewrite.launch(args, OPTIONS, "Compacted", Compact::compact);
    }

    /**
     * Compacts in place or, with the option {@code out}, into a copy. A failure changes nothing.
     */
    public static Report run(SparkSession spark, String table, Map<String, String> options) {
        return Report.of(compact(new DistributedRewrite(spark, options, OPTIONS), table).result());
    }

    private static Outcome compact(DistributedRewrite cluster, String table) {
        JobOptions options = cluster.options();
        PurgeRule purge =
                new PurgeRule(
                        options.flag("keepTombstones") ? null : options.clock(),
                        options.number("gcGraceSeconds", 0, Integer.MAX_VALUE).orElse(null),
                        options.flag("wholeTable"),
                        options.flag("topicEnded"));
        return new Outcome(cluster.run(cluster.jobOn(table).purging(purge)), List.of());
    }
}
