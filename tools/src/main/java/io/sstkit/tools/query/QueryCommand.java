package io.sstkit.tools.query;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.ring.Placement;
import io.sstkit.format.sstable.Table;
import io.sstkit.inspector.query.engine.Query;
import io.sstkit.inspector.query.engine.QueryOptions;
import io.sstkit.inspector.query.engine.QueryResults;
import io.sstkit.inspector.query.read.Consistency;
import io.sstkit.inspector.query.read.QuerySource;
import io.sstkit.inspector.query.read.ReplicaSource;
import io.sstkit.parquet.ParquetExport;
import io.sstkit.storage.Locations;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.TableSource;
import io.sstkit.table.catalog.Catalog;
import io.sstkit.tools.cli.CatalogOptions;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.RingOptions;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TableOpener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sstkit query}. */
@Command(
        name = "query",
        description = {
            "Answer a CQL SELECT from a table's SSTables.",
            "The answers and refusals are those of Cassandra 5.0."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  sstkit query data/sstkit/chat \"SELECT * FROM chat WHERE chatroom_id = 1 LIMIT"
                    + " 10\"",
            "  sstkit query data/sstkit/chat \"SELECT * FROM chat\" --format parquet --output data/chat.parquet"
        })
public final class QueryCommand implements Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE... QUERY",
            hideParamSyntax = true,
            description =
                    CatalogOptions.SOURCE
                            + " Then one SELECT statement, whose FROM picks the table. With --replica the sources may be left out.")
    private List<String> arguments = new ArrayList<>();

    @Mixin private SelectOptions select = new SelectOptions();

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description =
                    "For --format parquet: the file or s3:// URL to write. It appears whole or not at all.")
    private @Nullable Path output;

    @Option(
            names = "--replica",
            paramLabel = "[NAME=]DIR",
            description =
                    "Another copy of the table, to reconcile with. May be repeated. With --ring,"
                            + " NAME is its node.")
    private List<String> replicas = new ArrayList<>();

    @Option(
            names = "--consistency",
            paramLabel = "LEVEL",
            description = "How many of the copies to reconcile: ONE, QUORUM or ALL. Default: ALL.")
    private Consistency consistency = Consistency.ALL;

    @Mixin private RingOptions ring = new RingOptions();

    @Override
    public ExitStatus run(Console console) {
        if ((arguments.size() == 1 && replicas.isEmpty())
                || arguments.size() > 2
                        && arguments.stream().anyMatch("select"::equalsIgnoreCase)) {
            throw new InvalidRequestException(
                    "Give a table directory and then a query in quotes.\n"
                            + "See 'sstkit query --help'.");
        }
        String cql = arguments.get(arguments.size() - 1);
        List<String> directories = new ArrayList<>(arguments.subList(0, arguments.size() - 1));
        directories.addAll(replicas);
        select.format.checkOutput(output);
        QueryOptions options = select.toQueryOptions();
        TableOpener schema = select.schema;
        Catalog catalog = schema.catalog(directories, console);
        String from = catalog.isOneTable() ? null : Query.tableOf(cql);
        List<CopyLocation> copies = schema.choose(catalog, from, console).copies();
        if (!ring.isGiven() && copies.size() == 1) {
            try (TableSource open =
                    schema.watch(TableSource.open(copies.get(0), schema.options()), console)) {
                answer(new QuerySource(open.table()), cql, options, console);
            }
            return ExitStatus.DONE;
        }
        AtomicBoolean lostAny = new AtomicBoolean();
        BiConsumer<String, SstkitException> down =
                (name, failure) -> {
                    lostAny.set(true);
                    console.warn(
                            "The replica " + name + " cannot be read: " + failure.getMessage());
                };
        try (TableSource open =
                schema.watch(TableSource.openReplicas(copies, schema.options(), down), console)) {
            Table table = open.table();
            Placement placement =
                    ring.isGiven()
                            ? ring.placement(table.schema(), table.partitioner())
                            : consistency == Consistency.ALL
                                    ? null
                                    : catalog.placementOf(open).orElse(null);
            QuerySource source =
                    new ReplicaSource(open, copies.size(), placement, consistency, down);
            answer(source, cql, options, console);
            return lostAny.get() ? ExitStatus.FINDINGS : ExitStatus.DONE;
        }
    }

    private void answer(QuerySource source, String cql, QueryOptions options, Console console) {
        Query query = Query.prepare(source, cql, select.time.instant());
        try (QueryResults results = query.execute(options)) {
            if (output == null) {
                select.format.print(query, results, console);
            } else {
                ParquetExport export = ParquetExport.write(results, output);
                export.warnings().forEach(console::warn);
                console.note(
                        "Wrote "
                                + Human.count(export.rows(), "row")
                                + " to "
                                + Locations.show(output)
                                + " ("
                                + Human.bytes(export.bytes())
                                + ").");
            }
            select.report(results.trace(), console);
        }
    }
}
