package io.sstkit.spark.write;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Replication;
import io.sstkit.core.ring.Ring;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.version.Descriptor;
import io.sstkit.spark.job.JobOptions;
import io.sstkit.spark.job.Parcels;
import io.sstkit.spark.job.RunningTasks;
import io.sstkit.spark.job.Tasks;
import io.sstkit.spark.storage.FileSystems;
import io.sstkit.table.directory.Staging;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.mutation.WriteSpan;
import io.sstkit.writer.mutation.WriteTime;
import io.sstkit.writer.output.Share;
import io.sstkit.writer.publish.Publication;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteOptions;
import io.sstkit.writer.sort.Sorter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Tuple2;
import scala.math.BigInt;

/** The driver's part of a write. All that can be refused is refused before a task starts. */
public final class WriteJob {
    private static final String PURPOSE = "a Spark write";
    private static final List<String> OPTIONS =
            JobOptions.names(
                    JobOptions.OF_SCHEMA,
                    "path",
                    "writeTimeColumn",
                    "ttlColumn",
                    "timestamp",
                    "allowOldWrites",
                    "ttl",
                    "nulls",
                    "now",
                    "sstableVersion",
                    "sstableSize",
                    "partitioner",
                    "ring",
                    "replication",
                    "partitions",
                    "memory");

    private final Dataset<Row> data;
    private final JobOptions options;
    private final TableSchema given;
    private final Binding binding;
    private final WriteOptions files;

    /** One for each node; none without a ring. */
    private final List<Share> shares;

    public WriteJob(Dataset<Row> data, Map<String, String> settings) {
        this.data = data;
        options = new JobOptions(data.sparkSession(), settings, OPTIONS);
        given = options.schema().orElseThrow(WriteJob::noSchema);
        Sorter.requireWritable(given);
        binding = Binding.of(data.schema(), given, options);
        WriteOptions defaults = WriteOptions.defaults();
        files =
                new WriteOptions(
                        options.text("partitioner")
                                .map(Partitioner::named)
                                .orElse(defaults.partitioner()),
                        options.version().orElse(defaults.version()),
                        options.size("sstableSize").orElse(defaults.sstableSize()),
                        options.size("memory").orElse(WritePlan.SHARE_OF_HEAP),
                        1,
                        options.flag("allowOldWrites"));
        shares = nodeShares(options, given, files.partitioner());
    }

    private static InvalidRequestException noSchema() {
        return new InvalidRequestException(
                "A write needs the table's CREATE TABLE.\n"
                        + "Name its file in the option schema, or give its text in the option cql.");
    }

    private static List<Share> nodeShares(
            JobOptions options, TableSchema table, Partitioner partitioner) {
        String ring = options.text("ring").orElse(null);
        Optional<Replication> chosen = options.text("replication").map(Replication::parse);
        if (ring == null && chosen.isEmpty()) {
            return List.of();
        }
        if (ring == null) {
            throw new InvalidRequestException("The option replication needs the option ring.");
        }
        Ring nodes = Ring.parse(ring, options.fileSystems().readText(ring));
        return Share.of(table.placeOn(nodes, chosen.orElse(null), partitioner));
    }

    /** Publishes in {@code <path>/<keyspace>/<table>}, or in such a directory for each node. */
    public void run(SaveMode mode) {
        OptionalLong writeTime =
                options.text("timestamp").stream()
                        .mapToLong(text -> WriteTime.parse("The option timestamp", text))
                        .findAny();
        try (TableWriter table =
                TableWriter.open(
                        options.folder(), shares, given, files, WriterOptions.of(PURPOSE))) {
            if (table.hasSSTables() && !mayChange(mode)) {
                return;
            }
            boolean overwrites = mode == SaveMode.Overwrite && shares.isEmpty();
            try (Publication load = table.beginLoad(options.clock(), writeTime, overwrites)) {
                if (options.text("writeTimeColumn").isEmpty()) {
                    load.clock().requireLoadTime();
                }
                write(table.schema(), load);
            }
        }
    }

    /** Whether to go on although there are SSTables already. */
    private boolean mayChange(SaveMode mode) {
        String found =
                options.folder().location() + " already holds SSTables of " + given.cqlName();
        if (mode == SaveMode.ErrorIfExists) {
            throw new InvalidRequestException(
                    found
                            + ".\n"
                            + "Choose the save mode append to add to them, or overwrite to replace"
                            + " them.");
        }
        if (mode == SaveMode.Overwrite && !shares.isEmpty()) {
            throw new InvalidRequestException(
                    found
                            + ", and the folders of several nodes cannot be replaced at one"
                            + " instant.\n"
                            + "Write to a new directory.");
        }
        return mode != SaveMode.Ignore;
    }

    /** Runs both stages, and commits what they staged. */
    private void write(TableSchema table, Publication load) {
        List<Share> owners = load.shares().shares();
        List<Staging> areas = load.shares().areas();
        List<WritePlan.Destination> destinations = new ArrayList<>();
        List<List<Descriptor>> staged = new ArrayList<>();
        for (int i = 0; i < areas.size(); i++) {
            destinations.add(new WritePlan.Destination(owners.get(i), areas.get(i).location()));
            staged.add(new ArrayList<>());
        }
        WritePlan plan = plan(table, load.clock(), destinations);
        Broadcast<FileSystems> fileSystems = Tasks.fileSystems(data.sparkSession(), options);
        int parts = rows().getNumPartitions();
        JavaRDD<byte[]> results =
                rows().mapPartitionsToPair(
                                some -> new Blocks(plan, TaskContext.getPartitionId(), parts, some))
                        .partitionBy(
                                new HashPartitioner(plan.ranges())) // An Integer hashes to itself.
                        .mapPartitionsWithIndex(
                                (range, blocks) ->
                                        RangeWriter.run(plan, fileSystems.value(), range, blocks),
                                false);
        WriteSpan times = new WriteSpan();
        for (byte[] parcel : RunningTasks.collect(results)) {
            RangeWriter.Result result = Parcels.unpack(parcel, RangeWriter.Result.class);
            times.add(result.times());
            for (Tuple2<Integer, String> each : result.sstables()) {
                staged.get(each._1()).add(areas.get(each._1()).adopt(each._2()));
            }
        }
        load.commit(staged, times, change -> {});
    }

    private WritePlan plan(
            TableSchema table, WriteClock clock, List<WritePlan.Destination> destinations) {
        boolean nullsDelete =
                options.choice("nulls", "unset", "delete").equals(Optional.of("delete"));
        Integer ttl = options.number("ttl", 0, Times.MAX_TTL).orElse(null);

        BigInt estimate = data.queryExecution().optimizedPlan().stats().sizeInBytes();
        long bytes = estimate.isValidLong() ? estimate.toLong() : Long.MAX_VALUE;
        int ranges = Tasks.count(data.sparkSession(), options, bytes, rows().getNumPartitions());
        return new WritePlan(
                table.toCql(), binding, nullsDelete, ttl, ranges, files, clock, destinations);
    }

    /** The first call may run the earlier stages of an adaptive query. */
    private JavaRDD<InternalRow> rows() {
        return data.queryExecution().toRdd().toJavaRDD();
    }
}
