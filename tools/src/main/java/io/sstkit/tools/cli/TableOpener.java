package io.sstkit.tools.cli;

import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.table.catalog.CatalogTable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose one table of SOURCE... and say how to open it, as a mixin. */
public final class TableOpener {
    @Option(
            names = "--table",
            paramLabel = "NAME",
            description =
                    "The table to read, as keyspace.table. Default: the only one, or the one that has the directory's name.")
    private @Nullable String table;

    @Mixin private final CatalogOptions sources = new CatalogOptions();

    private UnaryOperator<SourceOptions> adjustment = UnaryOperator.identity();

    /** Lets another mixin of the command add to the options. */
    public TableOpener adjustedBy(UnaryOperator<SourceOptions> more) {
        adjustment = more;
        return this;
    }

    public SourceOptions options() {
        return adjustment.apply(sources.options().withTable(table));
    }

    public Catalog catalog(List<String> arguments, Console console) {
        return sources.catalog(arguments, options(), console);
    }

    /** Chooses a table by {@code --table}, or else by a query's FROM, and prints warnings. */
    public CatalogTable choose(Catalog catalog, @Nullable String from, Console console) {
        CatalogTable chosen = catalog.table(from);
        warnOf(catalog, chosen, console);
        return chosen;
    }

    public void warnOf(Catalog catalog, CatalogTable table, Console console) {
        catalog.warningsOn(table).forEach(warning -> sources.warnOnce(warning, console));
    }

    /** The copies of the chosen table: one for each node or table directory. */
    public List<CopyLocation> copies(List<String> arguments, Console console) {
        return choose(catalog(arguments, console), null, console).copies();
    }

    /** Opens all copies of the chosen table as one. */
    public TableSource open(List<String> arguments, Console console) {
        return watch(TableSource.open(copies(arguments, console), options()), console);
    }

    /** For a report on stored files: runs it on each node's copy in turn, under its name. */
    public void forEachCopy(List<String> arguments, Console console, Consumer<TableSource> report) {
        List<CopyLocation> copies =
                choose(catalog(arguments, console), null, console).copiesApart();
        for (CopyLocation copy : copies) {
            if (copies.size() > 1) {
                console.out().flush();
                console.note("== " + copy.name());
            }
            try (TableSource source = TableSource.open(copy, options())) {
                report.accept(source);
            }
        }
    }

    /** Opens a table directory, or the one SSTable that a file belongs to. */
    public TableSource open(Path path, Console console) {
        return open(List.of(path.toString()), console);
    }

    /** As {@link #explain}, with a progress bar over what is then read. */
    public TableSource watch(TableSource source, Console console) {
        return explain(console.watch(source), console);
    }

    /**
     * Opens the source's table and prints each new warning. If that fails, it closes the source.
     */
    public TableSource explain(TableSource source, Console console) {
        try {
            source.warnings().forEach(warning -> sources.warnOnce(warning, console));
            source.note().filter(sources::isNews).ifPresent(note -> console.note("note: " + note));
            return source;
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }
}
