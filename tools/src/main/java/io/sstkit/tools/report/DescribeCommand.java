package io.sstkit.tools.report;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.format.purge.PurgePolicy;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.describe.Description;
import io.sstkit.inspector.describe.DescriptionGrids;
import io.sstkit.inspector.describe.DescriptionJson;
import io.sstkit.inspector.describe.DescriptionPage;
import io.sstkit.inspector.describe.PartitionList;
import io.sstkit.inspector.describe.Survey;
import io.sstkit.inspector.report.Grid;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.OpenTable;
import io.sstkit.tools.cli.PathArgument;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit describe}. */
@Command(
        name = "describe",
        description = {
            "Show the metadata of SSTables, and how large their partitions are.",
            "It tells what sstablemetadata and sstablepartitions do. In a directory, partitions are"
                    + " merged across SSTables."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit describe data/sstkit/chat --html chat.html",
            "  sstkit describe data/sstkit/chat/nb-1-big-Data.db --metadata-only",
            "  sstkit describe data/sstkit/chat --min-size 100M --min-tombstones 1000"
        })
public final class DescribeCommand implements Subcommand {
    @Mixin private final PathArgument input = new PathArgument();

    @Option(
            names = "--metadata-only",
            description = "Read no rows: show only what the SSTables say about themselves.")
    private boolean metadataOnly;

    @Option(names = "--full", description = "Show all the metadata of each SSTable in a directory.")
    private boolean full;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write a web page with charts.")
    private @Nullable Path html;

    @Mixin private final TopOption top = new TopOption();
    @Mixin private final PartitionChoice choice = new PartitionChoice();
    @Mixin private final ReportOptions options = new ReportOptions();

    @Override
    public ExitStatus run(Console console) {
        checkRequest();
        try (OpenTable open = options.opener.open(input.path(), console)) {
            Table table = open.table();
            PurgePolicy policy = options.grace.policyFor(table, false);
            int threads = options.threads.count();
            if (choice.isGiven()) {
                new PartitionList(
                                table,
                                policy.now(),
                                choice.keysOf(table),
                                choice.thresholds(),
                                options.format.form())
                        .write(threads, ReportOptions.sinkTo(console));
            } else {
                Survey survey =
                        metadataOnly ? null : Survey.of(table, policy.now(), top.count(), threads);
                show(new Description(open.snapshot(), table, policy, survey), console);
            }
        }
        return ExitStatus.DONE;
    }

    private void checkRequest() {
        if (choice.isGiven() && (metadataOnly || full || html != null)) {
            throw new InvalidRequestException(
                    "A list of partitions replaces the description, so it does not go with"
                            + " --metadata-only, --full or --html.\n"
                            + "Run the command once for each.");
        }
        if (html == null) {
            return;
        }
        // With "--html dir/*-Data.db", the shell would hand over an SSTable to be overwritten.
        String name = html.toString().toLowerCase(Locale.ROOT);
        if (Files.isRegularFile(html) && !name.endsWith(".html") && !name.endsWith(".htm")) {
            throw new InvalidRequestException(
                    "--html "
                            + html
                            + " exists, and is not a web page.\nGive a name that ends in .html.");
        }
        TextFiles.requireWritable(html, "--html");
    }

    private void show(Description description, Console console) {
        if (html != null) {
            TextFiles.replace(html, DescriptionPage.of(description));
            console.note("Wrote " + html + ".");
        }
        if (options.format.isJson()) {
            console.out().println(DescriptionJson.of(description));
            return;
        }
        for (Grid grid : new DescriptionGrids(description).forTerminal(full)) {
            grid.print(console.out()::println);
            console.out().println("");
        }
    }
}
