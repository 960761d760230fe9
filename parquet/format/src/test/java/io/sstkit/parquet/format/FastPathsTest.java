package io.sstkit.parquet.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.cqltype.ValueSource;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.storage.MemoryFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;

/** Our encoders against the library, and the copying of values against the sink. */
class FastPathsTest {
    private static final List<String> TYPES =
            List.of(
                    "boolean",
                    "tinyint",
                    "int",
                    "bigint",
                    "float",
                    "double",
                    "decimal",
                    "date",
                    "timestamp",
                    "text",
                    "blob",
                    "uuid",
                    "list<bigint>",
                    "set<int>",
                    "list<text>",
                    "set<text>",
                    "map<text, bigint>",
                    "map<text, int>");

    private final Random random = new Random(7);

    @Test
    void theLibraryReadsOurRunsInEveryWidth() throws IOException {
        RunEncoder encoder = new RunEncoder();
        for (int width = 1; width <= Integer.SIZE; width++) {
            int[] numbers = new int[random.nextInt(5000)];
            for (int at = 0; at < numbers.length; ) {
                int end =
                        Math.min(
                                numbers.length,
                                at + 1 + random.nextInt(8) / 7 * random.nextInt(200));
                Arrays.fill(numbers, at, end, (int) random.nextLong(1L << width));
                at = end;
            }
            int[] padded = Arrays.copyOf(numbers, RunEncoder.padded(numbers.length));
            byte[] runs = encoder.encode(padded, numbers.length, width).toByteArray();
            if (width <= Byte.SIZE) {
                byte[] levels = new byte[padded.length];
                IntStream.range(0, numbers.length).forEach(i -> levels[i] = (byte) numbers[i]);
                assertThat(encoder.encode(levels, numbers.length, width).toByteArray())
                        .isEqualTo(runs);
            }
            RunLengthBitPackingHybridDecoder judge =
                    new RunLengthBitPackingHybridDecoder(width, new ByteArrayInputStream(runs));
            int[] read = new int[numbers.length];
            for (int i = 0; i < read.length; i++) {
                read[i] = judge.readInt();
            }
            assertThat(read).as("width %d", width).isEqualTo(numbers);
        }
    }

    @Test
    void valuesComeBackWithTheBoundsThatTheLibraryFinds() {
        for (String name : TYPES) {
            for (int distinct : new int[] {1, 30, 3000}) {
                List<byte[]> values = values(name, distinct, 3000);
                ParquetFile file = write(name, values);

                assertThat(read(file, typeOf(name), false)).as(name).isEqualTo(inHex(values));
                file.schema.columns.forEach(column -> checkBounds(file, column));
            }
        }
    }

    @Test
    void aDictionaryThatOutgrowsItsLimitGivesWayToPlainPages() {
        List<byte[]> values = new ArrayList<>(values("uuid", 10, 25_000));
        values.addAll(values("uuid", 200_000, 110_000));
        ParquetFile file = write("uuid", values);

        assertThat(file.chunk(0, file.schema.columns.get(0)).encodings)
                .contains(Encoding.PLAIN, Encoding.PLAIN_DICTIONARY);
        assertThat(read(file, typeOf("uuid"), true)).isEqualTo(inHex(values));
        checkBounds(file, file.schema.columns.get(0));
    }

    @Test
    void stretchesOfAnySizeHaveTheRowsOfTheirGroupHoweverLateTheyAreRead() {
        for (String name : List.of("decimal", "text", "map<text, int>")) {
            List<byte[]> values = values(name, name.equals("text") ? 20_000 : 50, 25_000);
            ParquetFile file = write(name, values);
            RowSplitter splitter = new RowSplitter(file, file.fields());
            List<Supplier<List<String>>> stretches = new ArrayList<>();
            for (int rows = 1; rows > 0; ) {
                FieldReader[] readers = {new FieldReader(file, file.fields().get(0), false)};
                int count = splitter.next(readers, new ByteWriter(0), 1 << random.nextInt(16));
                stretches.add(() -> read(readers[0], count, typeOf(name)));
                if (random.nextBoolean()) {
                    splitter.readAhead();
                }
                rows = count;
            }

            assertThat(stretches).hasSizeGreaterThan(20);
            assertThat(stretches.stream().flatMap(each -> each.get().stream()).toList())
                    .as(name)
                    .isEqualTo(inHex(values));
        }
    }

