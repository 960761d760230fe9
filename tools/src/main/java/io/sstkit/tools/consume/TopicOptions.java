package io.sstkit.tools.consume;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.input.ErrorLimit;
import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.tools.cli.TextFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what to consume and when to stop, as a mixin. */
final class TopicOptions {

    @Option(
            names = {"--bootstrap-server", "--bootstrap-servers"},
            paramLabel = "HOST:PORT",
            description = "A broker, or several with commas between them.")
    private @Nullable String servers;

    @Option(
            names = "--topic",
            paramLabel = "NAME",
            description = "The topic to read, or several with commas between them.")
    private @Nullable String topics;

    @Option(
            names = "--topic-pattern",
            paramLabel = "REGEX",
            description =
                    "Read all topics whose whole names match, also those that are created later.")
    private @Nullable String pattern;

    @Option(
            names = "--consumer-config",
            paramLabel = "FILE",
            description =
                    "Settings for Kafka's client and the registry's, such as of TLS and SASL, as a"
                            + " properties file.")
    private @Nullable Path config;

    @Option(
            names = "--schema-registry",
            paramLabel = "URL",
            description = "Where to look up Avro schemas.")
    private @Nullable String registry;

    @Option(
            names = "--group",
            paramLabel = "NAME",
            description =
                    "Share the topic with the other daemons of this group, each with its own"
                            + " directory. Default: read all of it.")
    private @Nullable String group;

    @Option(
            names = "--from",
            paramLabel = "WHERE",
            description =
                    "Where a new directory starts: earliest (the default), latest or an ISO"
                            + " instant.")
    private @Nullable String from;

    @Option(
            names = "--flush-interval",
            paramLabel = "DURATION",
            description = "Publish at least this often. Default: 30s.")
    private @Nullable Duration flushInterval;

    @Option(
            names = "--until-caught-up",
            description = "Stop after the records that the topic had at the start.")
    private boolean untilCaughtUp;

    @Option(
            names = "--max-errors",
            paramLabel = "N",
            description =
                    "Set up to N bad records aside in a rejects file, or unlimited. Default: 0,"
                            + " which stops at the first.")
    private String maxErrors = "0";

    @Option(
            names = "--max-outage",
            paramLabel = "DURATION",
            description =
                    "Give up if the broker or registry is away for this long. Default: never, or 2m"
                            + " with --until-caught-up.")
    private @Nullable Duration maxOutage;

    @Option(
            names = "--accept-loss",
            description =
                    "Carry on although Kafka no longer has records or deletions that were not"
                            + " read, or Debezium has taken its snapshot again.")
    private boolean acceptLoss;

    @Option(
            names = "--delete-retention",
            paramLabel = "DURATION",
            description =
                    "The topic's delete.retention.ms, if the broker will not show it to this user.")
    private @Nullable Duration deleteRetention;

    boolean namesTopics() {
        return topics != null || pattern != null;
    }

    ConsumeOptions.Builder builder(TableSchema table, List<String> columnOrder) {
        if (!namesTopics()) {
            throw new InvalidRequestException(
                    "give the topics to read with --topic or --topic-pattern.");
        }
        try {
            return ConsumeOptions.builder(
                    table, columnOrder, topics, pattern == null ? null : Pattern.compile(pattern));
        } catch (PatternSyntaxException e) {
            throw new InvalidRequestException(
                    "--topic-pattern "
                            + pattern
                            + " is not a regular expression: "
                            + e.getDescription()
                            + ".",
                    e);
        }
    }

    void applyTo(ConsumeOptions.Builder options) {
        ErrorLimit limit = ErrorLimit.parse(maxErrors);
        if (limit.percent() >= 0) {
            throw new InvalidRequestException(
                    "a topic has no end to take a share of: give --max-errors a count, or"
                            + " unlimited.");
        }
        Optional.ofNullable(from).ifPresent(options::from);
        Optional.ofNullable(flushInterval).ifPresent(options::flushInterval);
        options.untilCaughtUp(untilCaughtUp).maxErrors(limit.count()).acceptLoss(acceptLoss);
        Optional.ofNullable(deleteRetention).ifPresent(options::deleteRetention);
        Optional.ofNullable(group).ifPresent(options::group);
        Optional.ofNullable(maxOutage).ifPresent(options::maxOutage);
        Optional.ofNullable(servers).ifPresent(options::bootstrapServer);
        Optional.ofNullable(registry).ifPresent(options::schemaRegistry);
        Optional.ofNullable(config).map(TopicOptions::read).ifPresent(options::consumerConfig);
    }

    private static Map<String, String> read(Path config) {
        Properties file = new Properties();
        try {
            file.load(new StringReader(TextFiles.read(config, "--consumer-config")));
        } catch (IOException | IllegalArgumentException e) {
            throw new InvalidRequestException(
                    "--consumer-config " + config + " is not a properties file: " + e.getMessage(),
                    e);
        }
        return file.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, file::getProperty));
    }
}
