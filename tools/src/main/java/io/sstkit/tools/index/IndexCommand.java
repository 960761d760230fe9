package io.sstkit.tools.index;

import io.sstkit.compactor.job.Resources;
import io.sstkit.core.display.Human;
import io.sstkit.core.display.JsonObject;
import io.sstkit.core.display.Printable;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.FormOption;
import io.sstkit.tools.cli.MemoryOption;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TableOpener;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.writer.secondary.IndexJob;
import java.nio.file.Path;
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
        IndexJob job =
                new IndexJob(directory, () -> schema.open(directory, console), console::warn);
        IndexJob.Result result = job.run(threads.count(), budget);
        console.out().println(format.isJson() ? json(result) : summary(result));
        console.flushSummary();
        return ExitStatus.DONE;
    }

    private static String summary(IndexJob.Result result) {
        return Printable.line(
                        "Indexed "
                                + Human.count(result.sstables(), "SSTable")
                                + " of "
                                + result.table()
                                + " by "
                                + String.join(", ", result.indexes())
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

    private static String json(IndexJob.Result result) {
        return new JsonObject()
                .put("table", result.table().cqlName())
                .put("sstables", result.sstables())
                .put("built", result.built())
                .put("repaired", result.repaired())
                .put("kept", result.kept())
                .put("bytes", result.bytes())
                .toString();
    }
}
