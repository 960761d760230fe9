package io.sstkit.tools.consume;

import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.kafka.ConsumeJob;
import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.ingest.kafka.ConsumeResult;
import io.sstkit.ingest.kafka.daemon.BrokerLogs;
import io.sstkit.ingest.kafka.daemon.TableFeed;
import io.sstkit.tools.cli.Console;
import io.sstkit.tools.cli.ExitStatus;
import io.sstkit.tools.cli.HandOverOptions;
import io.sstkit.tools.cli.MemoryOption;
import io.sstkit.tools.cli.OptionsFile;
import io.sstkit.tools.cli.SSTableOptions;
import io.sstkit.tools.cli.SchemaOptions;
import io.sstkit.tools.cli.Subcommand;
import io.sstkit.tools.cli.Summary;
import io.sstkit.tools.cli.ThreadsOption;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code sstkit consume}. */
@Command(
        name = "consume",
        description = "Apply Kafka topics to SSTables, exactly once and in order.",
        preprocessor = OptionsFile.class,
        footerHeading = "%nExample:%n",
        footer =
                "  sstkit consume --schema chat.cql --out data \\%n    --bootstrap-server"
                        + " localhost:9092 --topic chat --until-caught-up")
public final class ConsumeCommand implements Subcommand {
    private static final int MAX_PORT = 65_535;

    /** The options that a section may give, beside those of its tables and records. */
    private static final Set<String> OF_A_TOPIC =
            Set.of(
                    "--topic",
                    "--topic-pattern",
                    "--group",
                    "--from",
                    "--flush-interval",
                    "--max-errors",
                    "--accept-loss",
                    "--delete-retention",
                    "--schema-registry");

    @CommandLine.Spec private @Nullable CommandSpec spec;

    @Mixin private SchemaOptions table = new SchemaOptions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            required = true,
            description = "Write to DIR/<keyspace>/<table>/, which also keeps the offsets.")
    private Path out = Path.of("");

    @Mixin private TopicOptions source = new TopicOptions();
    @Mixin private RecordOptions records = new RecordOptions();
    @Mixin private HandOverOptions handOver = new HandOverOptions();

    @Option(
            names = "--metrics-port",
            paramLabel = "PORT",
            description = "Serve /metrics for Prometheus, and /health. 0 takes any free port.")
    private @Nullable Integer metricsPort;

    @Option(
            names = "--metrics-address",
            paramLabel = "HOST",
            description = "The address to serve them on. Default: 127.0.0.1.")
    private String metricsAddress = "127.0.0.1";

    @Mixin private OptionsFile optionsFile = new OptionsFile();

    @Mixin private SSTableOptions sstables = new SSTableOptions();
    @Mixin private MemoryOption memory = new MemoryOption();
    @Mixin private ThreadsOption threads = new ThreadsOption();

    @Override
    public ExitStatus run(Console console) {
        long started = System.nanoTime();
        BrokerLogs.warmUp();
        CompletableFuture<Void> stop = new CompletableFuture<>();
        console.onStop(() -> stop.complete(null));
        ConsumeJob job = new ConsumeJob(out, routes(console));
        CompletableFuture<Void> unused = stop.thenRun(job::stop);
        console.startLog();
        List<ConsumeResult> results = job.runAll();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
        results.forEach(result -> print(result, elapsed, console));
        if (handOver.sends()) {
            new Summary(console)
                    .batchesSent(results.stream().mapToLong(ConsumeResult::batchesSent).sum());
            console.flushSummary();
        }
        return results.stream().anyMatch(ConsumeResult::hasFindings)
                ? ExitStatus.FINDINGS
                : ExitStatus.DONE;
    }

    /** For each section of the options file, the arguments are parsed anew into these fields. */
    private List<ConsumeOptions> routes(Console console) {
        List<List<String>> sections = optionsFile.sections();
        List<String> common = optionsFile.common();
        if (sections.isEmpty()) {
            return List.of(route(console));
        }
        if (source.namesTopics()) {
            throw new InvalidRequestException(
                    "the options file has sections, so give every topic in a section, as [topic NAME].");
        }
        CommandSpec command = Objects.requireNonNull(spec);
        List<ConsumeOptions> routes = new ArrayList<>();
        for (List<String> section : sections) {
            try {
                section.forEach(argument -> requireOfATopic(argument.split("=", 2)[0], command));
                command.commandLine()
                        .parseArgs(
                                Stream.concat(common.stream(), section.stream())
                                        .toArray(String[]::new));
                routes.add(route(console));
            } catch (InvalidRequestException | CommandLine.ParameterException e) {
                throw new InvalidRequestException(
                        "in ["
                                + section.get(0).substring(2).replaceFirst("=", " ")
                                + "]: "
                                + e.getMessage(),
                        e);
            }
        }
        return routes;
    }

    private void requireOfATopic(String option, CommandSpec command) {
        boolean isOfRecords =
                command.mixins().values().stream()
                        .filter(
                                mixin ->
                                        mixin.userObject() == table
                                                || mixin.userObject() == records)
                        .anyMatch(mixin -> mixin.findOption(option) != null);
        if (!option.isEmpty() && !isOfRecords && !OF_A_TOPIC.contains(option)) {
            throw new InvalidRequestException(
                    option + " is for the whole daemon. Put it above the first section.");
        }
    }

    private ConsumeOptions route(Console console) {
        List<TableSchema> tables = table.schemas().stream().map(sstables::applyTo).toList();
        ConsumeOptions.Builder options =
                source.builder(tables.get(0), table.declaredColumns())
                        .output(sstables.writeOptions(memory, threads))
                        .shipping(handOver.options())
                        .log(console::note, console::warn);
        tables.stream().skip(1).forEach(options::table);
        source.applyTo(options);
        records.applyTo(options);
        if (metricsPort != null) {
            InvalidRequestException.within("--metrics-port", metricsPort, 0, MAX_PORT);
            options.metrics(new InetSocketAddress(metricsAddress, metricsPort));
        }
        return options.build();
    }

    private static void print(ConsumeResult result, Duration elapsed, Console console) {
        if (result.datedAhead() > 0) {
            console.warn(
                    Human.count(result.datedAhead(), "record")
                            + " dated over a minute ahead of the clock took the present"
                            + " as write time.");
        }
        Summary summary = new Summary(console);
        summary.say(
                "Consumed %s from %s into %s in %s."
                        .formatted(
                                Human.count(result.records(), "record"),
                                result.topics().isEmpty()
                                        ? "no topic"
                                        : String.join(", ", result.topics()),
                                result.table(),
                                Human.duration(elapsed)));
        String compactions =
                result.compactions() == 0
                        ? ""
                        : ", with " + Human.count(result.compactions(), "compaction");
        summary.item(
                "Wrote",
                Human.count(result.sstables(), "SSTable")
                        + ", "
                        + Human.bytes(result.bytes())
                        + compactions);
        summary.item("Directory", result.directory().toString());
        summary.blanksAndTombstones(
                result.blanks(),
                cause -> result.tombstones().getOrDefault(TableFeed.nameOf(cause), 0L));
        summary.expired(result.expired());
        if (result.rejects() > 0) {
            summary.item("Rejected", Human.count(result.rejects(), "record"));
        }
        console.flushSummary();
        if (result.unsentBatches() > 0) {
            console.warn(
                    "--on-publish has not succeeded. Batches left in the outbox: "
                            + result.unsentBatches()
                            + ". The next run sends them first.");
        }
    }
}
