package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.cassandra.CassandraNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Scans against a warm node on the same files. */
final class QueryScenarios {
    private static final int WARM_UP_RUNS = 2;

    private QueryScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        for (Workload workload : Workload.STANDARD) {
            all.add(scan("query-count/", workload, "SELECT count(*) FROM %s"));
        }
        all.add(
                scan(
                        "query-filter/",
                        Workload.READINGS,
                        "SELECT * FROM %s WHERE battery = 7 AND humidity < 10 ALLOW FILTERING"));
        all.add(
                scan(
                        "query-filter/",
                        Workload.CHAT,
                        "SELECT * FROM %s WHERE user_id = 7 ALLOW FILTERING"));
        all.add(
                scan(
                        "query-filter/",
                        Workload.USERS,
                        "SELECT * FROM %s WHERE balance < 1 ALLOW FILTERING"));
        return all;
    }

    private static Scenario scan(String group, Workload workload, String template) {
        String query = template.formatted(workload.qualifiedName());
        return new Scenario(
                group + workload.name(),
                export(workload, query, "json"),
                new Baseline("warm node", bench -> onWarmNode(bench, workload, query)),
                Target.fasterInTheMean(8));
    }

    static Side export(Workload workload, String query, String format) {
        return bench ->
                bench.sstkit("query", Inputs.compacted(bench, workload), query, "--format", format);
    }

    private static Measurement onWarmNode(Bench bench, Workload workload, String query) {
        Path input = Inputs.compacted(bench, workload);
        try (CassandraNode node = Baselines.startNode(bench, workload)) {
            node.table(Workload.KEYSPACE, workload.name()).importUnverified(input);
            for (int run = 0; run < WARM_UP_RUNS; run++) {
                node.select(query);
            }
            long start = System.nanoTime();
            node.select(query);
            return Measurement.of(Duration.ofNanos(System.nanoTime() - start));
        }
    }
}
