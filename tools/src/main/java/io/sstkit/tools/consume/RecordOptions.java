package io.sstkit.tools.consume;

import io.sstkit.core.type.TextOptions;
import io.sstkit.ingest.csv.Dialect;
import io.sstkit.ingest.kafka.record.Formats;
import io.sstkit.ingest.kafka.registry.SchemaRegistry;
import io.sstkit.ingest.mapping.ConnectorMapping;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.tools.cli.SchemaOptions;
import io.sstkit.tools.cli.TtlOption;
import io.sstkit.tools.cli.ValueOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how records are encoded and what they mean, as a mixin. */
final class RecordOptions {
    @Option(
            names = "--value-format",
            paramLabel = "FORMAT",
            description =
                    "avro, json, csv, debezium or string. Default: avro if there is a registry or a"
                            + " value schema, else json.")
    private Formats.@Nullable Value valueFormat;

    @Option(
            names = "--key-format",
            paramLabel = "FORMAT",
            description =
                    "avro, json, csv, string, or binary int or long. Default: auto, which reads"
                            + " framed Avro, JSON objects and plain text.")
    private Formats.Key keyFormat = Formats.Key.AUTO;

    @Option(
            names = "--value-schema",
            paramLabel = "FILE",
            description =
                    "The Avro schema of values. Repeat it for each version of single-object encoded"
                            + " values.")
    private List<Path> valueSchemas = new ArrayList<>();

    @Option(names = "--key-schema", paramLabel = "FILE", description = "The same for keys.")
    private List<Path> keySchemas = new ArrayList<>();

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
                            + " name = value.name, __ttl = value.life'. Default: by name.")
    private @Nullable String mapping;

    @Option(
            names = "--ignore-extra-fields",
            description = "Drop the fields of values that match no column.")
    private boolean ignoreExtraFields;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What separates the fields of CSV. Default: a comma.")
    private char delimiter = ',';

    @Option(
            names = "--unavailable-value",
            paramLabel = "WORD",
            description = "Debezium's unavailable.value.placeholder, if it is not the default.")
    private String unavailableValue = Formats.UNAVAILABLE_VALUE;

    @Mixin private TtlOption ttl = new TtlOption();
    @Mixin private ValueOptions values = new ValueOptions();

    Formats formats(SchemaOptions table, Optional<SchemaRegistry> registry) {
        Formats.Value presumed =
                registry.isPresent() || !valueSchemas.isEmpty()
                        ? Formats.Value.AVRO
                        : Formats.Value.JSON;
        Mapping given = mapping == null ? Mapping.BY_NAME : ConnectorMapping.parse(mapping);
        return new Formats(
                keyFormat,
                valueFormat == null ? presumed : valueFormat,
                AvroFiles.read(keySchemas, "--key-schema"),
                AvroFiles.read(valueSchemas, "--value-schema"),
                AvroFiles.read(Stream.ofNullable(readerSchema).toList(), "--reader-schema").stream()
                        .findFirst(),
                registry,
                ignoreExtraFields ? given.ignoringExtraFields() : given,
                Dialect.RFC_4180.with(format -> format.setDelimiter(delimiter)),
                table.declaredColumns(),
                values.over(TextOptions.DEFAULT),
                values.nulls(),
                ttl.seconds(),
                unavailableValue);
    }
}
