package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.support.Checkout;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Java programs that read and compact a table. Each is a whole process with the JVM's defaults, and
 * with the class path of a build that depends on that one module.
 */
final class TableApiScenarios {
    private static final String READING = "inspector";
    private static final String COMPACTING = "compactor|sstable-writer";

    /** What both depend on. */
    private static final String MODULES = "core|expression|storage|sstable-format|table";

    private static final String LIBRARIES =
            "big-math|fastdoubleparser|jackson-core|jspecify|lz4-java|snappy-java|zstd-jni";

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
                bench -> program(bench, READING, "read", Inputs.compacted(bench, workload), query),
                new Baseline(
                        "sstkit query, as CSV", QueryScenarios.export(workload, query, "csv")));
    }

    private static Scenario compact(Workload workload) {
        Input input = new Inputs.StockWritten(workload);
        return new Scenario(
                "api-compact/" + workload.name(),
                bench -> {
                    Path table = Inputs.disposable(bench, workload, input.in(bench));
                    return program(bench, COMPACTING, "compact", table).withOutput(table);
                },
                CompactScenarios.warmNode(workload, input));
    }

    private static Measurement program(Bench bench, String modules, Object... args) {
        ProcessBuilder command =
                new ProcessBuilder(
                        Checkout.java(),
                        "-cp",
                        classPathOf(modules + "|" + MODULES),
                        TableProgram.class.getName());
        Stream.of(args).map(String::valueOf).forEach(command.command()::add);
        return bench.measure(command);
    }

    /** The benchmark's own class path has over a hundred jars, and a JVM opens each in turn. */
    private static String classPathOf(String modules) {
        String jar = "(sstkit-(" + modules + ")|" + LIBRARIES + ")-\\d[^/]*(?<!-tests)\\.jar";
        String folder = "(conformance|" + modules + ")/target/classes";
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches("(.*/)?(" + jar + "|" + folder + ")"))
                .collect(Collectors.joining(File.pathSeparator));
    }
}
