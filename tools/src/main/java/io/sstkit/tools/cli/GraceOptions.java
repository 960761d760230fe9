package io.sstkit.tools.cli;

import static io.sstkit.core.error.InvalidRequestException.atLeast;

import io.sstkit.format.purge.PurgePolicy;
import io.sstkit.format.sstable.Table;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what has expired and what is past grace, as a mixin of reports. */
public final class GraceOptions {
    @Option(
            names = "--gc-grace-seconds",
            paramLabel = "N",
            description = "The grace period of tombstones. Default: as the schema says.")
    private @Nullable Integer graceSeconds;

    @Mixin private final NowOption now = new NowOption();

    /** Reads the clock, so call it once. */
    public PurgePolicy policyFor(Table table, boolean wholeTable) {
        if (graceSeconds != null) {
            atLeast("--gc-grace-seconds", graceSeconds, 0);
        }
        return PurgePolicy.of(
                table,
                now.instant().getEpochSecond(),
                graceSeconds == null ? OptionalInt.empty() : OptionalInt.of(graceSeconds),
                wholeTable);
    }

    /** The arguments that give another command the same grace period. */
    public List<String> arguments() {
        return graceSeconds == null
                ? List.of()
                : List.of("--gc-grace-seconds", graceSeconds.toString());
    }
}
