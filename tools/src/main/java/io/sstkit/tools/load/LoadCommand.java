package io.sstkit.tools.load;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.load.LoadJob;
import io.sstkit.ingest.load.LoadOptions;
import io.sstkit.ingest.load.LoadResult;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.HandOverOptions;
import io.sstkit.tools.cli.MemoryOption;
import io.sstkit.tools.cli.NowOption;
import io.sstkit.tools.cli.OptionsFile;
import io.sstkit.tools.cli.Progress;
import io.sstkit.tools.cli.RingOptions;
import io.sstkit.tools.cli.SSTableOptions;
import io.sstkit.tools.cli.SchemaOptions;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.Summary;
import io.sstkit.tools.cli.ThreadsOption;
import io.sstkit.writer.mutation.WriteTime;
import io.sstkit.writer.publish.TableWriter;
import io.sstkit.writer.publish.WriteOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sstkit load}. */
@Command(
        name = "load",
        description = "Load CSV, JSON, Avro or Parquet files into SSTables.",
        preprocessor = OptionsFile.class,
        footerHeading = "%nExample:%n",
        footer = "  sstkit load --schema chat.cql --out data chat.csv")
public final class LoadCommand implements Subcommand {
    @Parameters(
            paramLabel = "INPUT",
            arity = "1..*",
            description =
                    "Files, directories, or - for standard input; compressed or not. The later"
                            + " record wins.")
    private List<String> inputs = new ArrayList<>();

