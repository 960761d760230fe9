package io.sstkit.tools.schema;

import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.load.DraftJob;
import io.sstkit.ingest.load.DraftResult;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.tools.load.FileOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The form of {@code sstkit schema} that drafts a table for files of records, as a mixin. */
final class DraftOptions {
    private static final Pattern TABLE_FILE = Pattern.compile(".*-(big|bti)-.*|.*\\.(cql|db)");

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description =
                    "For files: the primary key as in CQL, such as '(a, b), c'. Default: the likeliest of the candidates, which are listed.")
    private @Nullable String key;

    @Option(
            names = "--message",
            paramLabel = "NAME",
            description =
                    "Which message of a Protobuf descriptor set is the row. Default: the only one.")
    private @Nullable String message;

    @Mixin private final FileOptions file = new FileOptions();
    @Mixin private final ThreadsOption threads = new ThreadsOption();

    /** Whether the arguments are records, and not tables. */
    boolean appliesTo(List<String> arguments) {
        return key != null
                || message != null
                || arguments.stream().map(Path::of).allMatch(DraftOptions::holdsRecords);
    }

    private static boolean holdsRecords(Path path) {
        if (path.toString().matches(".*\\.(csv|tsv|jsonl?|avro|parquet|sql|desc)")
                && !Files.isDirectory(path)) {
            return true;
        }
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            boolean hasFile = false;
            for (Path found :
                    (Iterable<Path>) all.filter(each -> !Files.isDirectory(each))::iterator) {
                if (TABLE_FILE.matcher(String.valueOf(found.getFileName())).matches()) {
                    return false;
                }
                hasFile = true;
            }
            return hasFile;
        } catch (IOException | UncheckedIOException toldWhenItIsOpenedAsATable) {
            return false;
        }
    }

    ExitStatus run(List<String> files, List<String> tables, Console console) {
        if (tables.size() != 1) {
            throw new InvalidRequestException(
                    files.get(0)
                            + " has no SSTables. To draft a table for its records, name one with --table KEYSPACE.TABLE.");
        }
        DraftResult draft =
                new DraftJob(tables.get(0))
                        .key(key)
                        .message(message)
                        .input(file.options())
                        .threads(threads.count())
                        .progress(console.progress())
                        .run(files.stream().map(Path::of).toList());
        console.out().println(Printable.lines(draft.cql().stripTrailing()));
        console.out().flush();
        draft.notes().forEach(console::note);
        draft.warnings().forEach(console::warn);
        return draft.keepsEveryRecord() ? ExitStatus.DONE : ExitStatus.FINDINGS;
    }
}
