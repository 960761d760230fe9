package io.sstkit.ingest.protobuf;

import static io.sstkit.ingest.protobuf.WireIndex.NONE;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.sstkit.core.cqltype.CqlType.Kind;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlDuration;
import io.sstkit.ingest.protobuf.MessageLayout.Field;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Compiles descriptors into readers that tell a sink what each value is. For one thread. */
final class ProtobufValues {
    private static final long BILLION = 1_000_000_000;
    private static final long DAY = TimeUnit.DAYS.toSeconds(1);

    /** Beyond so many seconds, nanoseconds do not fit a long. That is 292 years. */
    private static final long MAX_SECONDS_IN_NANOS = Long.MAX_VALUE / BILLION - 1;

    /** Protobuf's own limit: 10,000 years. */
    private static final long MAX_SECONDS = 315_576_000_000L;

    /** Puts the value of a chain of entries into the sink. */
    interface Reader {
        void read(int chain);
    }

    /** Takes a Timestamp or a Duration. */
    interface SecondsReader {
        void read(long seconds, int nanos);
    }

    private final WireIndex in;
    private final ValueSink sink;

    /** Each message is compiled once, so that compiling a recursive message terminates. */
    private final Map<Descriptor, Reader> messages = new HashMap<>();

    ProtobufValues(WireIndex in, ValueSink sink) {
        this.in = in;
        this.sink = sink;
    }

    Reader of(FieldDescriptor field) {
        if (field.isMapField()) {
            return map(new MessageLayout(field.getMessageType()));
        }
        Reader single = single(field);
        if (!field.isRepeated()) {
            return single;
        }
        return chain -> {
            sink.begin(ValueKind.LIST);
            for (int entry = chain; entry != NONE; entry = in.next(entry)) {
                single.read(in.alone(entry));
            }
            sink.end();
        };
    }

    private Reader single(FieldDescriptor field) {
        return switch (field.getType()) {
            case BOOL -> entry -> sink.putBoolean(in.bits(entry) != 0);
            case INT32, SFIXED32 -> entry -> sink.putLong(in.intOf(entry));
            case INT64, SFIXED64 -> entry -> sink.putLong(in.bits(entry));
            case UINT32, FIXED32 -> entry -> sink.putLong(Integer.toUnsignedLong(in.intOf(entry)));
            case UINT64, FIXED64 -> entry -> putUnsigned(in.bits(entry));
            case SINT32 -> entry -> sink.putLong(CodedInputStream.decodeZigZag32(in.intOf(entry)));
            case SINT64 -> entry -> sink.putLong(CodedInputStream.decodeZigZag64(in.bits(entry)));
            case FLOAT -> entry -> sink.putFloat(Float.intBitsToFloat(in.intOf(entry)));
            case DOUBLE -> entry -> sink.putDouble(Double.longBitsToDouble(in.bits(entry)));
            case STRING -> entry -> sink.putText(in.array(), in.offset(entry), in.length(entry));
            case BYTES -> entry -> sink.putBytes(in.array(), in.offset(entry), in.length(entry));
            case ENUM -> symbols(field.getEnumType());
            case MESSAGE, GROUP -> of(field.getMessageType());
        };
    }

    private void putUnsigned(long bits) {
        if (bits >= 0) {
            sink.putLong(bits);
        } else {
            sink.putNumber(Long.toUnsignedString(bits));
        }
    }

    /** A number that has no name stays a number, as in Protobuf's JSON. */
    private Reader symbols(EnumDescriptor type) {
        if (type.getFullName().equals("google.protobuf.NullValue")) {
            return entry -> sink.putNull();
        }
        return entry -> {
            int number = in.intOf(entry);
            EnumValueDescriptor symbol = type.findValueByNumber(number);
            if (symbol == null || ValueKind.of(sink.expected()) == ValueKind.NUMBER) {
                sink.putLong(number);
            } else {
                sink.putText(symbol.getName());
            }
        };
    }

    private Reader map(MessageLayout pair) {
        Reader key = of(pair.fields[0].descriptor);
        Reader value = of(pair.fields[1].descriptor);
        boolean hasNames = pair.fields[0].descriptor.getType() == FieldDescriptor.Type.STRING;
        return chain -> {
            boolean isStruct = hasNames && sink.expected().kind() == Kind.USER;
            sink.begin(isStruct ? ValueKind.STRUCT : ValueKind.MAP);
            for (int entry = chain; entry != NONE; entry = in.next(entry)) {
                int frame = in.open(pair, in.alone(entry));
                if (isStruct) {
                    sink.field(in.string(in.first(frame, 0)));
                } else {
                    key.read(in.first(frame, 0));
                }
                value.read(in.first(frame, 1));
                in.close(frame);
            }
            sink.end();
        };
    }

