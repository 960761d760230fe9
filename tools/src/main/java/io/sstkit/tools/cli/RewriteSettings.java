package io.sstkit.tools.cli;

import io.sstkit.compactor.job.OutputFormat;
import io.sstkit.compactor.job.Resources;
import io.sstkit.format.version.Version;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How every command that makes SSTables from SSTables writes, and with what, as a mixin. */
public final class RewriteSettings {
    @Option(
            names = "--sstable-version",
            paramLabel = "VERSION",
            description = {
                "The version to write. Default: the highest among the SSTables that are merged.",
                "me: Cassandra 3.0 to 6.0, and ScyllaDB.",
                "nb: Cassandra 4.0 to 6.0.",
                "oa: Cassandra 6.0, and 5.0 once storage_compatibility_mode is UPGRADING or NONE.",
                "da: Cassandra 5.0 and 6.0; it has trie indexes.",
                "pa, ea: the same two for Cassandra 6.0 alone."
            })
    private @Nullable Version version;

    @Mixin private final CompressionOption compression = new CompressionOption();

    @Option(
            names = "--sstable-size",
            paramLabel = "SIZE",
            converter = SizeConverter.class,
            description = "Start a new SSTable at this size, such as 160M.")
    private @Nullable Long sstableSize;

    @Option(
            names = "--throughput",
            paramLabel = "SIZE",
            converter = SizeConverter.class,
            description = "Read at most this much a second, such as 64M. Default: no limit.")
    private @Nullable Long throughput;

    @Option(names = "--dry-run", description = "Do the work and report on it, but keep nothing.")
    private boolean dryRun;

    @Mixin private final ThreadsOption threads = new ThreadsOption();
    @Mixin private final MemoryOption memory = new MemoryOption();

    public OutputFormat format() {
        return new OutputFormat(
                version,
                compression.chosen(),
                sstableSize == null ? null : SSTableOptions.checkedSize(sstableSize));
    }

    public Resources resources(Progress progress) {
        Long bytes = memory.bytes().isPresent() ? memory.bytes().getAsLong() : null;
        return new Resources(threads.count(), bytes, throughput, progress::set);
    }

    public boolean isDryRun() {
        return dryRun;
    }
}
