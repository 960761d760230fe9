package io.sstkit.tools.cli;

import io.sstkit.table.SourceOptions;
import java.time.Clock;
import java.time.Instant;
import picocli.CommandLine.Mixin;

/** The options {@code --as-of} and {@code --now} of a command that reads, as a mixin. */
public final class TimeOptions {
    @Mixin private final AsOfOption asOf = new AsOfOption();
    @Mixin private final NowOption now = new NowOption();

    /** For {@link TableOpener#adjustedBy}. */
    public SourceOptions applyTo(SourceOptions options) {
        return asOf.applyTo(options);
    }

    /** What TTLs are judged by. */
    Clock clock() {
        return now.isGiven() ? now.clock() : applyTo(SourceOptions.DEFAULT).clock();
    }

    public Instant instant() {
        return clock().instant();
    }
}
