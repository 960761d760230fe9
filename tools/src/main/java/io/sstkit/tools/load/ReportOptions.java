package io.sstkit.tools.load;

import io.sstkit.core.error.SstkitException;
import io.sstkit.storage.Readability;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that leave reports for machines, as a mixin. They are written however a load ends.
 */
final class ReportOptions {
    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write the outcome as JSON, a line for each table.")
    private @Nullable Path report;

    @Option(
            names = "--metrics-file",
            paramLabel = "FILE",
            description = "Write the outcome as a Prometheus text file.")
    private @Nullable Path metrics;

    /** Refuses a place that cannot be written now, not once the work is done. */
    void check() {
        if (report != null) {
            TextFiles.requireWritable(report, "--report");
        }
        if (metrics != null) {
            TextFiles.requireWritable(metrics, "--metrics-file");
        }
    }

    /**
     * Returns whether all were written. A failure is not thrown, as it would hide the load's own
     * outcome.
     */
    boolean write(List<Outcome> outcomes, Console console) {
        boolean reported =
                report == null
                        || replace(
                                report,
                                outcomes.stream().map(JsonReport::of).collect(Collectors.joining()),
                                console);
        return (metrics == null || replace(metrics, MetricsReport.of(outcomes), console))
                && reported;
    }

    private static boolean replace(Path file, String text, Console console) {
        try {
            TextFiles.replace(file, text, Readability.EVERYONE);
            return true;
        } catch (SstkitException e) {
            console.error(e.getMessage());
            return false;
        }
    }
}