    @Mixin private SchemaOptions table = new SchemaOptions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description =
                    "Write to DIR/<keyspace>/<table>/; with --ring, to"
                            + " DIR/<node>/<keyspace>/<table>/.")
    private Path out = Path.of("");

    // It may be repeated, because the advice for loading mended rejects adds it to the old command
    // line. The last one counts.
    @Option(
            names = "--timestamp",
            paramLabel = "INSTANT",
            description =
                    "The write time, as an ISO instant or in microseconds since 1970. Default: the"
                            + " time of the load.")
    private List<String> timestamps = new ArrayList<>();

    @Option(
            names = "--timestamp-from-name",
            description = "Write each file at the date in its name or its folders, in UTC.")
    private boolean timestampFromName;

    @Mixin private ReadingOptions reading = new ReadingOptions();

    @Option(
            names = "--max-errors",
            paramLabel = "N",
            description =
                    "Set up to N bad records aside in a rejects file, and load the rest; also N%%"
                            + " or unlimited. Default: 0.")
    private String maxErrors = "0";

    @Option(names = "--dry-run", description = "Check everything, and write nothing.")
    private boolean dryRun;

    @Option(
            names = "--skip-loaded",
            description = "Load each file only once, in the order of their names.")
    private boolean skipLoaded;

    @Option(
            names = "--quiet-time",
            paramLabel = "DURATION",
            description =
                    "With --skip-loaded, a file waits for the next run if it is open for writing or"
                            + " has changed within this time. Default: 2s.")
    private Duration quietTime = Duration.ofSeconds(2);

    @Option(
            names = "--accept-late",
            description =
                    "With --skip-loaded, load a file as the latest even if later ones of its series are loaded.")
    private boolean acceptLate;

    @Option(
            names = "--wait-for",
            paramLabel = "NAME",
            description =
                    "Load files only once their folder, or one above it, has this marker, such as _SUCCESS. Implies --skip-loaded.")
    private @Nullable String marker;

    @Option(
            names = "--move-to",
            paramLabel = "DIR",
            description = "Move each file here once it is published. Implies --skip-loaded.")
    private @Nullable Path moveTo;

    @Option(names = "--compact", description = "Compact the table's directory after the load.")
    private boolean compact;

    @Mixin private RingOptions ring = new RingOptions();

    @Mixin private HandOverOptions handOver = new HandOverOptions();

    @Mixin private ReportOptions reports = new ReportOptions();

    @SuppressWarnings("UnusedVariable") // It has done its work before the parser gets here.
    @Mixin
    private OptionsFile optionsFile = new OptionsFile();

    @Mixin private SSTableOptions sstables = new SSTableOptions();
    @Mixin private NowOption now = new NowOption();
    @Mixin private MemoryOption memory = new MemoryOption();
    @Mixin private ThreadsOption threads = new ThreadsOption();

    private final long started = System.nanoTime();
    private List<TableSchema> schemas = List.of();
    private final List<LoadResult> results = new ArrayList<>();

    /** The tables of a load share the warnings about its inputs. */
    private final Set<String> warningsShown = new HashSet<>();

    @Override
    public ExitStatus run(Console console) {
        reports.check();
        Progress progress = console.progress();
        ExitStatus status;
        try {
            load(progress, console);
            status =
                    results.stream().anyMatch(LoadResult::hasFindings)
                            ? ExitStatus.FINDINGS
                            : ExitStatus.DONE;
        } catch (RuntimeException | Error e) {
            progress.end();

            String error =
                    e instanceof SstkitException known
                            ? SstkitException.forCommand(known.getMessage())
                            : e.toString();
            reports.write(outcomes(ExitStatus.of(e), progress, error), console);
            throw e;
        }
        return reports.write(outcomes(status, progress, null), console)
                ? status
                : ExitStatus.FINDINGS;
    }

    /** One for each table, or one without a table if the schema could not be read. */
    private List<Outcome> outcomes(ExitStatus status, Progress progress, @Nullable String error) {
        List<Outcome> outcomes = new ArrayList<>();
        for (int i = 0; i < Math.max(1, schemas.size()); i++) {
            String name = i < schemas.size() ? schemas.get(i).cqlName() : null;
            LoadResult result = i < results.size() ? results.get(i) : null;
            outcomes.add(
                    new Outcome(
                            status, name, dryRun, elapsed(), progress.bytesRead(), result, error));
        }
        return outcomes;
    }

    private void load(Progress progress, Console console) {
        schemas = table.schemas().stream().map(sstables::applyTo).toList();
        LoadOptions options = options().log(console::note).progress(progress).build();
        LoadJob job = new LoadJob(out, options);
        job.run(
                inputs(job, console),
                loaded -> {
                    progress.end();
                    printNewWarnings(loaded, console);
                    // Tables with the same write time share their rejects, so advise mending them
                    // only once.
                    boolean isFirst =
                            results.stream()
                                    .noneMatch(other -> other.writeTime() == loaded.writeTime());
                    results.add(loaded);
                    summary(loaded, console)
                            .print(elapsed(), dryRun, isFirst && options.loadsMendedRejects());
                    console.flushSummary();
                });
        for (LoadResult done : results) {
            printNewWarnings(done, console);
            LoadSummary summary = summary(done, console);
            done.compactions().forEach(summary::printCompaction);
            if (!handOver.sends() || dryRun) {
                summary.printNextStep();
            }
        }
        if (handOver.sends() && !dryRun) {
            long sent = results.stream().mapToLong(LoadResult::batchesSent).sum();
            new Summary(console).batchesSent(sent);
        }
        console.flushSummary();
    }

    private LoadSummary summary(LoadResult result, Console console) {
        Folder root = Locations.folder(out);
        TableSchema schema = schemas.get(results.indexOf(result));
        return new LoadSummary(
                result,
                ring.isGiven() ? root : TableWriter.folderIn(root, schema),
                marker,
                console);
    }

    private LoadOptions.Builder options() {
        WriteOptions output = sstables.writeOptions(memory, threads);
        LoadOptions.Builder options = LoadOptions.builder(schemas.get(0), table::declaredColumns);
        schemas.stream().skip(1).forEach(options::table);
        timestamps.forEach(time -> options.timestamp(WriteTime.parse("--timestamp", time)));
        Optional.ofNullable(marker).ifPresent(options::waitFor);
        Optional.ofNullable(moveTo).ifPresent(options::moveTo);
        return options.input(reading.options())
                .output(output)
                .shares(schema -> ring.shares(schema, output.partitioner()))
                .shipping(handOver.options())
                .maxErrors(maxErrors)
                .timestampFromName(timestampFromName)
                .skipLoaded(skipLoaded)
                .quietTime(quietTime)
                .acceptLate(acceptLate)
                .compact(compact)
                .dryRun(dryRun)
                .clock(now.clock());
    }

    private void printNewWarnings(LoadResult load, Console console) {
        load.warnings().stream().filter(warningsShown::add).forEach(console::warn);
    }

    private List<Input> inputs(LoadJob job, Console console) {
        if (inputs.indexOf("-") != inputs.lastIndexOf("-")) {
            throw new InvalidRequestException("standard input can be read only once.");
        }
        List<Input> files = new ArrayList<>();
        for (String input : inputs) {
            files.addAll(
                    input.equals("-")
                            ? List.of(Input.standardInput(console.in()))
                            : job.expand(Path.of(input)));
        }
        return files;
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - started);
    }
}
