package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import java.util.List;

/** Every subcommand and API on a thousand rows, where start-up is nearly all of the time. */
final class SmallScenarios {
    private static final int ROWS = 1_000;
    private static final List<String> CHOSEN =
            List.of(
                    "load/readings",
                    "consume-avro/readings",
                    "compact/readings",
                    "convert/readings",
                    "verify/readings",
                    "rewrite/drop",
                    "recover/churned",
                    "restore/readings",
                    "schema-draft/readings",
                    "survey/200-tables",
                    "split/6-nodes",
                    "dump/readings",
                    "query-one-key/readings",
                    "query-count/readings",
                    "get/users",
                    "shell-100-keys/users",
                    "index-build/readings",
                    "describe/readings",
                    "tombstones/churned",
                    "diff/chat",
                    "api/readings",
                    "api-read/readings",
                    "api-compact/readings",
                    "spark-write/readings");

    /** The same side on a thousand rows. */
    record Small(Side usual) implements Side {
        @Override
        public Measurement run(Bench bench) {
            return bench.runWithRows(ROWS, usual);
        }
    }

    private SmallScenarios() {}

    /** The targets are for large inputs, so these have none. */
    static List<Scenario> from(List<Scenario> usual) {
        return usual.stream()
                .filter(scenario -> CHOSEN.contains(scenario.name()))
                .map(
                        scenario ->
                                new Scenario(
                                        "small-" + scenario.name(),
                                        new Small(scenario.sstkit()),
                                        new Baseline(
                                                scenario.baseline().title(),
                                                new Small(scenario.baseline().side()))))
                .toList();
    }
}
