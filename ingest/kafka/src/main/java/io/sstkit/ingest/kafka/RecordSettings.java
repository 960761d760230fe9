package io.sstkit.ingest.kafka;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.FieldOptions;
import io.sstkit.ingest.kafka.daemon.ClientSettings;
import io.sstkit.ingest.kafka.daemon.TopicRoute;
import io.sstkit.ingest.kafka.record.Decoders;
import io.sstkit.ingest.kafka.record.Formats;
import io.sstkit.ingest.kafka.record.ProtobufTypes;
import io.sstkit.ingest.kafka.record.SourceFacts;
import io.sstkit.ingest.kafka.registry.SchemaRegistry;
import io.sstkit.ingest.mapping.ConnectorMapping;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.TableMappings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The part of a {@link ConsumeOptions.Builder} that says how records become mutations. */
final class RecordSettings {
    List<String> columnOrder = List.of();
    final List<Schema> keySchemas = new ArrayList<>();
    final List<Schema> valueSchemas = new ArrayList<>();
    ProtobufTypes protobuf = ProtobufTypes.NONE;
    Formats.Key keyFormat = Formats.Key.AUTO;
    Optional<Formats.Value> valueFormat = Optional.empty();
    Optional<Schema> readerSchema = Optional.empty();
    final List<String> mappings = new ArrayList<>();
    final List<String> assignments = new ArrayList<>();
    boolean ignoreExtraFields;
    String unavailableValue = SourceFacts.UNAVAILABLE_VALUE;
    DebeziumOptions debezium = DebeziumOptions.NONE;
    Set<String> optionalFields = Set.of();
    OptionalLong ttl = OptionalLong.empty();
    @Nullable String ttlField;
    FieldOptions fields = FieldOptions.DEFAULT;

    /** Debezium's units differ from column to column, so one unit is not applied to several. */
    private @Nullable TimeUnit soleTimeUnit(List<TableSchema> tables) {
        long times =
                tables.stream()
                        .flatMap(table -> table.selectAllColumns().stream())
                        .filter(
                                column ->
                                        column.type().contains(CqlType.Kind.TIMESTAMP)
                                                || column.type().contains(CqlType.Kind.TIME))
                        .map(Column::name)
                        .distinct()
                        .count();
        return times == 1 ? fields.text().epochUnit() : null;
    }

    private Mapping complete(Mapping given) {
        Mapping mapping = ignoreExtraFields ? given.ignoringExtraFields() : given;
        if (ttlField == null) {
            return mapping;
        }
        boolean hasPrefix = ttlField.matches("(key|value|header)\\..+");
        return mapping.withTtlFrom(new Mapping.Named(hasPrefix ? ttlField : "value." + ttlField));
    }

    /** Takes a copy, and refuses settings that do not fit the tables. */
    TopicRoute.Decoding decoding(List<TableSchema> tables, ClientSettings client) {
        Optional<SchemaRegistry> registry = client.registry("");
        boolean isAvro = registry.isPresent() || !valueSchemas.isEmpty();
        Formats formats =
                new Formats(
                        keyFormat,
                        valueFormat.orElse(
                                protobuf.value() != null
                                        ? Formats.Value.PROTOBUF
                                        : isAvro ? Formats.Value.AVRO : Formats.Value.JSON),
                        List.copyOf(keySchemas),
                        List.copyOf(valueSchemas),
                        readerSchema,
                        fields.csv().dialect(),
                        columnOrder,
                        fields.text(),
                        fields.nulls(),
                        ttl,
                        new SourceFacts(
                                unavailableValue,
                                debezium.fieldTypes,
                                soleTimeUnit(tables),
                                debezium.immutableFields,
                                debezium.realNulls,
                                optionalFields,
                                debezium.wholeOldRows),
                        protobuf);
        List<Mapping> each =
                new TableMappings(tables)
                        .resolve(mappings, assignments, ConnectorMapping::parse, "value.").stream()
                                .map(this::complete)
                                .toList();
        if (each.stream().anyMatch(mapping -> mapping.assignments().areVolatile())) {
            throw new InvalidRequestException(
                    "--set cannot read the clock or make random values here, since a record that is read again must give the same row.\n"
                            + "For the record's own time, map a column to now(), as in --mapping 'seen = now(), * = *'.");
        }
        Decoders unused = new Decoders(tables, each, formats, registry);
        return (topic, stored) -> new Decoders(stored, each, formats, client.registry(topic));
    }
}
