package io.sstkit.tools.dump;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.inspector.dump.Dump;
import io.sstkit.inspector.dump.DumpOptions;
import io.sstkit.inspector.dump.DumpOptions.Layout;
import io.sstkit.inspector.report.Form;
import io.sstkit.table.TableSource;
import io.sstkit.tools.cli.CatalogOptions;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.TableOpener;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.tools.cli.TimeOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sstkit dump}. */
@Command(
        name = "dump",
        description = {
            "Print SSTables as sstabledump does, with write times and deletions.",
            "A directory is printed file by file, unless --merged is given."
        },
        footerHeading = "%nExample:%n",
        footer = "  sstkit dump data/sstkit/chat -l -k 1")
public final class DumpCommand implements Subcommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "SOURCE",
            description =
                    CatalogOptions.SOURCE + " Any one file of an SSTable stands for that SSTable.")
    private List<String> sources = new ArrayList<>();

    @Option(
            names = {"-k", "--key"},
            arity = "1..*",
            paramLabel = "KEY",
            description = "Print only these partitions. A key's columns are joined by colons.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = {"-x", "--exclude"},
            arity = "1..*",
            paramLabel = "KEY",
            description = "Leave out these partitions.")
    private List<String> excludedKeys = new ArrayList<>();

    @Option(
            names = {"-e", "--keys-only"},
            description = "Print only the partition keys.")
    private boolean keysOnly;

    @Option(
            names = {"-d", "--text"},
            description = "Print a line of text for each row.")
    private boolean text;

    @Option(
            names = {"-l", "--lines"},
            description = "Print a line of JSON for each partition.")
    private boolean lines;

    @Option(
            names = "--format",
            paramLabel = "text|json",
            description = "The same as --text or --lines. Default: sstabledump's one JSON array.")
    private @Nullable Form form;

    @Option(
            names = {"-t", "--raw-times"},
            description = "Print times as they are stored, not as ISO 8601.")
    private boolean rawTimes;

    @Option(
            names = "--merged",
            description =
                    "Print what a compaction of all the SSTables would keep, tombstones included.")
    private boolean merged;

    @Mixin private final TimeOptions time = new TimeOptions();
    @Mixin private final TableOpener schema = new TableOpener().adjustedBy(time::applyTo);
    @Mixin private ThreadsOption threads = new ThreadsOption();

    @Override
    public ExitStatus run(Console console) {
        if (sources.isEmpty()) {
            throw new InvalidRequestException(
                    "No SOURCE is given.\nPut it before -k and -x, which take every word after them"
                            + " for a key.");
        }
        DumpOptions options =
                new DumpOptions(
                        layout(),
                        keys,
                        excludedKeys,
                        rawTimes,
                        merged,
                        time.instant(),
                        threads.count());
        try (TableSource source =
                console.watch(
                        TableSource.open(schema.copies(sources, console), schema.options()))) {
            source.historyWarning().ifPresent(console::warn);
            Dump.write(
                    source, options, piece -> console.out().write(piece.array(), 0, piece.size()));
        }
        return ExitStatus.DONE;
    }

    /** Where flags conflict, the one that sstabledump obeys wins. */
    private Layout layout() {
        return keysOnly
                ? Layout.KEYS
                : text || form == Form.TEXT
                        ? Layout.TEXT
                        : lines || form == Form.JSON ? Layout.JSON_LINES : Layout.JSON;
    }
}
