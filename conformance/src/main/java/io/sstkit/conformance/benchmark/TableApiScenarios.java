package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.support.Checkout;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Java programs that read and compact a table, each a whole process with the JVM's defaults. */
final class TableApiScenarios {
    private TableApiScenarios() {}

    static List<Scenario> all() {
        return Stream.concat(
                        Workload.STANDARD.stream().map(TableApiScenarios::read),
                        Workload.STANDARD.stream().map(TableApiScenarios::compact))
                .toList();
    }

    /** Cassandra has no API that reads SSTables, so the baseline is our own export. */
    private static Scenario read(Workload workload) {
        String query = "SELECT * FROM " + workload.name();
        return new Scenario(
                "api-read/" + workload.name(),
                bench -> program(bench, "read", Inputs.compacted(bench, workload), query),
                new Baseline(
                        "sstkit query, as CSV", QueryScenarios.export(workload, query, "csv")));
    }

    private static Scenario compact(Workload workload) {
        Input input = new Inputs.StockWritten(workload);
        return new Scenario(
                "api-compact/" + workload.name(),
                bench -> {
                    Path table = Inputs.disposable(bench, workload, input.in(bench));
                    return program(bench, "compact", table).withOutput(table);
                },
                CompactScenarios.warmNode(workload, input));
    }

    private static Measurement program(Bench bench, Object... args) {
        ProcessBuilder command =
                new ProcessBuilder(
                        Checkout.java(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        TableProgram.class.getName());
        Stream.of(args).map(String::valueOf).forEach(command.command()::add);
        return bench.measure(command);
    }
}
