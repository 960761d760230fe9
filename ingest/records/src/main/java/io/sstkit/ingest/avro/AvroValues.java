package io.sstkit.ingest.avro;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType.Kind;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Expected;
import io.sstkit.core.type.CqlDuration;
import io.sstkit.ingest.connect.ConnectType;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Schema;

/** Compiles an Avro schema into a reader that tells a {@link ValueSink} what each value is. */
final class AvroValues {
    private static final int DURATION_SIZE = 12;
    private static final int UUID_SIZE = 16;

    /** Reads one value into the sink. Immutable. */
    interface Reader {
        void read(AvroInput in, ValueSink sink);
    }

    /** Each record is compiled once, so that compiling a recursive schema terminates. */
    private final IdentityHashMap<Schema, Reader> records = new IdentityHashMap<>();

    private AvroValues() {}

    static Reader readerOf(Schema schema) {
        return new AvroValues().of(schema);
    }

    private Reader of(Schema schema) {
        ConnectType connect = AvroConnectTypes.of(schema);
        return connect == null ? ofAvroType(schema) : ofConnectType(connect, schema);
    }

    private Reader ofConnectType(ConnectType type, Schema schema) {
        if (type.form() == ConnectType.Form.VARIABLE_DECIMAL) {
            return (in, sink) -> {
                int scale = (int) in.readLong();
                long length = in.readLong();
                sink.putDecimal(in.array(), in.take(length), (int) length, scale);
            };
        }
        return switch (schema.getType()) {
            case INT, LONG -> (in, sink) -> type.putLong(in.readLong(), sink);
            case STRING ->
                    (in, sink) -> {
                        long length = in.readLong();
                        type.putString(in.array(), in.take(length), (int) length, sink);
                    };
            case BYTES ->
                    (in, sink) -> {
                        long length = in.readLong();
                        type.putBytes(in.array(), in.take(length), (int) length, sink);
                    };
            default -> ofAvroType(schema);
        };
    }

