package io.sstkit.tools.consume;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.kafka.ConsumeOptions;
import io.sstkit.ingest.kafka.DebeziumOptions;
import io.sstkit.ingest.kafka.record.Formats;
import io.sstkit.ingest.kafka.record.SourceFacts;
import io.sstkit.ingest.protobuf.DescriptorSets;
import io.sstkit.tools.cli.ColumnOptions;
import io.sstkit.tools.cli.TextFiles;
import io.sstkit.tools.cli.ValueOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how records are encoded and what they mean, as a mixin. */
final class RecordOptions {
    @Option(
            names = "--value-format",
            paramLabel = "FORMAT",
            description =
                    "avro, protobuf, json, csv, debezium, flattened or string. Default: as the registry or the value schema says, else json.")
    private Formats.@Nullable Value valueFormat;

    @Option(
            names = "--key-format",
            paramLabel = "FORMAT",
            description =
                    "avro, protobuf, json, csv, string, or binary int or long. Default: auto, which reads"
                            + " framed Avro and Protobuf, JSON objects and plain text.")
    private Formats.Key keyFormat = Formats.Key.AUTO;

    @Option(
            names = "--value-schema",
            paramLabel = "FILE",
            description =
                    "The Avro schema of values, or a Protobuf descriptor set. Repeat it for each version of single-object encoded Avro.")
    private List<Path> valueSchemas = new ArrayList<>();

    @Option(names = "--key-schema", paramLabel = "FILE", description = "The same for keys.")
    private List<Path> keySchemas = new ArrayList<>();

    @Option(
            names = "--value-message",
            paramLabel = "NAME",
            description = "Which message of the descriptor set values are. Default: the only one.")
    private @Nullable String valueMessage;

    @Option(
            names = "--key-message",
            paramLabel = "NAME",
            description =
                    "The same for keys. Without --key-schema, it is sought in --value-schema.")
    private @Nullable String keyMessage;

    @Option(
            names = "--reader-schema",
            paramLabel = "FILE",
            description =
                    "An Avro schema whose aliases and defaults apply to values of other versions.")
    private @Nullable Path readerSchema;

    @Option(
            names = {"--mapping", "-m"},
            paramLabel = "PAIRS",
            description =
                    "Which column takes which field, in the DataStax connector's syntax: 'id = key,"
                            + " name = value.name, __ttl = value.life'. Default: by name. Start it with 'TABLE:' for one table of several.")
    private List<String> mappings = new ArrayList<>();

    @Mixin private ColumnOptions columns = new ColumnOptions();

    @Option(
            names = "--unavailable-value",
            paramLabel = "WORD",
            description = "Debezium's unavailable.value.placeholder, if it is not the default.")
    private String unavailableValue = SourceFacts.UNAVAILABLE_VALUE;

    @Option(
            names = "--field-type",
            paramLabel = "FIELD=TYPE",
            split = ",",
            description =
                    "What a field of Debezium's is, where no schema says: decimal(SCALE),"
                            + " timestamp(UNIT), time(UNIT), duration(UNIT), date, bits(LENGTH), base64,"
                            + " hex, set or text.")
    private Map<String, String> fieldTypes = new HashMap<>();

    @Option(
            names = "--immutable-fields",
            paramLabel = "FIELD",
            split = ",",
            description = "Fields of the table's key that no update in the source changes.")
    private List<String> immutableFields = new ArrayList<>();

    @Option(
            names = "--real-nulls",
            paramLabel = "FIELD",
            split = ",",
            description =
                    "Fields whose null never stands for a large value that Debezium withheld.")
    private List<String> realNulls = new ArrayList<>();

    @Option(
            names = "--whole-old-rows",
            description = "Vouch that the source logged old rows whole (REPLICA IDENTITY FULL).")
    private boolean wholeOldRows;

    @Option(
            names = "--optional-fields",
            paramLabel = "FIELD",
            split = ",",
            description = "Fields that the mapping names although some records' schemas lack them.")
    private List<String> optionalFields = new ArrayList<>();

    @Mixin private ValueOptions values = new ValueOptions();

    void applyTo(ConsumeOptions.Builder options) {
        options.keyFormat(keyFormat.name())
                .ignoreExtraFields(columns.ignoreExtraFields)
                .unavailableValue(unavailableValue)
                .debezium(debezium())
                .optionalFields(optionalFields)
                .fields(values.options());
        Optional.ofNullable(valueFormat).map(Enum::name).ifPresent(options::valueFormat);
        mappings.forEach(options::mapping);
        columns.assignments.forEach(options::set);
        columns.ttl().ifPresent(options::ttl);
        columns.ttlField().ifPresent(options::ttlFrom);
        readSchemas(
                "value", valueSchemas, valueMessage, options::valueSchema, options::valueMessage);
        readSchemas(
                "key",
                keySchemas.isEmpty() && keyMessage != null ? valueSchemas : keySchemas,
                keyMessage,
                options::keySchema,
                options::keyMessage);
        if (readerSchema != null) {
            readAvro(readerSchema, "--reader-schema", options::readerSchema);
        }
    }

    private static void readSchemas(
            String part,
            List<Path> files,
            @Nullable String message,
            Consumer<String> avro,
            BiConsumer<byte[], @Nullable String> protobuf) {
        String option = "--" + part + "-schema";
        boolean isProtobuf = false;
        for (Path file : files) {
            byte[] descriptors =
                    Files.isRegularFile(file)
                            ? DescriptorSets.read(Input.expand(file).get(0))
                            : null;
            isProtobuf |= descriptors != null;
            if (descriptors == null) {
                readAvro(file, option, avro);
            } else {
                naming(file, option, () -> protobuf.accept(descriptors, message));
            }
        }
        if (message != null && !isProtobuf) {
            throw new InvalidRequestException(
                    "--" + part + "-message needs a descriptor set as " + option + ".");
        }
    }

    private DebeziumOptions debezium() {
        DebeziumOptions options =
                DebeziumOptions.NONE
                        .immutableFields(immutableFields)
                        .realNulls(realNulls)
                        .wholeOldRows(wholeOldRows);
        for (Map.Entry<String, String> field : fieldTypes.entrySet()) {
            options = options.fieldType(field.getKey().strip(), field.getValue());
        }
        return options;
    }

    private static void readAvro(Path file, String option, Consumer<String> into) {
        naming(file, option, () -> into.accept(TextFiles.read(file, option)));
    }

    private static void naming(Path file, String option, Runnable reading) {
        try {
            reading.run();
        } catch (MalformedValueException e) {
            throw new InvalidRequestException(option + " " + file + ": " + e.getMessage(), e);
        }
    }
}
