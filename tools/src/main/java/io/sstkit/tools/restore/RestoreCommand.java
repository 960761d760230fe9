package io.sstkit.tools.restore;

import io.sstkit.compactor.restore.RestoreJob;
import io.sstkit.compactor.restore.RestoreTarget;
import io.sstkit.compactor.restore.RestoredTable;
import io.sstkit.core.display.Printable;
import io.sstkit.storage.Locations;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.tools.cli.AsOfOption;
import io.sstkit.tools.cli.CatalogOptions;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.Progress;
import io.sstkit.tools.cli.RewriteSettings;
import io.sstkit.tools.cli.RingOptions;
import io.sstkit.tools.cli.SourceArguments;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TablesOption;
import io.sstkit.writer.publish.ShippingAdvice;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sstkit restore}. */
@Command(
        name = "restore",
        description = {
            "Take tables out of nodes or a backup, ready to import.",
            "Replicas are merged into one copy, with all write times and tombstones. Run it again to carry on after an interruption. Exits with 3 if the given nodes do not cover the ring, or one lacks a table."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit restore data --out restored",
            "  sstkit restore data --table sstkit.chat --as sstkit.chat_old --out restored",
            "  sstkit restore data --out restored --ring ring.txt --replication dc1:2"
        })
public final class RestoreCommand implements Subcommand {
    @Mixin private final SourceArguments sources = new SourceArguments();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description =
                    "Write to DIR/<keyspace>/<table>; with --ring, to DIR/<node>/<keyspace>/<table>.")
    private Path out = Path.of("");

    @Mixin private final TablesOption tables = new TablesOption();

    @Option(
            names = "--as",
            paramLabel = "NAME",
            description =
                    "A new keyspace.table for the one table, or a new keyspace for the one keyspace.")
    private @Nullable String as;

    @Mixin private final RingOptions ring = new RingOptions();
    @Mixin private final CatalogOptions source = new CatalogOptions();
    @Mixin private final AsOfOption asOf = new AsOfOption();
    @Mixin private final FormOption format = new FormOption();
    @Mixin private final RewriteSettings settings = new RewriteSettings();

    private boolean hasGaps;
    private @Nullable RestoredTable last;

    @Override
    public ExitStatus run(Console console) {
        RestoreTarget target =
                new RestoreTarget(Locations.folder(out), as, ring.ring(), ring.replication());
        Catalog catalog = source.catalog(sources.all(), asOf.applyTo(source.options()), console);
        try (Progress progress = console.progress("Restoring", -1)) {
            new RestoreJob(
                            catalog,
                            tables.names(),
                            target,
                            settings.format(),
                            settings.resources(progress))
                    .run(
                            settings.isDryRun(),
                            warning -> source.warnOnce(warning, console),
                            table -> print(table, console));
        }
        if (settings.isDryRun()) {
            console.note("Dry run: nothing was written.");
        } else if (last != null && !format.isJson()) {
            List<String> advice =
                    ShippingAdvice.afterRestore(
                            last.schema(), last.directories().get(0), target.ring() != null);
            console.out().println(Printable.lines(String.join("\n", advice)));
        }
        console.flushSummary();
        return hasGaps ? ExitStatus.FINDINGS : ExitStatus.DONE;
    }

    private void print(RestoredTable table, Console console) {
        last = table;
        hasGaps |= !table.findings().isEmpty();
        console.clearStatus();
        console.out().println(format.isJson() ? table.toJson().toString() : table.describe());
        console.flushSummary();
    }
}
