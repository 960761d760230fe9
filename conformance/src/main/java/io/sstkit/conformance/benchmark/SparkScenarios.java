package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.spark.SparkSubmit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Spark job from Parquet to SSTables, against the stock writer in its tasks and against load. */
final class SparkScenarios {
    /** The columns of the workloads that Parquet holds as something other than a string. */
    private static final Map<String, String> TYPED =
            Map.ofEntries(
                    cast("day", "date"),
                    cast("taken_at", "timestamp"),
                    cast("temperature", "double"),
                    cast("humidity", "float"),
                    cast("battery", "int"),
                    cast("chatroom_id", "int"),
                    cast("message_id", "int"),
                    cast("user_id", "int"),
                    cast("birth", "timestamp"),
                    cast("balance", "decimal(18, 2)"),
                    cast("active", "boolean"),
                    Map.entry(
                            "hashtags",
                            "from_json(translate(hashtags, '{}', '[]'), 'array<string>')"),
                    Map.entry("scores", "from_json(scores, 'map<string, int>')"));

    private SparkScenarios() {}

    private static Map.Entry<String, String> cast(String column, String type) {
        return Map.entry(column, "CAST(" + column + " AS " + type + ")");
    }

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            Side ours = write(workload, "sstkit");
            all.add(
                    new Scenario(
                            "spark-write/" + workload.name(),
                            ours,
                            new Baseline("CQLSSTableWriter per task", write(workload, "stock")),
                            Target.faster(2)));
            all.add(
                    new Scenario(
                            "spark-beside-unshuffled/" + workload.name(),
                            ours,
                            new Baseline(
                                    "CQLSSTableWriter per task, no shuffle",
                                    write(workload, "stock-unshuffled"))));
            all.add(
                    new Scenario(
                            "spark-beside-load/" + workload.name(),
                            ours,
                            new Baseline(
                                    "sstkit load",
                                    bench ->
                                            LoadScenarios.load(workload)
                                                    .run(bench)
                                                    .withRows(bench.rowCount(workload)))));
        }
        return all;
    }

    private static Side write(Workload workload, String writer) {
        return bench -> {
            Path input = parquet(bench, workload);
            Path out = bench.newFolder();
            SparkSubmit spark =
                    bench.withInputsReady(() -> SparkSubmit.atFullSpeed(bench.newFolder()));
            List<String> printed =
                    (writer.equals("sstkit") ? spark : spark.withCassandra())
                            .run(
                                    "TimedWrite",
                                    writer,
                                    workload.qualifiedName(),
                                    workload.createTable(),
                                    input,
                                    out,
                                    bench.newFolder());
            return Measurement.of(Duration.ofNanos(Long.parseLong(printed.get(printed.size() - 1))))
                    .withOutput(out)
                    .withRows(bench.rowCount(workload));
        };
    }

    private static Path parquet(Bench bench, Workload workload) {
        return bench.cached(
                workload,
                "parquet",
                folder -> {
                    Stream<String> columns =
                            workload.columns().stream()
                                    .map(
                                            column ->
                                                    TYPED.getOrDefault(column, column)
                                                            + " AS "
                                                            + column);
                    SparkSubmit.atFullSpeed(bench.newFolder())
                            .run(
                                    "CsvToParquet",
                                    Stream.concat(
                                                    Stream.of(Inputs.csv(bench, workload), folder),
                                                    columns)
                                            .toArray());
                });
    }
}