    Reader of(Descriptor message) {
        Reader known = messages.get(message);
        if (known != null) {
            return known;
        }
        MessageLayout layout = new MessageLayout(message);
        Reader[] fields = new Reader[layout.fields.length];
        Reader reader =
                switch (WellKnown.of(message)) {
                    case TIMESTAMP -> seconds(message, this::putTimestamp);
                    case DURATION -> seconds(message, this::putDuration);
                    case DATE -> opened(layout, this::putDate);
                    case TIME_OF_DAY -> opened(layout, this::putTimeOfDay);
                    case DECIMAL -> opened(layout, this::putDecimal);
                    case WRAPPER -> opened(layout, frame -> fields[0].read(in.first(frame, 0)));
                    case JSON_VALUE -> opened(layout, frame -> putJsonValue(frame, fields));
                    case NONE -> opened(layout, frame -> putStruct(frame, layout, fields));
                };
        messages.put(message, reader);
        message.getFields().forEach(field -> fields[field.getIndex()] = of(field));
        return reader;
    }

    /** Takes a message that has been opened. */
    private interface FrameReader {
        void read(int frame);
    }

    private Reader opened(MessageLayout layout, FrameReader reader) {
        return chain -> {
            int frame = in.open(layout, chain);
            try {
                reader.read(frame);
            } catch (DateTimeException e) {
                throw new MalformedValueException(
                        "invalid " + layout.descriptor.getFullName() + ": " + e.getMessage(), e);
            }
            in.close(frame);
        };
    }

    private void putStruct(int frame, MessageLayout layout, Reader[] readers) {
        boolean goesByPosition = sink.expected().kind() == Kind.TUPLE;
        sink.begin(ValueKind.STRUCT);
        for (Field field : layout.fields) {
            int chain = in.first(frame, field.index);
            if (chain != NONE || !field.hasPresence) {
                sink.field(field.name);
                readers[field.index].read(chain);
            } else if (goesByPosition) {
                sink.putNull();
            }
        }
        sink.end();
    }

    private void putJsonValue(int frame, Reader[] kinds) {
        for (int kind = 0; kind < kinds.length; kind++) {
            if (in.first(frame, kind) != NONE) {
                kinds[kind].read(in.first(frame, kind));
                return;
            }
        }
        sink.putNull();
    }

    Reader seconds(Descriptor message, SecondsReader reader) {
        return opened(
                new MessageLayout(message),
                frame -> {
                    long seconds = in.bits(in.first(frame, 0));
                    int nanos = intOf(frame, 1);
                    if (seconds < -MAX_SECONDS
                            || seconds > MAX_SECONDS
                            || Math.abs((long) nanos) >= BILLION) {
                        throw new DateTimeException(seconds + " s and " + nanos + " ns");
                    }
                    reader.read(seconds, nanos);
                });
    }

    private void putTimestamp(long seconds, int nanos) {
        if (Math.abs(seconds) <= MAX_SECONDS_IN_NANOS) {
            sink.putTime(ValueKind.INSTANT, seconds * BILLION + nanos, TimeUnit.NANOSECONDS);
        } else {
            sink.putText(Instant.ofEpochSecond(seconds, nanos).toString());
        }
    }

    private void putDuration(long seconds, int nanos) {
        if (Long.signum(seconds) * nanos < 0) {
            throw new DateTimeException("its seconds and nanoseconds differ in sign");
        }
        if (Math.abs(seconds) <= MAX_SECONDS_IN_NANOS) {
            sink.putTime(ValueKind.DURATION, seconds * BILLION + nanos, TimeUnit.NANOSECONDS);
        } else {
            sink.putDuration(
                    new CqlDuration(0, (int) (seconds / DAY), seconds % DAY * BILLION + nanos));
        }
    }

    private void putDate(int frame) {
        if (intOf(frame, 0) == 0) {
            throw new DateTimeException("it has no year");
        }
        LocalDate date = LocalDate.of(intOf(frame, 0), intOf(frame, 1), intOf(frame, 2));
        sink.putTime(ValueKind.DATE, date.toEpochDay(), TimeUnit.DAYS);
    }

    private void putTimeOfDay(int frame) {
        LocalTime time =
                LocalTime.of(intOf(frame, 0), intOf(frame, 1), intOf(frame, 2), intOf(frame, 3));
        sink.putTime(ValueKind.TIME, time.toNanoOfDay(), TimeUnit.NANOSECONDS);
    }

    private void putDecimal(int frame) {
        int digits = in.first(frame, 0);
        sink.putDecimal(in.array(), in.offset(digits), in.length(digits), intOf(frame, 2));
    }

    private int intOf(int frame, int field) {
        return in.intOf(in.first(frame, field));
    }
}
