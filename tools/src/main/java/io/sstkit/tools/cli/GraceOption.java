package io.sstkit.tools.cli;

import io.sstkit.core.error.InvalidRequestException;
import java.time.Duration;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --gc-grace-seconds} option, as a mixin. */
public final class GraceOption {
    @Option(
            names = "--gc-grace-seconds",
            paramLabel = "DURATION",
            description =
                    "How long tombstones must be kept, such as 864000 or 10d. Default: as the schema says.")
    private @Nullable Duration grace;

    public OptionalInt seconds() {
        if (grace == null) {
            return OptionalInt.empty();
        }
        // Rounding up keeps tombstones for at least as long as was asked.
        long seconds = grace.toSeconds() + (grace.toNanosPart() > 0 ? 1 : 0);
        return OptionalInt.of(
                (int)
                        InvalidRequestException.within(
                                "--gc-grace-seconds", seconds, 0, Integer.MAX_VALUE));
    }
}
