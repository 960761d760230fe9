package io.sstkit.spark.job;

import io.sstkit.compactor.job.CopyDestination;
import io.sstkit.compactor.job.InPlace;
import io.sstkit.compactor.job.OutputFormat;
import io.sstkit.compactor.job.PlannedRewrite;
import io.sstkit.compactor.job.RewriteJob;
import io.sstkit.compactor.job.RewriteResult;
import io.sstkit.compactor.job.RewriteSource;
import io.sstkit.compactor.job.RewriteSummary;
import io.sstkit.compactor.merge.MergeOutput;
import io.sstkit.compactor.merge.RangeTask;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.spark.storage.FileSystems;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.directory.Staging;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Has a rewrite's token ranges written by Spark's tasks. The driver plans and publishes. */
public record DistributedRewrite(SparkSession spark, JobOptions options)
        implements RewriteJob.Workers {
    /** Of stored input. With less, a large table would end up in needlessly many SSTables. */
    private static final long TASK_BYTES = 1L << 30;

    /** The options of every rewrite. */
    public static final List<String> OPTIONS =
            JobOptions.names(
                    JobOptions.OF_SOURCE,
                    "out",
                    "sstableVersion",
                    "sstableSize",
                    "partitions",
                    "memory");

    /** A job's result, and the lines that are to end its summary. */
    public record Outcome(RewriteResult result, List<String> notes) {}

    public DistributedRewrite(SparkSession spark, Map<String, String> given, List<String> known) {
        this(spark, new JobOptions(spark, given, known));
    }

    /** Reads {@code TABLE_DIR [OPTION=VALUE...]}, runs the job and prints its summary. */
    public static void launch(
            String[] args,
            List<String> known,
            String verb,
            BiFunction<DistributedRewrite, String, Outcome> job) {
        if (args.length == 0 || args[0].startsWith("-")) {
            throw new InvalidRequestException(
                    "Give a table directory, then any of these as OPTION=VALUE: "
                            + String.join(", ", known)
                            + ".");
        }
        Map<String, String> options = new HashMap<>();
        for (String arg : List.of(args).subList(1, args.length)) {
            String[] pair = arg.split("=", 2);
            if (options.put(pair[0], pair.length == 2 ? pair[1] : "true") != null) {
                throw new InvalidRequestException(
                        "The option " + pair[0] + " is given twice.\nGive it once.");
            }
        }
        SparkSession spark = SparkSession.builder().getOrCreate();
        try {
            long start = System.nanoTime();
            DistributedRewrite cluster = new DistributedRewrite(spark, options, known);
            Outcome outcome = job.apply(cluster, args[0]);
            RewriteResult result = outcome.result();
            result.warnings()
                    .forEach(warning -> System.out.println("warning: " + Printable.lines(warning)));
            Duration took = Duration.ofNanos(System.nanoTime() - start);
            System.out.println(
                    new RewriteSummary(cluster.isDryRun(), result, took)
                            .text(verb, outcome.notes()));
        } finally {
            spark.stop();
        }
    }

    /** Merges all of a table: in place, or into the folder that the option {@code out} names. */
    public RewriteJob jobOn(String table) {
        Stream<String> further =
                options.text("with").stream().flatMap(paths -> Stream.of(paths.split(",")));
        List<CopyLocation> sources =
                Stream.concat(Stream.of(table), further)
                        .map(path -> CopyLocation.of(options.fileSystems().resolve(path)))
                        .toList();
        Optional<Folder> out = options.text("out").map(options.fileSystems()::resolve);
        return RewriteJob.of(
                        RewriteSource.find(sources, options.source(), false),
                        out.isEmpty() ? new InPlace(false) : new CopyDestination(out.get(), false))
                .writing(
                        new OutputFormat(
                                options.version().orElse(null),
                                null,
                                options.size("sstableSize").orElse(null)));
    }

    public boolean isDryRun() {
        return options.flag("dryRun");
    }

    /** A dry run stays on the driver. */
    public RewriteResult run(RewriteJob job) {
        return isDryRun() ? job.dryRun() : job.run(this);
    }

    @Override
    public List<MergeOutput> write(PlannedRewrite planned, Staging staging) {
        Broadcast<FileSystems> fileSystems = Tasks.fileSystems(spark, options);
        return planned.writeInTasks(
                bytes -> Tasks.count(spark, options, bytes, 1 + bytes / TASK_BYTES),
                tasks -> run(tasks, fileSystems, staging.location()));
    }

    private List<MergeOutput> run(
            List<RangeTask> tasks, Broadcast<FileSystems> fileSystems, String area) {
        Long memory = options.size("memory").orElse(null);
        JavaRDD<byte[]> results =
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                        .parallelize(
                                tasks.stream().map(Parcels::pack).toList(),
                                Math.max(1, tasks.size()))
                        .map(parcel -> write(parcel, fileSystems.value(), area, memory));
        return RunningTasks.collect(results).stream()
                .map(parcel -> Parcels.unpack(parcel, MergeOutput.class))
                .toList();
    }

    /** Runs in an executor: from a packed task to its packed output. */
    private static byte[] write(
            byte[] task, FileSystems fileSystems, String area, @Nullable Long memory) {
        try (Staging staging = Staging.join(fileSystems.reopen(area))) {
            long budget = Objects.requireNonNullElseGet(memory, Tasks::shareOfHeap);
            return Parcels.pack(
                    Parcels.unpack(task, RangeTask.class)
                            .write(fileSystems::reopen, staging, budget));
        }
    }
}
