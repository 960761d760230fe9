package io.sstkit.tools.report;

import io.sstkit.core.ring.Placement;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.diff.Diff;
import io.sstkit.inspector.diff.DiffSummary;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.RingOptions;
import io.sstkit.tools.cli.Subcommand;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sstkit diff}. */
@Command(
        name = "diff",
        description = {
            "Show where copies of a table disagree, and which version wins.",
            "How a copy is split into SSTables, and whether it is compacted, makes no difference."
                    + " Exits with 3 if the copies disagree."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit diff data/sstkit/chat snapshots/monday",
            "  sstkit diff --ring ring.txt --replication dc1:2 nodes/*/sstkit/chat"
        })
public final class DiffCommand implements Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "[NAME=]SOURCE",
            description =
                    "Two or more copies of a table, or the nodes or backup that hold them. With --ring, NAME is the node; without NAME, a folder on"
                            + " the path must be named for it.")
    private List<String> arguments = new ArrayList<>();

    @Mixin private final RingOptions ring = new RingOptions();
    @Mixin private final InspectOptions options = new InspectOptions();

    @Override
    public ExitStatus run(Console console) {
        Catalog catalog = options.opener.catalog(arguments, console);
        List<CopyLocation> copies = options.opener.choose(catalog, null, console).copiesApart();
        try (TableSource source =
                options.opener.watch(Diff.open(copies, options.opener.options()), console)) {
            Table table = source.table();
            Placement given =
                    ring.isGiven() ? ring.placement(table.schema(), table.partitioner()) : null;
            DiffSummary summary =
                    new Diff(options.jobOn(source, console)).write(catalog, given, console::warn);
            console.out().flush();
            console.note(summary.describe());
            return summary.differences() == 0 ? ExitStatus.DONE : ExitStatus.FINDINGS;
        }
    }
}
