package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.Folders;
import io.sstkit.conformance.support.Unchecked;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** The cached forms of a workload that scenarios start from. */
final class Inputs {
    /** {@link #stockWritten} as a value. */
    record StockWritten(Workload workload) implements Input {
        @Override
        public Path in(Bench bench) {
            return stockWritten(bench, workload);
        }
    }

    private Inputs() {}

    static Path schema(Bench bench, Workload workload) {
        return writeSchema(workload, bench.newFolder());
    }

    /** All rows in one CSV file. */
    static Path csv(Bench bench, Workload workload) {
        return csvParts(bench, workload, 1).get(0);
    }

    /** The same rows in one CSV file per core, which is how the stock writer uses them all. */
    static List<Path> csvPerCore(Bench bench, Workload workload) {
        return csvParts(bench, workload, Runtime.getRuntime().availableProcessors());
    }

    /** A table directory of the overlapping SSTables that the stock writer makes. */
    static Path stockWritten(Bench bench, Workload workload) {
        return bench.cached(
                workload,
                "stock-written",
                folder -> {
                    Path parts = bench.newFolder();
                    Baselines.stockInsert(bench, workload, csvPerCore(bench, workload), parts);
                    gather(workload, folder, parts);
                });
    }

    /** A table directory of the one SSTable that Cassandra compacts those into. */
    static Path compacted(Bench bench, Workload workload) {
        return bench.cached(
                workload,
                "compacted",
                folder -> {
                    Path input = stockWritten(bench, workload);
                    try (CassandraNode node = Baselines.startNode(bench, workload)) {
                        NodeTable table = node.table(Workload.KEYSPACE, workload.name());
                        table.importUnverified(input);
                        table.compact();
                        writeSchema(workload, table.exportTo(folder));
                    }
                });
    }

    /** The table directory that {@code sstkit load} makes. */
    static Path loaded(Bench bench, Workload workload) {
        Path out =
                bench.cached(
                        workload,
                        "loaded",
                        folder ->
                                bench.sstkit(
                                        "load",
                                        "--schema",
                                        schema(bench, workload),
                                        "--out",
                                        folder,
                                        csv(bench, workload)));
        return out.resolve(Workload.KEYSPACE).resolve(workload.name());
    }

    /** Makes a table directory of the stock writer's SSTables below the sources, renumbered. */
    static void gather(Workload workload, Path folder, Path... sources) {
        int id = 0;
        for (Path source : sources) {
            for (Path dataFile : Folders.dataFiles(source)) {
                String version = dataFile.getFileName().toString().substring(0, 2);
                Folders.copySSTable(dataFile, folder, version + "-" + ++id + "-big");
            }
        }
        writeSchema(workload, folder);
    }

    /** A table directory that a command may change: new links to the files of a cached one. */
    static Path disposable(Bench bench, Workload workload, Path cached) {
        Path table =
                Folders.create(
                        bench.newFolder().resolve(Workload.KEYSPACE).resolve(workload.name()));
        for (File file : Objects.requireNonNull(cached.toFile().listFiles(File::isFile))) {
            Unchecked.get(() -> Files.createLink(table.resolve(file.getName()), file.toPath()));
        }
        return table;
    }

    /** The same rows in this many CSV files. */
    static List<Path> csvParts(Bench bench, Workload workload, int parts) {
        Path cached =
                bench.cached(
                        workload,
                        "csv" + parts,
                        folder -> {
                            LongFunction<List<Object>> rows = bench.rows(workload);
                            long count = bench.rowCount(workload);
                            for (int part = 0; part < parts; part++) {
                                try (CsvFile csv =
                                        new CsvFile(
                                                folder.resolve(part + ".csv"),
                                                workload.columns())) {
                                    for (long row = count * part / parts;
                                            row < count * (part + 1) / parts;
                                            row++) {
                                        csv.add(rows.apply(row));
                                    }
                                }
                            }
                        });
        return IntStream.range(0, parts).mapToObj(part -> cached.resolve(part + ".csv")).toList();
    }

    private static Path writeSchema(Workload workload, Path folder) {
        return Unchecked.get(
                () ->
                        Files.writeString(
                                folder.resolve("schema.cql"), workload.createTable() + ";\n"));
    }
}
