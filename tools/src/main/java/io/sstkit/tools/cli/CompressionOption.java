package io.sstkit.tools.cli;

import io.sstkit.core.schema.CompressionOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --compression} option, as a mixin. */
final class CompressionOption {
    @Option(
            names = "--compression",
            paramLabel = "CODEC",
            description =
                    "lz4, zstd, snappy, deflate or none, or a map as CREATE TABLE takes. Default: the table's.")
    private @Nullable String codec;

    /** Null to keep the table's own. */
    @Nullable CompressionOptions chosen() {
        return codec == null ? null : CompressionOptions.parse(codec);
    }
}
