package io.sstkit.spark;

import io.sstkit.compactor.Edits;
import io.sstkit.compactor.Rewriter;
import io.sstkit.compactor.edit.Surgery;
import io.sstkit.compactor.edit.SurgeryNotes;
import io.sstkit.compactor.filter.Sample;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import io.sstkit.spark.job.DistributedRewrite;
import io.sstkit.spark.job.DistributedRewrite.Outcome;
import io.sstkit.spark.job.JobOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/**
 * Runs {@code sstkit rewrite} as a job over token ranges, which the driver publishes at once.
 *
 * <pre>
 * spark-submit --class io.sstkit.spark.Rewrite sstkit-spark-all.jar TABLE_DIR [OPTION=VALUE...]
 * </pre>
 */
public final class Rewrite {
    private static final List<String> OPTIONS =
            JobOptions.names(
                    DistributedRewrite.OPTIONS,
                    "inPlace",
                    "dryRun",
                    "where",
                    "drop",
                    "whereKeys",
                    "dropKeys",
                    "sample",
                    "set",
                    "ttl",
                    "fixWriteTimes",
                    "onlyCopy",
                    "toSchema",
                    "partitioner",
                    "onCollision",
                    "onMissingKey",
                    "asOf",
                    "now");

    /** Ends an assignment, unless it stands in quotes. */
    private static final Pattern ASSIGNMENT = Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|[^;])++");

    private Rewrite() {}

    private record Rewritten(RewriteResult result, SurgeryNotes notes) {}

    public static void main(String[] args) {
        DistributedRewrite.launch(
                args,
                OPTIONS,
                "Rewritten",
                (cluster, table) -> {
                    Rewritten done = rewrite(cluster, table, new Edits());
                    return new Outcome(
                            done.result, done.notes.lines(done.result, cluster.isDryRun()));
                });
    }

    /** Makes the edits, and any that the options name. A failure changes nothing. */
    public static Rewriter.Result run(
            SparkSession spark, String table, Edits edits, Map<String, String> options) {
        Rewritten done = rewrite(new DistributedRewrite(spark, options, OPTIONS), table, edits);
        return Rewriter.Result.of(done.result, done.notes);
    }

    private static Rewritten rewrite(DistributedRewrite cluster, String table, Edits edits) {
        JobOptions options = cluster.options();
        if (options.flag("inPlace") == options.text("out").isPresent()) {
            throw new InvalidRequestException(
                    "Give one of the options out, which writes a copy, and inPlace, which replaces the SSTables.");
        }
        addTo(edits, options);
        Surgery surgery =
                edits.at(
                        options.text("now").isPresent()
                                ? options.clock().instant()
                                : Instant.now());
        RewriteJob job = surgery.applyTo(cluster.jobOn(table));
        SurgeryNotes notes = surgery.notesOn(job, cluster.isDryRun());
        return new Rewritten(cluster.run(job), notes);
    }

    private static void addTo(Edits edits, JobOptions options) {
        Function<String, Optional<String>> file =
                name -> options.text(name).map(options.fileSystems()::readText);
        options.text("where").ifPresent(edits::where);
        options.text("drop").ifPresent(edits::drop);
        file.apply("whereKeys").ifPresent(edits::whereKeys);
        file.apply("dropKeys").ifPresent(edits::dropKeys);
        file.apply("toSchema").ifPresent(edits::toSchema);
        options.text("sample")
                .ifPresent(text -> edits.sample(Sample.parse("The option sample", text)));
        ASSIGNMENT
                .matcher(options.text("set").orElse(""))
                .results()
                .forEach(each -> edits.set(each.group()));
        options.number("ttl", 0, Times.MAX_TTL).ifPresent(edits::ttl);
        options.text("partitioner").ifPresent(edits::partitioner);
        options.text("onCollision").ifPresent(edits::onCollision);
        options.text("onMissingKey").ifPresent(edits::onMissingKey);
        if (options.flag("onlyCopy")) {
            edits.onlyCopy();
        }
        if (options.flag("fixWriteTimes")) {
            edits.fixWriteTimes();
        }
    }
}
