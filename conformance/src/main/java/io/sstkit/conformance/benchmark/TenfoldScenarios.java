package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/** sstkit against itself on far less data: time may grow with the work, and memory not at all. */
final class TenfoldScenarios {
    private static final Workload USUAL = Workload.READINGS;
    private static final Workload TENFOLD = USUAL.withRows(10 * USUAL.rows());
    private static final String A_TENTH = "sstkit, a tenth of the rows";
    private static final Target LIKE_A_SORT = Target.atMostTimesAsLong(12);

    /** A longer run compiles more code, and touches more of a young generation of fixed size. */
    private static final Target SAME_MEMORY = Target.memoryWithinPercent(25);

    private static final int BLOB_BYTES = 1000;

    /** One partition of about 3 GB, in rows that do not compress. */
    static final Workload GIANT =
            new Workload(
                    "giant",
                    "(id int, seq bigint, body blob, PRIMARY KEY (id, seq))",
                    List.of("id", "seq", "body"),
                    3_000_000,
                    seed -> {
                        SplittableRandom random = new SplittableRandom(seed);
                        return row -> List.of(1, row, ShapeScenarios.blob(random, BLOB_BYTES));
                    });

    private TenfoldScenarios() {}

    static List<Scenario> all() {
        Side oneKey = lookup(USUAL);
        Target unchanged = Target.atMostTimesAsLong(1.5);
        return List.of(
                new Scenario(
                        "load-256M/readings-tenfold",
                        LoadScenarios.load(TENFOLD, "--memory", "256M"),
                        new Baseline(A_TENTH, LoadScenarios.load(USUAL, "--memory", "256M")),
                        LIKE_A_SORT,
                        Target.residentUnderMib(600)),
                tenfold(
                        "compact",
                        workload ->
                                CompactScenarios.compact(
                                        workload, bench -> Inputs.loaded(bench, workload))),
                tenfold("load-parquet", workload -> ParquetScenarios.load(workload, "256M")),
                tenfold("export-parquet", ParquetScenarios::export),
                tenfold("dump", workload -> read(workload, "dump", "-l")),
                tenfold("verify", workload -> read(workload, "verify")),
                tenfold(
                        "scan",
                        workload ->
                                read(
                                        workload,
                                        "query",
                                        "SELECT * FROM readings",
                                        "--format",
                                        "csv")),
                new Scenario(
                        "query-scale/readings",
                        lookup(TENFOLD),
                        new Baseline("one key of a tenth of the rows", oneKey),
                        unchanged),
                new Scenario(
                        "query-scale/reversed-slice",
                        TenfoldScenarios::reversedSlice,
                        new Baseline("one key of readings", oneKey),
                        unchanged));
    }

    private static Scenario tenfold(String name, Function<Workload, Side> job) {
        return new Scenario(
                "tenfold/" + name,
                job.apply(TENFOLD),
                new Baseline(A_TENTH, job.apply(USUAL)),
                LIKE_A_SORT,
                SAME_MEMORY);
    }

    private static Side read(Workload workload, String subcommand, String... args) {
        return bench -> {
            ProcessBuilder command =
                    bench.sstkitCommand(subcommand, Inputs.loaded(bench, workload));
            command.command().addAll(List.of(args));
            return bench.measure(command);
        };
    }

    /** The leading fields of the workload's first row fill in the query. */
    private static Side lookup(Workload workload) {
        String query = "SELECT * FROM readings WHERE sensor_id = %s AND day = '%s' LIMIT 100";
        return bench ->
                read(workload, "query", query.formatted(bench.rows(workload).apply(0).toArray()))
                        .run(bench);
    }

    private static Measurement reversedSlice(Bench bench) {
        String query = "SELECT * FROM giant WHERE id = 1 AND seq < %s ORDER BY seq DESC LIMIT 100";
        return read(GIANT, "query", query.formatted(bench.rowCount(GIANT) / 2)).run(bench);
    }
}
