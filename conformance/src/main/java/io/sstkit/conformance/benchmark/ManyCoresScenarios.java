package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import java.util.List;

/**
 * Jobs in a JVM that is told that it has 32 cores, beside one that is told that it has two. These
 * times are CPU times, since the machine need not have so many.
 */
final class ManyCoresScenarios {
    private static final int MANY = 32;
    private static final List<String> CHOSEN =
            List.of(
                    "load/readings",
                    "load/chat",
                    "load/users",
                    "load-format/csv.gz",
                    "load-format/csv.zst",
                    "export-beside-duckdb/readings",
                    "consume-avro/readings",
                    "compact/readings",
                    "compact/chat",
                    "compact/users",
                    "dump/readings",
                    "query-filter/readings");

    private ManyCoresScenarios() {}

    static List<Scenario> from(List<Scenario> usual) {
        return usual.stream()
                .filter(scenario -> CHOSEN.contains(scenario.name()))
                .map(
                        scenario ->
                                new Scenario(
                                        "cores-" + scenario.name(),
                                        bench -> onMany(bench, scenario.sstkit()),
                                        new Baseline(
                                                "two cores",
                                                bench -> onTwo(bench, scenario.sstkit())),
                                        Target.atMostTimesAsLong(1.1),
                                        Target.serialUnderPercent(5)))
                .toList();
    }

    private static Measurement onMany(Bench bench, Side side) {
        ThreadWatch job = bench.watch(MANY, side);
        ThreadWatch startUp = bench.watch(MANY, new SmallScenarios.Small(side));
        return new Measurement(job.cpuSeconds(), 0, 0).withSerialShare(job.serialShare(startUp));
    }

    private static Measurement onTwo(Bench bench, Side side) {
        return new Measurement(bench.watch(2, side).cpuSeconds(), 0, 0);
    }
}
