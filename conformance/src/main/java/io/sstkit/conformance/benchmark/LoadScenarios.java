package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import java.nio.file.Path;
import java.util.List;

/** {@code sstkit load} against the stock writer. */
final class LoadScenarios {
    private record Load(Workload workload, List<String> options) implements Side {
        @Override
        public Measurement run(Bench bench) {
            Path out = bench.newFolder();
            ProcessBuilder command =
                    bench.sstkitCommand(
                            "load",
                            "--schema",
                            Inputs.schema(bench, workload),
                            "--out",
                            out,
                            Inputs.csv(bench, workload));
            command.command().addAll(options);
            return bench.measure(command).withOutput(out);
        }
    }

    private record StockLoad(Workload workload, String version) implements Side {
        @Override
        public Measurement run(Bench bench) {
            List<Path> csvFiles = Inputs.csvPerCore(bench, workload);
            return Baselines.stockInsert(bench, workload, version, csvFiles, bench.newFolder());
        }
    }

    private LoadScenarios() {}

    static List<Scenario> all() {
        return Workload.STANDARD.stream()
                .map(
                        workload ->
                                new Scenario(
                                                "load/" + workload.name(),
                                                load(workload),
                                                stockWriter(workload),
                                                Target.faster(8),
                                                Target.fasterInTheMean(10),
                                                Target.outputWithinPercent(5))
                                        .beside(
                                                Role.DUCKDB,
                                                ParquetScenarios.sortedByDuckDb(workload)))
                .toList();
    }

    static Side load(Workload workload, String... options) {
        return new Load(workload, List.of(options));
    }

    static Baseline stockWriter(Workload workload) {
        return stockWriter(workload, Baselines.VERSION);
    }

    static Baseline stockWriter(Workload workload, String version) {
        return new Baseline("CQLSSTableWriter per core", new StockLoad(workload, version));
    }
}
