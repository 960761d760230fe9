package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.ingest.kafka.registry.SchemaRegistry;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.MutationBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;

/** Makes the decoders for some tables and a set of formats. Safe for use by many threads. */
public final class Decoders implements Supplier<RecordDecoder> {
    private final Formats formats;
    private final List<Routes> tables = new ArrayList<>();

    /** The same for change events. Made when the first is met. */
    private final List<Routes> enveloped = new ArrayList<>();

    private final WriterSchemas keySchemas;
    private final WriterSchemas valueSchemas;
    private final Histories histories;

    /**
     * Checks the formats against the tables.
     *
     * @param mappings one for each table
     * @throws InvalidRequestException if no record could be decoded with them
     */
    public Decoders(
            List<TableSchema> schemas,
            List<Mapping> mappings,
            Formats formats,
            Optional<SchemaRegistry> registry) {
        this.formats = formats;
        for (int place = 0; place < schemas.size(); place++) {
            tables.add(
                    new Routes(
                            schemas.get(place),
                            formats,
                            mappings.get(place),
                            place == 0 ? null : tables.get(0)));
        }
        this.keySchemas = new WriterSchemas(formats.keySchemas(), registry);
        this.valueSchemas = new WriterSchemas(formats.valueSchemas(), registry);
        this.histories =
                new Histories(
                        formats.source().unavailableValue(), this::valueReader, this::keyReader);
        if (formats.value() == Formats.Value.AVRO && !valueSchemas.hasAny()) {
            throw new InvalidRequestException(
                    "Avro values need --schema-registry URL or --value-schema FILE.");
        }
        if (formats.key() == Formats.Key.AVRO && !keySchemas.hasAny()) {
            throw new InvalidRequestException(
                    "Avro keys need --schema-registry URL or --key-schema FILE.");
        }
        formats.protobuf().check(formats, registry.isPresent());
        if (formats.value() == Formats.Value.STRING
                && tables.stream().anyMatch(table -> table.value.whole().isDropped())) {
            throw new InvalidRequestException(
                    "a value that is a plain string needs its column, as in --mapping 'id = key,"
                            + " body = value'.");
        }
        if (formats.readerSchema()
                .filter(reader -> reader.getType() != Schema.Type.RECORD)
                .isPresent()) {
            throw new InvalidRequestException("--reader-schema must define a record.");
        }
    }

    @Override
    public RecordDecoder get() {
        boolean[] takers = new boolean[tables.size()];
        Arrays.fill(takers, true);
        SharedDraft rows = newDrafts(takers);
        SharedDraft oldRows = newDrafts(takers);
        SharedReader values = new SharedReader(valueReader());
        Function<Routes, RecordDecoder.Meaning> meanings = meanings(values);
        List<RecordDecoder.Target> targets = new ArrayList<>();
        for (Routes table : tables) {
            targets.add(
                    new RecordDecoder.Target(
                            meanings.apply(table),
                            new Drafts(table, formats, rows, oldRows, targets.size())));
        }
        return new RecordDecoder(targets, rows, takers, values::forget);
    }

    private SharedDraft newDrafts(boolean[] takers) {
        boolean areAlike =
                tables.stream()
                                .map(
                                        table ->
                                                List.of(
                                                        table.takesWholeEvents(),
                                                        table.storesDeletedFlag()))
                                .distinct()
                                .count()
                        == 1;
        SharedDraft drafts =
                new SharedDraft(
                        tables.stream().map(table -> table.root.newDraft(formats.nulls())).toList(),
                        takers,
                        areAlike);
        if (formats.value().mayBeDebezium()) {
            drafts.all().treatAsUnchanged(formats.source().unavailableValue());
        }
        return drafts;
    }

    /** Each table has its own meaning, but they share the decoders of values. */
    private Function<Routes, RecordDecoder.Meaning> meanings(Struct.Reader values) {
        Destination value = valueOf(tables);
        return switch (formats.value()) {
            case CSV -> upserts(PlainDecoders.csv(value, formats.dialect()));
            case STRING -> upserts(PlainDecoders.string(value));
            case PROTOBUF -> upserts(protobufValues(value));
            case AVRO -> orProtobuf(protobufValues(value), structs(values, value));
            case JSON, DEBEZIUM, FLATTENED -> structs(values, value);
        };
    }

    private Function<Routes, RecordDecoder.Meaning> structs(
            Struct.Reader values, Destination value) {
        BiConsumer<Struct, MutationBuilder> plain = rowDecoder(value);
        return table -> {
            Keys keys = keysOf(table);
            return new StructValues(
                    formats, values, table, plain, keys, () -> changes(table, keys));
        };
    }

    /** A registry says for each value whether it is Avro or Protobuf. */
    private Function<Routes, RecordDecoder.Meaning> orProtobuf(
            ProtobufData protobuf, Function<Routes, RecordDecoder.Meaning> avro) {
        return table -> {
            RecordDecoder.Meaning usual = avro.apply(table);
            RecordDecoder.Meaning other = upserts(protobuf).apply(table);
            return (message, drafts) ->
                    (protobuf.recognizes(message.value()) ? other : usual).fill(message, drafts);
        };
    }