    private Reader ofAvroType(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> (in, sink) -> sink.putNull();
            case BOOLEAN -> (in, sink) -> sink.putBoolean(in.array()[in.take(1)] != 0);
            case INT, LONG -> {
                LogicalTime time = LogicalTime.of(schema);
                yield time == null
                        ? (in, sink) -> sink.putLong(in.readLong())
                        : (in, sink) -> sink.putTime(time.kind(), in.readLong(), time.unit());
            }
            case FLOAT -> (in, sink) -> sink.putFloat(in.readFloat());
            case DOUBLE -> (in, sink) -> sink.putDouble(in.readDouble());
            case STRING -> AvroValues::readString;
            case ENUM -> {
                List<String> symbols = schema.getEnumSymbols();
                yield (in, sink) -> sink.putText(symbols.get(in.readIndex(symbols.size())));
            }
            case BYTES, FIXED -> bytes(schema);
            case UNION -> {
                Reader[] branches = schema.getTypes().stream().map(this::of).toArray(Reader[]::new);
                yield (in, sink) -> branches[in.readIndex(branches.length)].read(in, sink);
            }
            case RECORD -> records.containsKey(schema) ? records.get(schema) : record(schema);
            case ARRAY -> array(schema.getElementType());
            case MAP -> map(of(schema.getValueType()));
        };
    }

    private static void readString(AvroInput in, ValueSink sink) {
        long length = in.readLong();
        sink.putText(in.array(), in.take(length), (int) length);
    }

    private Reader record(Schema schema) {
        String[] names = schema.getFields().stream().map(Schema.Field::name).toArray(String[]::new);
        Reader[] fields = new Reader[names.length];
        Reader record =
                (in, sink) -> {
                    sink.begin(ValueKind.STRUCT);
                    for (int i = 0; i < fields.length; i++) {
                        sink.field(names[i]);
                        fields[i].read(in, sink);
                    }
                    sink.end();
                };
        records.put(schema, record);
        schema.getFields().forEach(field -> fields[field.pos()] = of(field.schema()));
        return record;
    }

    private Reader array(Schema item) {
        Reader list = items(ValueKind.LIST, of(item));
        List<Schema.Field> pair =
                item.getType() == Schema.Type.RECORD ? item.getFields() : List.of();
        if (pair.size() != 2 || pair.get(0).name().equals("value")) {
            return list;
        }
        // Avro's maps have only string keys, so others travel as an array of pairs.
        Reader map = items(ValueKind.MAP, of(pair.get(0).schema()), of(pair.get(1).schema()));
        return (in, sink) -> (sink.expected().kind() == Kind.MAP ? map : list).read(in, sink);
    }

    private static Reader map(Reader values) {
        Reader name = (in, sink) -> sink.field(in.readString());
        Reader map = items(ValueKind.MAP, AvroValues::readString, values);
        Reader struct = items(ValueKind.STRUCT, name, values);
        return (in, sink) -> (sink.expected().kind() == Kind.USER ? struct : map).read(in, sink);
    }

    private static Reader items(ValueKind kind, Reader... parts) {
        return (in, sink) -> {
            sink.begin(kind);
            for (long count = in.readItemCount(); count > 0; count = in.readItemCount()) {
                for (long i = 0; i < count; i++) {
                    for (Reader part : parts) {
                        part.read(in, sink);
                    }
                }
            }
            sink.end();
        };
    }

    private static Reader bytes(Schema schema) {
        int size = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
        Reader raw =
                (in, sink) -> {
                    long length = size < 0 ? in.readLong() : size;
                    sink.putBytes(in.array(), in.take(length), (int) length);
                };
        Reader logical =
                switch (LogicalTime.logicalName(schema)) {
                    case "decimal" -> decimal(size, scaleOf(schema));
                    case "big-decimal" -> AvroValues::readBigDecimal;
                    case "duration" -> size == DURATION_SIZE ? AvroValues::readDuration : raw;
                    case "uuid" -> size == UUID_SIZE ? AvroValues::readUuid : raw;
                    default -> raw;
                };
        return (in, sink) -> (sink.expected().kind() == Kind.BLOB ? raw : logical).read(in, sink);
    }

    private static Reader decimal(int size, int scale) {
        return (in, sink) -> {
            long length = size < 0 ? in.readLong() : size;
            sink.putDecimal(in.array(), in.take(length), (int) length, scale);
        };
    }

    private static int scaleOf(Schema schema) {
        Object scale = schema.getObjectProp("scale");
        if (scale == null
                && schema.getObjectProp("connect.parameters") instanceof Map<?, ?> parameters) {
            scale = parameters.get("scale");
        }
        try {
            return scale == null ? 0 : Integer.parseInt(scale.toString());
        } catch (NumberFormatException e) {
            throw Expected.but("a whole number as the scale of an Avro decimal", scale.toString());
        }
    }

    /** Its bytes hold the unscaled value as bytes, and then the scale as an int. */
    private static void readBigDecimal(AvroInput in, ValueSink sink) {
        in.readLong();
        long length = in.readLong();
        sink.putDecimal(in.array(), in.take(length), (int) length, (int) in.readLong());
    }

    /** Months, days and milliseconds, each an unsigned little-endian int. */
    private static void readDuration(AvroInput in, ValueSink sink) {
        int months = in.readFixedInt();
        int days = in.readFixedInt();
        long millis = Integer.toUnsignedLong(in.readFixedInt());
        if (months < 0 || days < 0) {
            throw new MalformedValueException("expected a duration within 2^31 months and days");
        }
        sink.putDuration(new CqlDuration(months, days, TimeUnit.MILLISECONDS.toNanos(millis)));
    }

    private static void readUuid(AvroInput in, ValueSink sink) {
        int at = in.take(UUID_SIZE);
        sink.putUuid(Bytes.getLong(in.array(), at), Bytes.getLong(in.array(), at + Long.BYTES));
    }
}
