package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.benchmark.Scenario.Baseline;
import io.sstkit.conformance.benchmark.Scenario.Side;
import io.sstkit.conformance.cassandra.CassandraJvm;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Dumping a table and looking up one key, against sstabledump on the same SSTable. */
final class ReadScenarios {
    /** The Data.db file of the one SSTable that Cassandra compacts the workload into. */
    private record Compacted(Workload workload) implements Input {
        @Override
        public Path in(Bench bench) {
            return Folders.dataFiles(Inputs.compacted(bench, workload)).get(0);
        }
    }

    private record Dump(Input dataFile) implements Side {
        @Override
        public Measurement run(Bench bench) {
            return bench.sstkit("dump", dataFile.in(bench), "-l");
        }
    }

    private record StockDump(Input dataFile) implements Side {
        @Override
        public Measurement run(Bench bench) {
            return bench.cassandraTool(CassandraJvm.SSTABLEDUMP, dataFile.in(bench), "-l");
        }
    }

    private record StockLookup(Workload workload, String key) implements Side {
        @Override
        public Measurement run(Bench bench) {
            return bench.cassandraTool(
                    CassandraJvm.SSTABLEDUMP,
                    new Compacted(workload).in(bench),
                    "-k",
                    key.formatted(firstRow(bench, workload)));
        }
    }

    private ReadScenarios() {}

    static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>();
        Workload.STANDARD.forEach(workload -> all.add(dump(workload)));
        all.add(oneKey(Workload.READINGS, "sensor_id = %s AND day = '%s'", "%s:%s"));
        all.add(oneKey(Workload.CHAT, "chatroom_id = %s", "%s"));
        all.add(oneKey(Workload.USERS, "id = %s", "%s"));
        all.add(get(Workload.USERS));
        all.add(shell(Workload.USERS));
        return all;
    }

    private static Scenario get(Workload workload) {
        return new Scenario(
                "get/" + workload.name(),
                bench ->
                        bench.sstkit(
                                "get",
                                Inputs.compacted(bench, workload),
                                firstRow(bench, workload)[0]),
                dumpOfKey(workload, "%s"),
                Target.faster(4));
    }

    /** A hundred keys through one shell, against a single one through sstabledump. */
    private static Scenario shell(Workload workload) {
        return new Scenario(
                "shell-100-keys/" + workload.name(),
                bench -> {
                    LongFunction<List<Object>> rows = bench.rows(workload);
                    List<String> queries =
                            LongStream.range(0, 100)
                                    .mapToObj(
                                            row ->
                                                    "SELECT * FROM %s WHERE id = %s;"
                                                            .formatted(
                                                                    workload.name(),
                                                                    rows.apply(row).get(0)))
                                    .toList();
                    Path script =
                            Unchecked.get(
                                    () ->
                                            Files.write(
                                                    bench.newFolder().resolve("script.cql"),
                                                    queries));
                    return bench.measure(
                            bench.sstkitCommand("shell", Inputs.compacted(bench, workload))
                                    .redirectInput(script.toFile()));
                },
                dumpOfKey(workload, "%s"),
                Target.faster(1));
    }

    static Scenario dump(Workload workload) {
        return dump("dump/" + workload.name(), new Compacted(workload), Target.fasterInTheMean(10));
    }

    static Scenario dump(String name, Input dataFile, Target... targets) {
        return new Scenario(
                name,
                new Dump(dataFile),
                new Baseline("sstabledump -l", new StockDump(dataFile)),
                targets);
    }

    /** Reads the partition of the first row, whose leading fields fill in the two formats. */
    private static Scenario oneKey(Workload workload, String where, String key) {
        String query = "SELECT * FROM " + workload.name() + " WHERE " + where;
        return new Scenario(
                "query-one-key/" + workload.name(),
                bench ->
                        bench.sstkit(
                                "query",
                                Inputs.compacted(bench, workload),
                                query.formatted(firstRow(bench, workload))),
                dumpOfKey(workload, key),
                Target.faster(4));
    }

    private static Baseline dumpOfKey(Workload workload, String key) {
        return new Baseline("sstabledump -k", new StockLookup(workload, key));
    }

    private static Object[] firstRow(Bench bench, Workload workload) {
        return bench.rows(workload).apply(0).toArray();
    }
}
