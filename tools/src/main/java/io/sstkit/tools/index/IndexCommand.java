package io.sstkit.tools.index;

import io.sstkit.compactor.job.Resources;
import io.sstkit.core.display.Human;
import io.sstkit.core.display.JsonObject;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.IndexDefinition;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.secondary.Terms;
import io.sstkit.format.sstable.Table;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.table.TableSource;
import io.sstkit.table.directory.WriterOptions;
import io.sstkit.table.directory.WriterSession;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.MemoryOption;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TableOpener;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.writer.secondary.Indexer;
import java.nio.file.Path;
import java.util.StringJoiner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sstkit index}. */
@Command(
        name = "index",
        description = {
            "Build the secondary indexes that a table's schema declares.",
            "Only missing and damaged ones are built: commands that write SSTables index them too."
        },
        footerHeading = "%nExample:%n",
        footer = "  sstkit index data/sstkit/chat --schema indexed.cql")
public final class IndexCommand implements Subcommand {

    @Parameters(paramLabel = "TABLE_DIR", description = "The table's directory.")
    private Path directory = Path.of("");

    @Mixin private final FormOption format = new FormOption();
    @Mixin private TableOpener schema = new TableOpener();
    @Mixin private ThreadsOption threads = new ThreadsOption();
    @Mixin private MemoryOption memory = new MemoryOption();

    @Override
    public ExitStatus run(Console console) {
        long budget = memory.bytes().orElse(Resources.DEFAULT.memory());
        Folder folder = Locations.folder(directory);
        WriterOptions access = WriterOptions.of("sstkit index");
        checkRequest(folder, access, console);
        try (WriterSession session = WriterSession.open(folder, access);
                TableSource open = schema.open(directory, console)) {
            Indexer.Result result =
                    Indexer.indexLive(session, open.table(), threads.count(), budget);
            console.out()
                    .println(
                            format.isJson()
                                    ? json(open.table(), result)
                                    : summary(open.table(), result));
        }
        console.flushSummary();
        return ExitStatus.DONE;
    }

    /** Before the directory is taken, since that would create it. */
    private void checkRequest(Folder folder, WriterOptions access, Console console) {
        if (Locations.isFile(directory)) {
            throw new InvalidRequestException(
                    directory + " is a file.\nGive the table's directory.");
        }
        try (TableSource open = schema.open(directory, console)) {
            TableSchema table = open.table().schema();
            if (Terms.indexesOf(table).isEmpty()) {
                throw new InvalidRequestException(
                        "The schema of "
                                + table
                                + " declares no legacy or SAI index.\n"
                                + "Add a line such as CREATE INDEX ON "
                                + table
                                + " (column); to the directory's schema.cql, or give a schema with"
                                + " --schema.");
            }
            for (IndexDefinition index : table.indexes()) {
                if (index.kind() == IndexDefinition.Kind.CUSTOM) {
                    console.warn(
                            "The custom index "
                                    + index.name()
                                    + " is left out: only a node can run its class.");
                }
            }
        }
        try {
            WriterSession.checkWritable(folder, access);
        } catch (InvalidRequestException e) {
            throw new InvalidRequestException(
                    directory
                            + " is a snapshot or belongs to a node, so nothing is added to it.\n"
                            + "Queries work there by scanning. To index the data, copy it first"
                            + " with 'sstkit compact --out DIR'.",
                    e);
        }
    }

    private static String summary(Table table, Indexer.Result result) {
        StringJoiner names = new StringJoiner(", ");
        Terms.indexesOf(table.schema()).forEach(index -> names.add(index.name()));
        return Printable.line(
                        "Indexed "
                                + Human.count(table.sstables().size(), "SSTable")
                                + " of "
                                + table.schema()
                                + " by "
                                + names
                                + ".")
                + "\nBuilt "
                + Human.count(result.built(), "index file")
                + " ("
                + Human.bytes(result.bytes())
                + ")"
                + (result.repaired() > 0
                        ? ", " + result.repaired() + " in place of damaged ones"
                        : "")
                + "; "
                + result.kept()
                + " needed no work.";
    }

    private static String json(Table table, Indexer.Result result) {
        return new JsonObject()
                .put("table", table.schema().cqlName())
                .put("sstables", table.sstables().size())
                .put("built", result.built())
                .put("repaired", result.repaired())
                .put("kept", result.kept())
                .put("bytes", result.bytes())
                .toString();
    }
}
