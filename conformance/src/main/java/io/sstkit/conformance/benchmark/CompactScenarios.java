package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** A whole {@code sstkit compact} process against a major compaction in a warm node. */
final class CompactScenarios {
    private static final int READINGS_KEY_COLUMNS = 3;

    /** Cassandra 6 merges with cursors, but only files of its own version. */
    private static final String NEWEST_VERSION = "pa";

    /** A compaction that has next to nothing to do. */
    private static final Side START_UP =
            new SmallScenarios.Small(
                    compact(Workload.READINGS, new Inputs.StockWritten(Workload.READINGS)));

    private record WarmNode(Workload workload, Input input, String version) implements Side {
        @Override
        public Measurement run(Bench bench) {
            Path files = input.in(bench);
            if (!version.equals(Baselines.VERSION)) {
                files = renamed(files, version, bench.newFolder());
            }
            return Baselines.warmRewrite(bench, workload, files, version, NodeTable::compact);
        }
    }

    private record Compact(Workload workload, Input input, List<String> options) implements Side {
        @Override
        public Measurement run(Bench bench) {
            Path table = Inputs.disposable(bench, workload, input.in(bench));
            ProcessBuilder command = bench.sstkitCommand("compact", table, "--whole-table");
            command.command().addAll(options);
            return bench.measure(command).withOutput(table);
        }
    }

    private CompactScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            Input input = new Inputs.StockWritten(workload);
            Baseline node = warmNode(workload, input);
            all.add(
                    besideFloor(
                            input,
                            new Scenario(
                                    "compact/" + workload.name(),
                                    compact(workload, input),
                                    node,
                                    Target.faster(2.7),
                                    Target.fasterInTheMean(4.5))));
            all.add(
                    new Scenario(
                            "compact-1-thread/" + workload.name(),
                            compact(workload, input, "--threads", "1"),
                            node));
        }
        Input churned = CompactScenarios::churned;
        all.add(
                besideFloor(
                        churned,
                        new Scenario(
                                "compact-churned/readings",
                                compact(Workload.READINGS, churned),
                                warmNode(Workload.READINGS, churned))));
        return all;
    }

    /** What {@code load} wrote needs no merging, so it is held to the time of a copy. */
    static List<Scenario> disjoint() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            Input input = bench -> Inputs.loaded(bench, workload);
            all.add(
                    new Scenario(
                                    "compact-disjoint/" + workload.name(),
                                    compact(workload, input),
                                    new Baseline("a synced copy", syncedCopy(input)),
                                    Target.near(Role.BASELINE, "the copy"))
                            .beside(Role.START_UP, START_UP));
        }
        return all;
    }

    static Scenario besideFloor(Input input, Scenario scenario) {
        return scenario.beside(Role.FLOOR, new Floor(input)).beside(Role.START_UP, START_UP);
    }

    static Baseline warmNode(Workload workload, Input input) {
        return new Baseline("warm Cassandra 6 node", new WarmNode(workload, input, NEWEST_VERSION));
    }

    static Baseline warmCassandra5(Workload workload, Input input) {
        return new Baseline("warm node", new WarmNode(workload, input, Baselines.VERSION));
    }

    static Side compact(Workload workload, Input input, String... options) {
        return new Compact(workload, input, List.of(options));
    }

    /** The bytes of oa are good pa. */
    private static Path renamed(Path table, String version, Path copy) {
        int id = 0;
        for (Path dataFile : Folders.dataFiles(table)) {
            Folders.copySSTable(dataFile, copy, version + "-" + ++id + "-big");
        }
        return copy;
    }

    static Side syncedCopy(Input input) {
        String script = "cp --reflink=never \"$0\"/*.db \"$1\" && sync \"$1\"/* \"$1\"";
        return bench ->
                bench.measure(
                        new ProcessBuilder(
                                "sh",
                                "-c",
                                script,
                                input.in(bench).toString(),
                                bench.newFolder().toString()));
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
