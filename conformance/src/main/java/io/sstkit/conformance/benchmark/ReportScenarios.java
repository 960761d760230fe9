package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.cassandra.CassandraJvm;
import java.util.ArrayList;
import java.util.List;

/** Describe, tombstones and diff, against the nearest that Cassandra's tools offer. */
final class ReportScenarios {
    private ReportScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            all.add(
                    report(
                            "describe",
                            workload.name(),
                            workload,
                            new Inputs.StockWritten(workload)));
        }
        all.add(report("tombstones", "churned", Workload.READINGS, CompactScenarios::churned));
        all.add(diff(Workload.CHAT));
        return all;
    }

    /** The baseline has less to do: it reads each SSTable by itself, and merges nothing. */
    private static Scenario report(String command, String name, Workload workload, Input input) {
        // Outside a keyspace/table folder, sstablepartitions reads nothing and reports success.
        Input table = bench -> Inputs.disposable(bench, workload, input.in(bench));
        return new Scenario(
                command + "/" + name,
                bench -> bench.sstkit(command, table.in(bench)),
                new Baseline(
                        "sstablepartitions",
                        bench ->
                                bench.cassandraTool(
                                        CassandraJvm.SSTABLEPARTITIONS, table.in(bench))),
                Target.faster(2));
    }

    /** Cassandra has no such tool. One would dump each copy, so the baseline is half of that. */
    private static Scenario diff(Workload workload) {
        Scenario dump = ReadScenarios.dump(workload);
        return new Scenario(
                "diff/" + workload.name(),
                bench ->
                        bench.sstkit(
                                "diff",
                                Inputs.stockWritten(bench, workload),
                                Inputs.compacted(bench, workload)),
                dump.baseline(),
                Target.faster(2));
    }
}
