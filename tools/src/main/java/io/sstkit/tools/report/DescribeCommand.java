package io.sstkit.tools.report;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.format.version.Descriptor;
import io.sstkit.inspector.describe.Description;
import io.sstkit.inspector.describe.PartitionList;
import io.sstkit.inspector.report.ReportJob;
import io.sstkit.table.TableSource;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import java.util.OptionalInt;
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
    @Mixin private final SourceArguments input = new SourceArguments();

    @Option(
            names = "--metadata-only",
            description = "Read no rows: show only what the SSTables say about themselves.")
    private boolean metadataOnly;

    @Option(names = "--full", description = "Show all the metadata of each SSTable in a directory.")
    private boolean full;

    @Mixin private final HtmlOption html = new HtmlOption();

    @Mixin private final TopOption top = new TopOption();
    @Mixin private final PartitionChoice choice = new PartitionChoice();
    @Mixin private final InspectOptions options = new InspectOptions();

    @Override
    public ExitStatus run(Console console) {
        checkRequest();
        if (html.isGiven() && options.opener.copies(input.all(), console).size() > 1) {
            throw new InvalidRequestException(
                    "--html describes one copy of a table, and the sources hold several.\nGive one node's folder.");
        }
        options.opener.forEachCopy(
                input.all(),
                console,
                copy -> describe(options.opener.watch(copy, console), console));
        return ExitStatus.DONE;
    }

    private void describe(TableSource open, Console console) {
        ReportJob job = options.jobOn(open, console);
        if (choice.isGiven()) {
            new PartitionList(job, choice.keysOf(open.table()), choice.thresholds()).write();
            return;
        }
        Description description =
                new Description(
                        job, metadataOnly ? OptionalInt.empty() : OptionalInt.of(top.count()));
        if (html.isGiven()) {
            html.write(
                    description.toHtml(),
                    Descriptor.readabilityOf(open.snapshot().sstables()),
                    console);
        }
        description.print(full);
    }

    private void checkRequest() {
        if (choice.isGiven() && (metadataOnly || full || html.isGiven())) {
            throw new InvalidRequestException(
                    "A list of partitions replaces the description, so it does not go with"
                            + " --metadata-only, --full or --html.\n"
                            + "Run the command once for each.");
        }
        html.check();
    }
}
