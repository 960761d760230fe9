package io.sstkit.tools.cli;

import io.sstkit.core.schema.CompressionOptions;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.version.Version;
import io.sstkit.writer.output.Output;
import io.sstkit.writer.publish.WriteOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what SSTables new data is written as, as a mixin. */
public final class SSTableOptions {
    @Option(
            names = "--sstable-version",
            paramLabel = "VERSION",
            description =
                    "me, nb, oa, da, pa or ea. Default: nb, which every Cassandra from 4.0 on loads.")
    private Version version = Version.DEFAULT;

    @Mixin private final CompressionOption compression = new CompressionOption();

    @Option(
            names = "--sstable-size",
            paramLabel = "SIZE",
            converter = SizeConverter.class,
            description = "Start a new SSTable at this size. Default: 1G.")
    private long size = Output.DEFAULT_TARGET_SIZE;

    @Option(
            names = "--allow-old-writes",
            description =
                    "Take writes that are no newer than a deletion that was purged from the"
                            + " directory. They may revive deleted rows.")
    private boolean allowOldWrites;

    /** The schema with the compression that was asked for. */
    public TableSchema applyTo(TableSchema schema) {
        CompressionOptions chosen = compression.chosen();
        return chosen == null
                ? schema
                : schema.toBuilder().options(schema.options().withCompression(chosen)).build();
    }

    public WriteOptions writeOptions(MemoryOption memory, ThreadsOption threads) {
        WriteOptions defaults = WriteOptions.defaults();
        return new WriteOptions(
                defaults.partitioner(),
                Version.toWrite(version.letters()),
                checkedSize(size),
                memory.bytes().orElse(defaults.memory()),
                threads.count(),
                allowOldWrites);
    }

    /** Refuses a value of --sstable-size whose unit must have been forgotten. */
    static long checkedSize(long size) {
        return SizeConverter.atLeast("--sstable-size", size, 1 << 10, "160M");
    }
}
