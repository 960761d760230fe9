package io.sstkit.ingest.kafka;

import static io.sstkit.core.error.InvalidRequestException.oneOf;
import static io.sstkit.core.error.InvalidRequestException.within;

import io.sstkit.core.api.Internal;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.FieldOptions;
import io.sstkit.ingest.JobBuilder;
import io.sstkit.ingest.ShippingOptions;
import io.sstkit.ingest.avro.AvroSource;
import io.sstkit.ingest.kafka.daemon.ClientSettings;
import io.sstkit.ingest.kafka.daemon.DaemonOptions;
import io.sstkit.ingest.kafka.daemon.StartPoint;
import io.sstkit.ingest.kafka.daemon.TopicRoute;
import io.sstkit.ingest.kafka.record.Formats;
import io.sstkit.writer.publish.WriteOptions;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link ConsumeJob} reads, and how. Immutable. Each option is named after that of {@code
 * sstkit consume}, by which messages call it: {@code --max-errors} is {@link Builder#maxErrors}.
 */
@SuppressWarnings({"InvalidBlockTag", "exports"}) // For the internal members.
public final class ConsumeOptions {
    private static final Duration JOB_OUTAGE = Duration.ofMinutes(2);

    final TopicRoute route;
    final ClientSettings client;
    final WriteOptions output;
    final ShippingOptions shipping;

    private ConsumeOptions(Builder from) {
        JobBuilder.Settings job = from.settings();
        output = job.output();
        shipping = job.shipping();
        Consumer<String> warnings = from.warnings;
        DaemonOptions daemon =
                new DaemonOptions(
                        "",
                        from.group,
                        from.from,
                        from.flushInterval,
                        from.untilCaughtUp,
                        from.maxErrors,
                        from.maxOutage.or(
                                () -> Optional.ofNullable(from.untilCaughtUp ? JOB_OUTAGE : null)),
                        from.acceptLoss,
                        from.deleteRetention,
                        shipping.patience(),
                        from.metricsAddress,
                        job.clock(),
                        from.notes,
                        warning -> warnings.accept(SstkitException.forProgram(warning)));
        client = new ClientSettings(from.client);
        List<TableSchema> tables = job.tables();
        route =
                new TopicRoute(
                        from.topics,
                        from.pattern,
                        tables,
                        from.records.decoding(tables, client),
                        daemon);
    }

    /**
     * Starts the options for applying a topic to a table.
     *
     * @param topic its name, or several with commas between them
     * @param schema one CREATE TABLE, after the CREATE TYPE of each type that it uses
     */
    public static Builder builder(String schema, String topic) {
        return builder(
                SchemaParser.parse(schema),
                SchemaParser.declaredColumns("schema", schema, null, null),
                topic,
                null);
    }

    /** The same for all topics whose whole names match, also those that are created later. */
    public static Builder builder(String schema, Pattern topics) {
        return builder(
                SchemaParser.parse(schema),
                SchemaParser.declaredColumns("schema", schema, null, null),
                null,
                topics);
    }

    /**
     * For a schema that has been parsed.
     *
     * @hidden
     */
    @Internal
    public static Builder builder(
            TableSchema schema,
            List<String> columnOrder,
            @Nullable String topics,
            @Nullable Pattern pattern) {
        return new Builder(schema, columnOrder, topics, pattern);
    }

    /** Each method changes this object and returns it. Only the broker must be given. */
    public static final class Builder extends JobBuilder<Builder> {
        private final List<String> topics;
        private final Optional<Pattern> pattern;
        private final RecordSettings records = new RecordSettings();
        private final Map<String, String> client = new HashMap<>();
        private Optional<String> group = Optional.empty();
        private StartPoint from = StartPoint.EARLIEST;
        private Duration flushInterval = Duration.ofSeconds(30);
        private boolean untilCaughtUp;
        private long maxErrors;
        private Optional<Duration> maxOutage = Optional.empty();
        private boolean acceptLoss;
        private Optional<Duration> deleteRetention = Optional.empty();

        private Optional<InetSocketAddress> metricsAddress = Optional.empty();
        private Consumer<String> notes =
                note -> System.getLogger("io.sstkit").log(System.Logger.Level.INFO, note);
        private Consumer<String> warnings =
                warning -> System.getLogger("io.sstkit").log(System.Logger.Level.WARNING, warning);

        private Builder(
                TableSchema schema,
                List<String> columnOrder,
                @Nullable String topics,
                @Nullable Pattern pattern) {
            table(schema);
            records.columnOrder = List.copyOf(columnOrder);
            this.topics =
                    topics == null ? List.of() : List.of(topics.strip().split("\\s*,\\s*", -1));
            this.pattern = Optional.ofNullable(pattern);
        }

        /** A broker, or several with commas between them. */
        public Builder bootstrapServer(String servers) {
            client.put("bootstrap.servers", servers);
            return this;
        }

        /** Where to look up Avro schemas: URLs, with commas between them. */
        public Builder schemaRegistry(String urls) {
            client.put("schema.registry.url", urls);
            return this;
        }

        /** Settings for Kafka's client and, by Confluent's names, the registry's. */
        public Builder consumerConfig(Map<String, String> settings) {
            settings.forEach(client::putIfAbsent);
            return this;
        }

        /** Shares the topic with this group's other daemons. Default: read all of it. */
        public Builder group(String name) {
            group = Optional.of(name);
            return this;
        }

        /** Where a new directory starts: earliest (the default), latest or an ISO instant. */
        public Builder from(String where) {
            from = StartPoint.parse(where);
            return this;
        }

        /** Publishes at least this often. Default: 30 seconds. */
        public Builder flushInterval(Duration interval) {
            flushInterval = interval;
            return this;
        }

        /** Whether to end after the records that the topic had at the start. */
        public Builder untilCaughtUp(boolean ends) {
            untilCaughtUp = ends;
            return this;
        }

        /** How many bad records to set aside in a rejects file. Default: 0. */
        public Builder maxErrors(long count) {
            maxErrors = count;
            return this;
        }

        /** How long the broker or registry may be away. Default: for ever; a job, 2 minutes. */
        public Builder maxOutage(Duration limit) {
            maxOutage = Optional.of(limit);
            return this;
        }

        /** Whether to carry on although Kafka no longer has records that were not read. */
        public Builder acceptLoss(boolean accepts) {
            acceptLoss = accepts;
            return this;
        }

        /** The topic's delete.retention.ms, for a user to whom the broker will not show it. */
        public Builder deleteRetention(Duration retention) {
            deleteRetention = Optional.of(retention);
            return this;
        }

        /** As the values of {@code --value-format}. Default: as the schemas say, else json. */
        public Builder valueFormat(String name) {
            records.valueFormat =
                    Optional.of(oneOf("--value-format", name, List.of(Formats.Value.values())));
            return this;
        }

        /** auto (the default), avro, json, csv, string, or binary int or long. */
        public Builder keyFormat(String name) {
            records.keyFormat = oneOf("--key-format", name, List.of(Formats.Key.values()));
            return this;
        }

        /** Adds an Avro schema that values may have been written with. */
        public Builder valueSchema(String json) {
            records.valueSchemas.add(AvroSource.parseSchema(json));
            return this;
        }

        /** Adds an Avro schema that keys may have been written with. */
        public Builder keySchema(String json) {
            records.keySchemas.add(AvroSource.parseSchema(json));
            return this;
        }

        /** The Protobuf message of values: a descriptor set, and a name unless it has only one. */
        public Builder valueMessage(byte[] descriptorSet, @Nullable String name) {
            records.protobuf = records.protobuf.withValue(descriptorSet, name);
            return this;
        }

        /** The same for keys. */
        public Builder keyMessage(byte[] descriptorSet, @Nullable String name) {
            records.protobuf = records.protobuf.withKey(descriptorSet, name);
            return this;
        }

        /** An Avro schema whose aliases and defaults apply to values of other versions. */
        public Builder readerSchema(String json) {
            records.readerSchema = Optional.of(AvroSource.parseSchema(json));
            return this;
        }

        /**
         * Which column takes which field, as in {@code id = key}; after {@code table:}, for that
         * alone.
         */
        public Builder mapping(String pairs) {
            records.mappings.add(pairs);
            return this;
        }

        /** Computes a column: {@code day = to_date(at)}. After {@code table:}, only there. */
        public Builder set(String assignment) {
            records.assignments.add(assignment);
            return this;
        }

        /** How fields are spelled, and what those without a value do. */
        public Builder fields(FieldOptions options) {
            records.fields = options;
            return this;
        }

        /** Whether to drop the fields of values that match no column. */
        public Builder ignoreExtraFields(boolean drops) {
            records.ignoreExtraFields = drops;
            return this;
        }

        /** Debezium's unavailable.value.placeholder, if it is not the default. */
        public Builder unavailableValue(String word) {
            records.unavailableValue = word;
            return this;
        }

        /** What Debezium's records do not say about their source. */
        public Builder debezium(DebeziumOptions options) {
            records.debezium = options;
            return this;
        }

        /** The fields that the mapping names although some records' schemas lack them. */
        public Builder optionalFields(List<String> fields) {
            records.optionalFields = Set.copyOf(fields);
            return this;
        }

        /** Has the data expire after so many seconds; 0 for never. Default: as the table says. */
        public Builder ttl(long seconds) {
            records.ttl = OptionalLong.of(within("ttl", seconds, 0, Times.MAX_TTL));
            return this;
        }

        /** The field whose time starts each TTL, and is the write time unless one is mapped. */
        public Builder ttlFrom(String field) {
            records.ttlField = field;
            return this;
        }

        /** Serves {@code /metrics} for Prometheus, and {@code /health}. */
        public Builder metrics(InetSocketAddress address) {
            metricsAddress = Optional.of(address);
            return this;
        }

        /** Takes progress and warnings, from any thread. Default: {@link System.Logger}. */
        public Builder log(Consumer<String> onNote, Consumer<String> onWarning) {
            notes = onNote;
            warnings = onWarning;
            return this;
        }

        /** Checks the options, and throws an {@code InvalidRequestException} if they are wrong. */
        public ConsumeOptions build() {
            return new ConsumeOptions(this);
        }
    }
}
