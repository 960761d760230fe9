package io.sstkit.conformance.benchmark;

import io.sstkit.conformance.cassandra.CassandraJvm;
import io.sstkit.conformance.cassandra.CassandraNode;
import io.sstkit.conformance.cassandra.NodeConfig;
import io.sstkit.conformance.cassandra.NodeTable;
import io.sstkit.conformance.support.Folders;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cassandra's own ways of doing our jobs, each at its best. */
final class Baselines {
    /** What Cassandra writes, unless a scenario is about versions. */
    static final String VERSION = "oa";

    private static final String STOCK_WRITER = "io.sstkit.conformance.agent.StockWriter";

    private Baselines() {}

    /** Commons CSV and CQLSSTableWriter as a whole process, with a thread for each file. */
    static Measurement stockInsert(Bench bench, Workload workload, List<Path> csvFiles, Path out) {
        return stockInsert(bench, workload, VERSION, csvFiles, out);
    }

    /** The same, writing oa or da, which are all that it can. */
    static Measurement stockInsert(
            Bench bench, Workload workload, String version, List<Path> csvFiles, Path out) {
        return stockWrite(bench, "insert", workload, version, csvFiles, out);
    }

    /** The same, deleting the rows whose keys the files hold. */
    static Measurement stockDelete(Bench bench, Workload workload, List<Path> csvFiles, Path out) {
        return stockWrite(bench, "delete", workload, VERSION, csvFiles, out);
    }

    /**
     * An unthrottled compaction or upgrade, in a node that has just done the same one to warm up.
     * The node does nothing else, so that its code is compiled for this table alone.
     */
    static Measurement warmRewrite(
            Bench bench,
            Workload workload,
            Path input,
            String version,
            Function<NodeTable, Duration> rewrite) {
        try (CassandraNode node = startNode(bench, workload, version)) {
            NodeTable table = node.table(Workload.KEYSPACE, workload.name());
            table.importUnverified(input);
            Duration unusedWarmUp = rewrite.apply(table);
            table.truncate();
            table.importUnverified(input);
            Measurement time = Measurement.of(rewrite.apply(table));
            return time.withOutput(checked(table.exportTo(bench.newFolder()), version));
        }
    }

    /** A node at full speed that has the workload's table, empty. */
    static CassandraNode startNode(Bench bench, Workload workload) {
        return startNode(bench, workload, VERSION);
    }

    private static CassandraNode startNode(Bench bench, Workload workload, String version) {
        CassandraNode node = bench.startNode(NodeConfig.writing(version).atFullSpeed());
        node.createKeyspace(Workload.KEYSPACE);
        node.execute(workload.createTable());
        return node;
    }

    private static Measurement stockWrite(
            Bench bench,
            String verb,
            Workload workload,
            String version,
            List<Path> csvFiles,
            Path out) {
        Stream<Object> job = Stream.of(verb, workload.qualifiedName(), workload.createTable(), out);
        Object[] args = Stream.concat(job, csvFiles.stream()).toArray();
        List<String> options = List.of("-Dstock.format=" + (version.equals("da") ? "bti" : "big"));
        return bench.measure(
                        CassandraJvm.FULL_SPEED.process(
                                bench.newFolder(), options, STOCK_WRITER, args))
                .withOutput(checked(out, version));
    }

    /** Cassandra chooses the version by its own rules, and may do another job than we name. */
    private static Path checked(Path out, String version) {
        for (Path dataFile : Folders.dataFiles(out)) {
            if (!dataFile.getFileName().toString().startsWith(version)) {
                throw new IllegalStateException(dataFile + " is not of version " + version);
            }
        }
        return out;
    }
}
