package io.sstkit.tools.cli;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.ShippingOptions;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that hand new data over to a cluster, as a mixin. */
public final class HandOverOptions {
    @Option(
            names = "--outbox",
            paramLabel = "DIR",
            description =
                    "Have each publication also appear as DIR/<batch>/<keyspace>/<table>/, to be"
                            + " sent to a cluster once.")
    private @Nullable Path outbox;

    @Option(
            names = "--on-publish",
            paramLabel = "COMMAND",
            description =
                    "Run this on each batch of the outbox until it succeeds, and then remove the"
                            + " batch. No shell is used; the batch's table folder is the last"
                            + " argument.")
    private @Nullable String command;

    @Option(
            names = "--on-publish-patience",
            paramLabel = "DURATION",
            description =
                    "How long a job retries --on-publish before leaving a batch for the next run."
                            + " Default: 30s.")
    private @Nullable Duration patience;

    @Option(
            names = "--ship-only",
            description = "Write SSTables to the outbox alone, and keep no copy under --out.")
    private boolean shipOnly;

    /** Whether a command sends the batches. */
    public boolean sends() {
        return command != null;
    }

    public ShippingOptions options() {
        if (outbox == null) {
            if (command != null || shipOnly) {
                throw new InvalidRequestException(
                        (shipOnly ? "--ship-only" : "--on-publish")
                                + " needs --outbox DIR, where batches wait until they are sent.");
            }
            return ShippingOptions.NONE;
        }
        ShippingOptions options = ShippingOptions.outbox(outbox).shipOnly(shipOnly);
        options = patience == null ? options : options.patience(patience);
        return command == null ? options : options.onPublish(command);
    }
}