    @Test
    void copyingGivesWhatTheSinkGivesForEveryPairOfTypes() {
        for (String from : TYPES) {
            List<byte[]> values = values(from, 300, 300);
            if (from.contains("text")) {
                // The files of other writers may hold text that is not UTF-8.
                values.stream().filter(value -> value != null).forEach(this::breakText);
            }
            ParquetFile file = write(from, values);
            for (String to : TYPES) {
                assertThat(read(file, typeOf(to), true))
                        .as("%s to %s", from, to)
                        .isEqualTo(read(file, typeOf(to), false));
            }
        }
    }

    private void breakText(byte[] value) {
        for (int i = 0; i < value.length; i++) {
            value[i] = value[i] == (byte) 0xC3 && random.nextInt(9) == 0 ? (byte) 0xFF : value[i];
        }
    }

    private static void checkBounds(ParquetFile file, ParquetColumn column) {
        Statistics<?> judge = Statistics.createStats(column.descriptor().getPrimitiveType());
        boolean hasNaN = false;
        ColumnCursor cursor = new ColumnCursor(file, column);
        for (cursor.open(0); cursor.row < file.rows(); cursor.next()) {
            if (cursor.hasValue()) {
                hasNaN |= !update(judge, cursor);
            } else {
                judge.incrementNumNulls();
            }
        }
        ColumnMetaData chunk = file.chunk(0, column);
        boolean isBounded = judge.hasNonNullValue() && !hasNaN;
        assertThat(chunk.statistics.null_count).isEqualTo(judge.getNumNulls());
        assertThat(chunk.statistics.getMin_value())
                .isEqualTo(isBounded ? judge.getMinBytes() : null);
        assertThat(chunk.statistics.getMax_value())
                .isEqualTo(isBounded ? judge.getMaxBytes() : null);
    }

    /** Returns false for NaN. */
    private static boolean update(Statistics<?> judge, ColumnCursor at) {
        switch (at.column.element().type) {
            case BOOLEAN -> judge.updateStats(at.number() != 0);
            case INT32 -> judge.updateStats((int) at.number());
            case INT64 -> judge.updateStats(at.number());
            case FLOAT -> {
                judge.updateStats(Float.intBitsToFloat((int) at.number()));
                return !Float.isNaN(Float.intBitsToFloat((int) at.number()));
            }
            case DOUBLE -> {
                judge.updateStats(Double.longBitsToDouble(at.number()));
                return !Double.isNaN(Double.longBitsToDouble(at.number()));
            }
            default ->
                    judge.updateStats(
                            Binary.fromReusedByteArray(at.array(), at.offset(), at.length()));
        }
        return true;
    }

    private static ParquetFile write(String name, List<byte[]> values) {
        ExportField field = new ExportField("v", typeOf(name));
        values.forEach(value -> field.measure(source(field.type(), value)));
        RowGroupBuilder builder = new RowGroupBuilder(List.of(field));
        // The builder is used again for each group, so the first must leave nothing behind.
        values.stream().limit(50).forEach(value -> add(value, builder));
        builder.finish(50);
        values.forEach(value -> add(value, builder));
        FileFrame frame = RowGroupBuilder.frameFor(List.of(field));
        ByteWriter file = new ByteWriter();
        frame.writeStart(file);
        frame.add(builder.finish(values.size()), file::write);
        frame.writeEnd(file);
        return new ParquetFile(new MemoryFile("v.parquet", file.toByteArray()));
    }

