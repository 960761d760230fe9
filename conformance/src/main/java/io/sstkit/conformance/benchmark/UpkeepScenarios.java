package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeTable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Convert and verify on one SSTable, against a node that has just done the same. That is the code
 * of sstableupgrade and sstableverify, without their start-up.
 */
final class UpkeepScenarios {
    private static final String NEW_VERSION = "da";

    private UpkeepScenarios() {}

    static List<Scenario> all() {
        return Stream.concat(
                        Workload.STANDARD.stream().map(UpkeepScenarios::convert),
                        Workload.STANDARD.stream().map(UpkeepScenarios::verify))
                .toList();
    }

    private static Scenario convert(Workload workload) {
        return new Scenario(
                "convert/" + workload.name(),
                bench -> {
                    Path out = bench.newFolder();
                    Path table = Inputs.compacted(bench, workload);
                    return bench.sstkit(
                                    "convert",
                                    table,
                                    "--out",
                                    out,
                                    "--sstable-version",
                                    NEW_VERSION)
                            .withOutput(out);
                },
                new Baseline(
                        "warm node's upgradesstables",
                        bench ->
                                Baselines.warmRewrite(
                                        bench,
                                        workload,
                                        Inputs.compacted(bench, workload),
                                        NEW_VERSION,
                                        NodeTable::upgrade)));
    }

    private static Scenario verify(Workload workload) {
        return new Scenario(
                "verify/" + workload.name(),
                bench -> bench.sstkit("verify", Inputs.compacted(bench, workload)),
                new Baseline(
                        "warm node's extended verify", bench -> verifyOnNode(bench, workload)));
    }

    private static Measurement verifyOnNode(Bench bench, Workload workload) {
        Path input = Inputs.compacted(bench, workload);
        try (CassandraNode node = Baselines.startNode(bench, workload)) {
            NodeTable table = node.table(Workload.KEYSPACE, workload.name());
            table.importUnverified(input);
            table.verify();
            return Measurement.of(table.verify());
        }
    }
}
