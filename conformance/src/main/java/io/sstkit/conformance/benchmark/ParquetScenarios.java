package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.DuckDb;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Loading Parquet against loading CSV, and exporting it against DuckDB and a warm node. */
final class ParquetScenarios {
    /** What DuckDB does not make of a workload's CSV by itself. */
    private static final String READINGS_TYPES =
            "REPLACE (sensor_id::UUID AS sensor_id, humidity::FLOAT AS humidity, battery::INT AS battery)";

    private static final String USERS_TYPES =
            """
            REPLACE (id::UUID AS id, balance::DECIMAL(18, 2) AS balance,
                translate(hashtags, '{}', '[]')::VARCHAR[] AS hashtags,
                replace(scores, ': ', '=')::MAP(VARCHAR, INT) AS scores)\
            """;

    private record Load(Workload workload, String memory) implements Side {
        @Override
        public Measurement run(Bench bench) {
            Path schema = Inputs.schema(bench, workload);
            Path input = parquet(bench, workload);
            ProcessBuilder command =
                    bench.sstkitCommand(
                            "load", "--schema", schema, "--out", bench.newFolder(), input);
            if (!memory.isEmpty()) {
                command.command().addAll(List.of("--memory", memory));
            }
            return bench.measure(command);
        }
    }

    private record Export(Workload workload) implements Side {
        @Override
        public Measurement run(Bench bench) {
            return bench.sstkit(
                    "query",
                    Inputs.loaded(bench, workload),
                    "SELECT * FROM " + workload.name(),
                    "--output",
                    bench.newFolder().resolve("rows.parquet"));
        }
    }

    private ParquetScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            all.add(
                    new Scenario(
                            "load-parquet/" + workload.name(),
                            new Load(workload, ""),
                            new Baseline("sstkit, plain CSV", LoadScenarios.load(workload)),
                            Target.faster(1)));
            all.add(
                    new Scenario(
                            "export-beside-duckdb/" + workload.name(),
                            new Export(workload),
                            new Baseline(
                                    "DuckDB, CSV to Parquet",
                                    bench -> convert(bench, workload, "")),
                            Target.atMostTimesAsLong(1.5)));
            all.add(
                    new Scenario(
                            "export-beside-paging/" + workload.name(),
                            new Export(workload),
                            new Baseline("paging a warm node", bench -> page(bench, workload)),
                            Target.faster(3)));
        }
        return all;
    }

    static Side load(Workload workload, String memory) {
        return new Load(workload, memory);
    }

    /** Less than a load does: nothing is merged, indexed or synced, and collections stay text. */
    static Side sortedByDuckDb(Workload workload) {
        int keyColumns =
                switch (workload.name()) {
                    case "readings" -> 3;
                    case "chat" -> 2;
                    default -> 1;
                };
        String order = " ORDER BY " + String.join(", ", workload.columns().subList(0, keyColumns));
        return bench -> convert(bench, workload, order, "COMPRESSION lz4");
    }

    static Side export(Workload workload) {
        return new Export(workload);
    }

    /** The workload as DuckDB writes it, with real types and nesting. */
    private static Path parquet(Bench bench, Workload workload) {
        String types =
                switch (workload.name()) {
                    case "readings" -> READINGS_TYPES;
                    case "users" -> USERS_TYPES;
                    default -> "";
                };
        return bench.cached(
                workload,
                "duckdb-parquet",
                folder ->
                        DuckDb.copy(
                                "SELECT * %s FROM '%s'"
                                        .formatted(types, Inputs.csv(bench, workload)),
                                folder.resolve("rows.parquet")));
    }

    /** DuckDB is at its best: it is loaded already, and leaves collections as text. */
    private static Measurement convert(
            Bench bench, Workload workload, String order, String... options) {
        String select = "SELECT * FROM '" + Inputs.csv(bench, workload) + "'";
        Path folder = bench.newFolder();
        return bench.withInputsReady(
                () -> {
                    DuckDb.copy(select + " LIMIT 1", folder.resolve("first.parquet"));
                    long start = System.nanoTime();
                    DuckDb.copy(select + order, folder.resolve("rows.parquet"), options);
                    return Measurement.of(Duration.ofNanos(System.nanoTime() - start));
                });
    }

    /** Inside the node, so that it pays for no network and no client. */
    private static Measurement page(Bench bench, Workload workload) {
        Path input = Inputs.compacted(bench, workload);
        try (CassandraNode node = Baselines.startNode(bench, workload)) {
            NodeTable table = node.table(Workload.KEYSPACE, workload.name());
            table.importUnverified(input);
            Duration unusedWarmUp = table.page();
            return Measurement.of(table.page());
        }
    }
}