    private static void add(byte[] value, RowGroupBuilder builder) {
        builder.add(0, value == null ? Bytes.EMPTY : value, 0, value == null ? -1 : value.length);
    }

    private static ValueSource source(CqlType type, byte[] value) {
        return value == null
                ? new ValueSource().open(type, Bytes.EMPTY, 0, -1)
                : new ValueSource().open(type, value, 0, value.length);
    }

    /** Each row's bytes in hex, "null", or why it was refused. */
    private static List<String> read(ParquetFile file, CqlType type, boolean copies) {
        FieldReader reader = new FieldReader(file, file.fields().get(0), false);
        if (copies) {
            reader.copyingTo(type, TextOptions.DEFAULT);
        }
        reader.open(0);
        return read(reader, file.rows(), type);
    }

    private static List<String> read(FieldReader reader, long count, CqlType type) {
        ValueSink sink = ValueSink.forRecords();
        List<String> rows = new ArrayList<>();
        for (long row = 0; row < count; row++) {
            ByteWriter out = new ByteWriter(0);
            try {
                if (reader.copyNext(out)) {
                    rows.add(HexFormat.of().formatHex(out.toByteArray()));
                } else {
                    reader.next(sink.open(type, TextOptions.DEFAULT, out), out);
                    rows.add(sink.wasNull() ? "null" : HexFormat.of().formatHex(out.toByteArray()));
                }
            } catch (MalformedValueException e) {
                rows.add(e.getMessage());
            }
        }
        return rows;
    }

    private static List<String> inHex(List<byte[]> values) {
        return values.stream().map(v -> v == null ? "null" : HexFormat.of().formatHex(v)).toList();
    }

    private static CqlType typeOf(String name) {
        return SchemaParser.parse("CREATE TABLE t (k int PRIMARY KEY, v " + name + ")")
                .column("v")
                .type();
    }

    private List<byte[]> values(String name, int distinct, int count) {
        CqlType type = typeOf(name);
        List<byte[]> pool = new ArrayList<>();
        while (pool.size() < distinct) {
            byte[] text = literal(type, distinct).getBytes(StandardCharsets.UTF_8);
            ByteWriter value = new ByteWriter(0);
            type.parseLiteral(text, 0, text.length, TextOptions.DEFAULT, value);
            pool.add(value.toByteArray());
        }
        return Stream.generate(
                        () -> random.nextInt(9) == 0 ? null : pool.get(random.nextInt(distinct)))
                .limit(count)
                .toList();
    }

    private String literal(CqlType type, int distinct) {
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        boolean isList = type.kind() == CqlType.Kind.LIST;
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.toString(random.nextBoolean());
            case TINYINT -> Byte.toString((byte) number);
            case INT -> Integer.toString((int) number);
            case BIGINT -> Long.toString(number);
            case TIMESTAMP -> "'" + Instant.ofEpochMilli(number >> 20) + "'";
            case FLOAT, DOUBLE -> random.nextInt(1000) == 0 ? "NaN" : Double.toString(number / 7.0);
            case DECIMAL ->
                    BigDecimal.valueOf(distinct > 100 ? number : (int) number, random.nextInt(4))
                            .toPlainString();
            case DATE -> "'" + (1000 + random.nextInt(2000)) + "-03-01'";
            case TEXT ->
                    "'"
                            + List.of("", "é", "same start ").get(random.nextInt(3))
                            + (number == 0 ? "" : number)
                            + "'";
            case BLOB -> "0x" + HexFormat.of().toHexDigits(number, 2 * random.nextInt(9));
            case UUID -> new UUID(number, random.nextLong()).toString();
            default ->
                    IntStream.range(0, random.nextInt(5))
                            .mapToObj(
                                    i ->
                                            type.subtypes().stream()
                                                    .map(part -> literal(part, distinct))
                                                    .collect(Collectors.joining(": ")))
                            .collect(
                                    Collectors.joining(
                                            ", ", isList ? "[" : "{", isList ? "]" : "}"));
        };
    }
}
