package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.cassandra.NodeTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** A whole {@code sstkit compact} process against a major compaction in a warm node. */
final class CompactScenarios {
    private static final int READINGS_KEY_COLUMNS = 3;

    private record WarmNode(Workload workload, Input input) implements Side {
        @Override
        public Measurement run(Bench bench) {
            return Baselines.warmRewrite(
                    bench, workload, input.in(bench), Baselines.VERSION, NodeTable::compact);
        }
    }

    private CompactScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            all.addAll(of(workload.name(), workload, new Inputs.StockWritten(workload)));
        }
        all.addAll(of("churned", Workload.READINGS, CompactScenarios::churned));
        return all;
    }

    /** The input compacted on every core, and on one. */
    private static List<Scenario> of(String name, Workload workload, Input input) {
        Baseline node = warmNode(workload, input);
        return List.of(
                new Scenario("compact/" + name, compact(workload, input), node, Target.faster(3)),
                new Scenario(
                        "compact-1-thread/" + name,
                        compact(workload, input, "--threads", "1"),
                        node));
    }

    static Baseline warmNode(Workload workload, Input input) {
        return new Baseline("warm node", new WarmNode(workload, input));
    }

    static Side compact(Workload workload, Input input, String... options) {
        return bench -> {
            Path table = Inputs.disposable(bench, workload, input.in(bench));
            Stream<Object> command = Stream.of("compact", table, "--whole-table");
            return bench.sstkit(Stream.concat(command, Stream.of(options)).toArray())
                    .withOutput(table);
        };
    }

    /** Readings, of which later SSTables overwrite a quarter and delete another quarter. */
    static Path churned(Bench bench) {
        Workload workload = Workload.READINGS;
        return bench.cached(
                workload,
                "churned",
                folder -> {
                    // First, because the stock writer dates its writes by the clock.
                    Path original = Inputs.stockWritten(bench, workload);
                    Path changes = bench.newFolder();
                    Path overwrites = changes.resolve("overwrites.csv");
                    Path deletes = changes.resolve("deletes.csv");
                    writeChanges(bench, overwrites, deletes);
                    Baselines.stockInsert(
                            bench, workload, List.of(overwrites), changes.resolve("overwritten"));
                    Baselines.stockDelete(
                            bench, workload, List.of(deletes), changes.resolve("deleted"));
                    Inputs.gather(workload, folder, original, changes);
                });
    }

    private static void writeChanges(Bench bench, Path overwrites, Path deletes) {
        List<String> columns = Workload.READINGS.columns();
        LongFunction<List<Object>> rows = bench.rows(Workload.READINGS);
        try (CsvFile overwritten = new CsvFile(overwrites, columns);
                CsvFile deleted = new CsvFile(deletes, columns.subList(0, READINGS_KEY_COLUMNS))) {
            for (long i = 0; i < bench.rowCount(Workload.READINGS); i++) {
                List<Object> row = new ArrayList<>(rows.apply(i));
                if (i % 4 == 0) {
                    row.set(columns.indexOf("status"), "revised");
                    overwritten.add(row);
                } else if (i % 4 == 1) {
                    deleted.add(row.subList(0, READINGS_KEY_COLUMNS));
                }
            }
        }
    }
}