    private ProtobufData protobufValues(Destination value) {
        return new ProtobufData(value, valueSchemas, formats.protobuf().value());
    }

    private Function<Routes, RecordDecoder.Meaning> upserts(PayloadDecoder values) {
        return table -> new Upserts(keysOf(table), values::decode);
    }

    private static Destination valueOf(List<Routes> all) {
        return Destination.together(all.stream().map(table -> table.value).toList());
    }

    private BiConsumer<Struct, MutationBuilder> rowDecoder(Destination value) {
        StructDecoder decoder = new StructDecoder(value, formats.readerSchema(), formats.source());
        return (row, draft) -> row.decode(decoder, draft);
    }

    private Struct.Reader valueReader() {
        return formats.value() != Formats.Value.JSON && valueSchemas.hasAny()
                ? AvroStruct.readerOf(new Framing(valueSchemas))
                : new JsonStructs();
    }

    private Changes changes(Routes table, Keys keys) {
        List<Routes> all = inEnvelopes();
        Routes own = all.get(tables.indexOf(table));
        return new Changes(
                rows(own, keysOf(own)),
                rowDecoder(valueOf(all)),
                rows(table, keys),
                keyReader(),
                new OldValues(formats.source().logsWholeRows(), histories),
                new Snapshots(this::valueReader),
                formats);
    }

    private synchronized List<Routes> inEnvelopes() {
        if (enveloped.isEmpty()) {
            enveloped.addAll(tables.stream().map(table -> table.inEnvelopes(formats)).toList());
        }
        return enveloped;
    }

    private EventRows rows(Routes of, Keys keys) {
        return new EventRows(
                of,
                keys,
                new KeyFields(of.keyFields(), formats.source()),
                new WithheldValues(of.value.fields(), formats.source(), histories));
    }

    private Struct.Reader keyReader() {
        Struct.Reader avro = AvroStruct.readerOf(new Framing(keySchemas));
        Struct.Reader json = new JsonStructs();
        return switch (formats.key()) {
            case AVRO -> avro;
            case JSON -> json;
            case AUTO -> key -> AutoKey.isAvro(keySchemas, key) ? avro.open(key) : json.open(key);
            default -> key -> null;
        };
    }

    private Keys keysOf(Routes of) {
        return new Keys(
                of.root.schema(),
                keyDecoder(of.namingKey, false),
                of.mappedKey == null ? null : keyDecoder(of.mappedKey, true),
                of.byName());
    }

    /** Also refuses a key whose schema lacks a field that the mapping names. */
    private PayloadDecoder checking(Destination key, PayloadDecoder decoder) {
        if (key.fields() == null) {
            return decoder;
        }
        Struct.Reader reader = keyReader();
        MappedFields mapped = new MappedFields(key, formats, "key.");
        return (payload, draft) -> {
            decoder.decode(payload, draft);
            Struct fields = reader.open(payload);
            if (fields != null && fields.schema() != null) {
                mapped.check(fields);
            }
        };
    }

    private PayloadDecoder keyDecoder(Destination key, boolean isMapped) {
        UnaryOperator<PayloadDecoder> checked =
                decoder -> isMapped ? checking(key, decoder) : decoder;
        ProtobufData protobuf = new ProtobufData(key, keySchemas, formats.protobuf().key());
        return switch (formats.key()) {
            case AVRO -> checked.apply(avroKeys(key));
            case PROTOBUF -> protobuf;
            case JSON -> checked.apply(jsonKeys(key));
            case CSV -> PlainDecoders.csvPrefix(key, formats.dialect());
            case STRING -> PlainDecoders.string(key);
            case INT -> PlainDecoders.integer(key, Integer.BYTES);
            case LONG -> PlainDecoders.integer(key, Long.BYTES);
            case AUTO -> protobuf.orElse(checked.apply(autoKeys(key)));
        };
    }

    private PayloadDecoder autoKeys(Destination key) {
        boolean hasPositions =
                key.whole().isDropped()
                        && key.positions().mapping().rules().stream()
                                .allMatch(rule -> rule.source() instanceof Mapping.Numbered);
        boolean isCsv =
                hasPositions && (formats.value() == Formats.Value.CSV || key.scalar().isDropped());
        PayloadDecoder plain =
                isCsv ? PlainDecoders.csvPrefix(key, formats.dialect()) : PlainDecoders.string(key);
        boolean quotesAreAmbiguous =
                Arrays.stream(key.scalar().targets())
                        .anyMatch(target -> target.type().isEmptyOrdinary());
        PayloadDecoder json = jsonKeys(key);
        return new AutoKey(
                keySchemas,
                avroKeys(key),
                json,
                plain,
                isCsv ? plain : quotesAreAmbiguous ? null : json);
    }

    private PayloadDecoder avroKeys(Destination key) {
        return new AvroData(key, Optional.empty(), formats.source())
                .framedBy(new Framing(keySchemas));
    }

    private PayloadDecoder jsonKeys(Destination key) {
        return new JsonData(key, formats.source());
    }
}
