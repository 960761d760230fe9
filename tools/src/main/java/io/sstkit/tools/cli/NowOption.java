package io.sstkit.tools.cli;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --now} option, as a mixin. */
public final class NowOption {
    @Option(
            names = "--now",
            paramLabel = "INSTANT",
            description =
                    "Act as if this were the time, such as 2026-01-31T12:00:00Z. Default: the"
                            + " clock.")
    private @Nullable Instant now;

    /** The system's clock, or one stopped at the time given. */
    public Clock clock() {
        return now == null ? Clock.systemUTC() : Clock.fixed(now, ZoneOffset.UTC);
    }

    public Instant instant() {
        return clock().instant();
    }

    boolean isGiven() {
        return now != null;
    }
}
