package io.sstkit.ingest.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.PublicCases;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.Spelling;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.type.CqlDuration;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Avro's own reader judges every container file that other projects test with. Those files are not
 * part of this project, and without them this is skipped.
 */
class PublicAvroTest {
    @TempDir Path scratch;

    @Test
    void everyFileLoadsAsAvroReadsIt() throws IOException {
        for (Path file : PublicCases.files("avro", ".avro")) {
            try (DataFileReader<GenericRecord> reader =
                    new DataFileReader<>(file.toFile(), new InFileOrder())) {
                List<GenericRecord> records = new ArrayList<>();
                reader.forEach(records::add);
                check(file, reader.getSchema(), records);
            }
        }
    }

    /** Each file is loaded under its drafted schema, and rows are compared in any order. */
    private void check(Path file, Schema schema, List<GenericRecord> records) {
        DraftResult draft = new DraftJob("t").run(List.of(file));
        Loads table = new Loads(scratch, draft.cql());
        table.run(file).expect(0);

        TableSchema parsed = SchemaParser.parse(draft.cql());
        List<String> names =
                SchemaParser.declaredColumns("t", draft.cql(), null, null)
                        .subList(0, schema.getFields().size());
        List<String> expected = new ArrayList<>();
        for (GenericRecord record : records) {
            List<String> values = new ArrayList<>();
            for (Schema.Field field : schema.getFields()) {
                CqlType type = parsed.column(names.get(field.pos())).type();
                Object value = record.get(field.pos());
                byte[] bytes =
                        value == null
                                ? null
                                : JavaValues.toBytes(
                                        type,
                                        type.equals(Types.TEXT)
                                                ? toText(field.schema(), value)
                                                : toJava(field.schema(), value));
                values.add(bytes == null ? "" : type.format(Spelling.TEXT, bytes, 0, bytes.length));
            }
            expected.add(values.toString());
        }
        assertThat(
                        parse(
                                table.export(
                                        parsed.partitionKey().get(0).cqlName()
                                                + " AS first, \""
                                                + String.join("\", \"", names)
                                                + '"',
                                        "csv")))
                .as("%s", file)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static List<String> parse(String csv) {
        try (CSVParser parser = CSVFormat.RFC4180.parse(new StringReader(csv))) {
            return parser.stream()
                    .skip(1)
                    .map(record -> record.toList().subList(1, record.size()).toString())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** No CQL collection holds a null, and no timestamp microseconds, so those are kept as text. */
    private static String toText(Schema schema, Object value) {
        if (value instanceof Long) {
            String instant = toJava(schema, value).toString();
            return schema.toString().contains("local-")
                    ? LocalDateTime.ofInstant(Instant.parse(instant), ZoneOffset.UTC).toString()
                    : instant;
        }
        return value instanceof CharSequence || value instanceof GenericData.EnumSymbol
                ? value.toString()
                : GenericData.get().toString(value);
    }

    private static List<Schema> branches(Schema union) {
        return union.getTypes().stream().filter(branch -> !branch.isNullable()).toList();
    }

    private static Object toJava(Schema schema, Object value) {
        if (value == null) {
            return null;
        }
        String logical = Objects.toString(schema.getProp("logicalType"), "");
        if (logical.contains("timestamp")) {
            return Instant.EPOCH.plus(
                    (Long) value,
                    ChronoUnit.valueOf(
                            logical.substring(logical.lastIndexOf('-') + 1)
                                    .toUpperCase(Locale.ROOT)));
        }
        return switch (schema.getType()) {
            case UNION ->
                    branches(schema).size() == 1
                            ? toJava(branches(schema).get(0), value)
                            : value.toString();
            case ARRAY ->
                    ((List<?>) value)
                            .stream()
                                    .map(element -> toJava(schema.getElementType(), element))
                                    .toList();
            case MAP ->
                    ((Map<?, ?>) value)
                            .entrySet().stream()
                                    .collect(
                                            Collectors.toMap(
                                                    entry -> entry.getKey().toString(),
                                                    entry ->
                                                            toJava(
                                                                    schema.getValueType(),
                                                                    entry.getValue())));
            case RECORD ->
                    schema.getFields().stream()
                            .map(
                                    field ->
                                            toJava(
                                                    field.schema(),
                                                    ((GenericRecord) value).get(field.pos())))
                            .toList();
            case STRING, ENUM -> value.toString();
            case BYTES, FIXED ->
                    fromBytes(
                            schema,
                            logical,
                            value instanceof GenericFixed fixed
                                    ? ByteBuffer.wrap(fixed.bytes())
                                    : (ByteBuffer) value);
            default -> value;
        };
    }

    private static Object fromBytes(Schema schema, String logical, ByteBuffer bytes) {
        if (logical.equals("duration")) {
            bytes.order(ByteOrder.LITTLE_ENDIAN);
            return new CqlDuration(
                    bytes.getInt(),
                    bytes.getInt(),
                    Integer.toUnsignedLong(bytes.getInt()) * 1_000_000);
        }
        return logical.equals("decimal")
                ? new Conversions.DecimalConversion()
                        .fromBytes(bytes, schema, LogicalTypes.fromSchema(schema))
                : bytes;
    }

    /** Avro's own reader, but its maps keep the order of their entries. */
    private static final class InFileOrder extends GenericDatumReader<GenericRecord> {
        InFileOrder() {
            super(null, null, new GenericData().setFastReaderEnabled(false));
        }

        @Override
        protected Object newMap(Object old, int size) {
            return new LinkedHashMap<>();
        }
    }
}
