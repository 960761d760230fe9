package io.sstkit.writer.publish;

import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.sstable.WrittenSSTable;
import io.sstkit.format.version.Version;
import io.sstkit.table.directory.Staging;
import io.sstkit.writer.mutation.WriteClock;
import io.sstkit.writer.output.Output;
import io.sstkit.writer.output.Routing;
import io.sstkit.writer.output.WindowCutter;
import io.sstkit.writer.sort.SortOptions;
import io.sstkit.writer.sort.Sorter;
import java.io.Serializable;
import java.util.List;

/**
 * What kind of SSTables to write, and with what means.
 *
 * @param sstableSize the size of Data.db at which an SSTable ends, after the partition at hand
 * @param memory the bytes that one publication's sort may take
 * @param allowOldWrites the user's word that no write revives a row whose deletion was purged
 */
public record WriteOptions(
        Partitioner partitioner,
        Version version,
        long sstableSize,
        long memory,
        int threads,
        boolean allowOldWrites)
        implements Serializable {
    private static final long MAX_DEFAULT_MEMORY = 2L << 30;

    /** With shares, one part in this many of the memory is for their open SSTables. */
    private static final int ROUTING_SHARE = 4;

    /** Murmur3, {@code nb}, every core, and a third of the heap up to 2 GiB. */
    public static WriteOptions defaults() {
        Runtime runtime = Runtime.getRuntime();
        return new WriteOptions(
                Partitioner.MURMUR3,
                Version.DEFAULT,
                Output.DEFAULT_TARGET_SIZE,
                Math.min(MAX_DEFAULT_MEMORY, runtime.maxMemory() / 3),
                runtime.availableProcessors(),
                false);
    }

    public WriteOptions withMemory(long bytes) {
        return new WriteOptions(partitioner, version, sstableSize, bytes, threads, allowOldWrites);
    }

    public WriteOptions withVersion(Version other) {
        return new WriteOptions(partitioner, other, sstableSize, memory, threads, allowOldWrites);
    }

    public WriteOptions withThreads(int count) {
        return new WriteOptions(partitioner, version, sstableSize, memory, count, allowOldWrites);
    }

    public WriteOptions withOldWrites() {
        return new WriteOptions(partitioner, version, sstableSize, memory, threads, true);
    }

    /** The options of a sort whose rows are to be written this way. */
    public SortOptions toSort(TableSchema schema, WriteClock clock) {
        return new SortOptions(schema, partitioner, version, clock, memory, threads);
    }

    /** What is left for the sort when its rows go to this many directories. */
    public long memoryToSort(int directories) {
        return directories == 1 ? memory : memory - memory / ROUTING_SHARE;
    }

    public Output outputTo(Staging area, Sorter sorter) {
        sorter.finish();
        return new Output(area, version, sorter.writeSpec(), sstableSize);
    }

    /** Replaces staged SSTables by those of one time window each, if the table has windows. */
    public List<WrittenSSTable> cutByWindow(Output output, List<WrittenSSTable> staged) {
        return WindowCutter.cut(output, staged, threads, memory / ROUTING_SHARE);
    }

    public Routing routing(List<Routing.Route> routes) {
        return new Routing(routes, threads, memory / ROUTING_SHARE);
    }
}
