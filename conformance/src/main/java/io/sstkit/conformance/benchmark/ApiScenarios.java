package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.cassandra.CassandraJvm;
import io.sstkit.conformance.support.Checkout;
import io.sstkit.conformance.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * BulkWriter against CQLSSTableWriter on values that are ready in memory, with a thread for each
 * core. Both are timed from their first row until their files are complete, in a fresh JVM of the
 * same size. BulkWriter always gets Java objects. The stock writer gets its values serialized
 * beforehand in {@code api/}, and as objects too in {@code api-objects/}.
 */
final class ApiScenarios {
    private ApiScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        Workload.STANDARD.forEach(workload -> all.add(against("bytes", "api/", workload)));
        Workload.STANDARD.forEach(
                workload -> all.add(against("objects", "api-objects/", workload)));
        return all;
    }

    /** The form is that in which the stock writer gets its values. */
    private static Scenario against(String form, String group, Workload workload) {
        return new Scenario(
                group + workload.name(),
                bench -> timedWithin(bench, out -> bulkWriter(bench, workload, out)),
                new Baseline(
                        "CQLSSTableWriter per core, on " + form,
                        bench ->
                                timedWithin(bench, out -> stockWriter(bench, form, workload, out))),
                form.equals("objects") ? new Target[] {Target.fasterInTheMean(7)} : new Target[0]);
    }

    /** Each program leaves the time that it took beside its output. */
    private static Measurement timedWithin(Bench bench, Consumer<Path> program) {
        Path out = bench.newFolder();
        program.accept(out);
        String took = Unchecked.get(() -> Files.readString(out.resolve("elapsed")));
        return Measurement.of(Duration.parse(took)).withOutput(out);
    }

    private static void bulkWriter(Bench bench, Workload workload, Path out) {
        List<String> command = new ArrayList<>(List.of(Checkout.java()));
        command.addAll(CassandraJvm.ROOMY.tuning());
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(ReadyRows.class.getName(), workload.createTable(), out.toString()));
        Inputs.csvPerCore(bench, workload).forEach(csv -> command.add(csv.toString()));
        bench.measure(new ProcessBuilder(command));
    }

    private static void stockWriter(Bench bench, String form, Workload workload, Path out) {
        Stream<Object> job = Stream.of(form, workload.qualifiedName(), workload.createTable(), out);
        Object[] args = Stream.concat(job, Inputs.csvPerCore(bench, workload).stream()).toArray();
        String main = "io.sstkit.conformance.agent.StockReadyRows";
        bench.measure(CassandraJvm.ROOMY.process(bench.newFolder(), List.of(), main, args));
    }
}
