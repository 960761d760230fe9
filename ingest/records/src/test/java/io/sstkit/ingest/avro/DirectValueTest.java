package io.sstkit.ingest.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.Nulls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.util.Arrays;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The general readers judge the fast path, and Avro's own encoder judges the numbers. */
class DirectValueTest {
    private final Random random = new Random(20);
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
    private final AvroInput in = new AvroInput();

    @Test
    void readsNumbersOfEveryLength() throws IOException {
        long[] numbers = new long[10_000];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = random.nextLong() >> random.nextInt(Long.SIZE);
            encoder.writeLong(numbers[i]);
        }
        in.wrap(bytes.toByteArray(), 0, bytes.size());
        for (long number : numbers) {
            assertThat(in.readLong()).isEqualTo(number);
        }
        assertThat(in.remaining()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
                    boolean                | 'boolean'
                    int                    | 'long'
                    bigint                 | ['null', 'string', 'long']
                    float                  | 'float'
                    double                 | ['double', 'null']
                    text                   | 'string'
                    ascii                  | ['null', 'string']
                    varint                 | 'string'
                    date                   | {'type': 'int', 'logicalType': 'date'}
                    int                    | {'type': 'int', 'logicalType': 'date'}
                    timestamp              | {'type': 'long', 'logicalType': 'timestamp-millis'}
                    set<text>              | {'type': 'array', 'items': 'string'}
                    list<int>              | {'type': 'array', 'items': ['null', 'int']}
                    frozen<set<double>>    | {'type': 'array', 'items': 'double'}
                    map<text, int>         | ['null', {'type': 'map', 'values': 'int'}]
                    map<int, frozen<set<bigint>>> | {'type': 'map', 'values': {'type': 'array', 'items': 'long'}}
                    """)
    void writesWhatTheGeneralReaderDoes(String type, String avro) throws IOException {
        Schema schema = new Schema.Parser().parse(avro.replace('\'', '"'));
        FieldBinder binder =
                new FieldBinder(
                        SchemaParser.parse("CREATE TABLE t (k int PRIMARY KEY, v " + type + ")"),
                        Mapping.BY_NAME,
                        TextOptions.DEFAULT,
                        Clock.systemUTC());
        FieldTarget target = binder.bind("v", -1).targets()[0];
        MutationBuilder draft = binder.newDraft(Nulls.BY_FORMAT);
        DirectValue direct = DirectValue.of(schema, target.type(), TextOptions.DEFAULT);
        int taken = 0;
        for (int round = 0; round < 1_000; round++) {
            bytes.reset();
            write(schema);
            byte[] data = bytes.toByteArray();
            if (round % 4 == 0) {
                data[random.nextInt(data.length)] = (byte) random.nextInt();
            }
            draft.values().clear();
            if (direct.put(in.wrap(data, 0, data.length), target, draft)) {
                int end = in.position();
                ByteWriter general = new ByteWriter();
                in.sink.open(target.type(), TextOptions.DEFAULT, general);
                AvroValues.readerOf(schema).read(in.wrap(data, 0, data.length), in.sink);
                assertThat(draft.values().toByteArray())
                        .as(Arrays.toString(data))
                        .isEqualTo(general.toByteArray());
                assertThat(end).isEqualTo(in.position());
                taken++;
            } else {
                assertThat(in.position() + draft.values().size()).isZero();
            }
        }
        assertThat(taken).isGreaterThan(100);
    }

    private void write(Schema schema) throws IOException {
        switch (schema.getType()) {
            case BOOLEAN -> encoder.writeBoolean(random.nextBoolean());
            case INT -> encoder.writeInt(random.nextInt() >> random.nextInt(Integer.SIZE));
            case LONG -> encoder.writeLong(random.nextLong() >> random.nextInt(Long.SIZE));
            case FLOAT -> encoder.writeFloat(Float.intBitsToFloat(random.nextInt()));
            case DOUBLE -> encoder.writeDouble(Double.longBitsToDouble(random.nextLong()));
            case STRING -> writeString();
            case UNION -> {
                int branch = random.nextInt(schema.getTypes().size());
                encoder.writeIndex(branch);
                write(schema.getTypes().get(branch));
            }
            case ARRAY, MAP -> writeBlocks(schema);
            default -> encoder.writeNull();
        }
    }

    private void writeString() throws IOException {
        int choice = random.nextInt(20);
        encoder.writeString(choice == 0 ? "" : choice == 1 ? "東京" : "" + random.nextInt(12));
    }

    private void writeBlocks(Schema schema) throws IOException {
        boolean isMap = schema.getType() == Schema.Type.MAP;
        for (int count = random.nextInt(3); count > 0; count = random.nextInt(3)) {
            encoder.writeLong(count);
            for (int i = 0; i < count; i++) {
                if (isMap) {
                    writeString();
                }
                write(isMap ? schema.getValueType() : schema.getElementType());
            }
        }
        encoder.writeLong(0);
    }
}
