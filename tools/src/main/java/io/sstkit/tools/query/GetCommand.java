package io.sstkit.tools.query;

import static io.sstkit.core.error.InvalidRequestException.atLeast;

import io.sstkit.inspector.query.read.ReadCounts;
import io.sstkit.inspector.query.slice.CellSlice;
import io.sstkit.inspector.query.slice.SliceRequest;
import io.sstkit.storage.Locations;
import io.sstkit.storage.StorageException;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.tools.cli.CatalogOptions;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TableOpener;
import io.sstkit.tools.cli.TimeOptions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sstkit get}. */
@Command(
        name = "get",
        description = {
            "List the cells under a key, or under a clustering prefix.",
            "The classic get_slice: each cell's column, value and write time."
        },
        footerHeading = "%nExample:%n",
        footer = "  sstkit get data/sstkit/chat 1 --reverse --limit 10")
public final class GetCommand implements Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "SOURCE...",
            description =
                    CatalogOptions.SOURCE
                            + " Only data directories and backups can be given several at a time.")
    private String source = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "KEY... [CLUSTERING...]",
            hideParamSyntax = true,
            description =
                    "A value for each partition key column, then for any number of clustering"
                            + " columns, spelled as in a CSV file.")
    private List<String> path = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "NAME",
            description =
                    "Start at this value of the next clustering column or, after the last, at this"
                            + " column name.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "NAME", description = "End with this one.")
    private @Nullable String to;

    @Option(
            names = "--reverse",
            description =
                    "List in the reverse of the stored order; --from is still where it starts.")
    private boolean reverse;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "List at most so many cells. Default: all.")
    private long limit = Long.MAX_VALUE;

    @Mixin private FormatOptions format = new FormatOptions();
    @Mixin private final TimeOptions time = new TimeOptions();
    @Mixin private final TableOpener schema = new TableOpener().adjustedBy(time::applyTo);

    @Override
    public ExitStatus run(Console console) {
        List<String> sources = new ArrayList<>(List.of(source));
        List<String> key = new ArrayList<>(path);
        while (key.size() > 1 && isNodeOrBackup(source) && isNodeOrBackup(key.get(0))) {
            sources.add(key.remove(0));
        }
        SliceRequest request =
                new SliceRequest(key, from, to, reverse, atLeast("--limit", limit, 1));
        try (TableSource open = schema.open(sources, console);
                CellSlice cells = new CellSlice(open.table(), request, time.instant())) {
            format.print(cells, console);
            SelectOptions.caution(cells.counts(), ReadCounts.NODE_WARN_THRESHOLD, console);
        }
        return ExitStatus.DONE;
    }

    /**
     * An argument that only looks like a URL, or is a path that cannot be read, is part of the key.
     */
    private boolean isNodeOrBackup(String argument) {
        try {
            Path location = Path.of(argument);
            return !argument.isEmpty()
                    && Locations.isLocal(location) == Locations.isLocal(Path.of(source))
                    && (Locations.isLocal(location)
                            || location.startsWith(Path.of(source).subpath(0, 2)))
                    && Catalog.isNodeOrBackup(CopyLocation.of(location));
        } catch (StorageException | InvalidPathException noSource) {
            return false;
        }
    }
}
