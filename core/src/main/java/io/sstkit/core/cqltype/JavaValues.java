package io.sstkit.core.cqltype;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.Inets;
import io.sstkit.core.type.CqlDuration;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Java objects to and from serialized values.
 *
 * <table>
 *   <caption>Classes by type</caption>
 *   <tr><th>Type<th>Read as<th>Also written from
 *   <tr><td>text, ascii<td>String<td>any CharSequence, UUID, an enum
 *   <tr><td>blob<td>ByteBuffer<td>byte[]
 *   <tr><td>boolean<td>Boolean<td>
 *   <tr><td>numbers<td>Byte, Short, Integer, Long, BigInteger, BigDecimal, Float, Double<td>any Number that fits
 *   <tr><td>timestamp<td>Instant<td>Date, OffsetDateTime, ZonedDateTime, LocalDateTime, LocalDate
 *   <tr><td>date, time<td>LocalDate, LocalTime<td>for time, a Long of nanoseconds
 *   <tr><td>uuid, timeuuid, inet<td>UUID, InetAddress<td>their bytes
 *   <tr><td>duration<td>{@link CqlDuration}<td>java.time's Duration and Period
 *   <tr><td>list, set, tuple, vector<td>List, but Set for a set<td>any Collection or array
 *   <tr><td>map, user type<td>Map, by field name for a user type<td>for a user type, a List
 * </table>
 *
 * A string given for another type is parsed as text, and so is a number given for a timestamp or
 * date. Anything else, and a number that does not fit, throws {@link MalformedValueException}.
 */
@SuppressWarnings("JavaUtilDate") // CQLSSTableWriter takes timestamps as Dates.
public final class JavaValues {
    private JavaValues() {}

    public static byte[] toBytes(CqlType type, Object value) {
        ByteWriter out = new ByteWriter();
        write(type, value, out);
        return out.toByteArray();
    }

    /** Appends the serialized value, away from hot paths. */
    public static void write(CqlType type, Object value, ByteWriter out) {
        write(type, value, ValueSink.forPrograms(), out);
    }

    /** The same, for a loop over rows, which keeps a sink for the values that need converting. */
    public static void write(CqlType type, Object value, ValueSink sink, ByteWriter out) {
        int start = out.size();
        if (!ExactValues.write(type, value, out)) {
            out.setSize(start);
            put(value, sink.open(type, TextOptions.DEFAULT, out));
        }
    }

    /**
     * Tells the sink what the object is. Classes come before interfaces, which are slower to test.
     */
    static void put(@Nullable Object value, ValueSink sink) {
        if (value == null) {
            sink.putNull();
        } else if (value instanceof String text) {
            sink.putText(text);
        } else if (value instanceof Number number) {
            putNumber(number, sink);
        } else if (value instanceof UUID uuid) {
            sink.putUuid(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
        } else if (value instanceof Boolean flag) {
            sink.putBoolean(flag);
        } else if (value instanceof byte[] bytes && sink.expected().subtypes().isEmpty()) {
            sink.putBytes(bytes, 0, bytes.length);
        } else if (value instanceof ByteBuffer buffer) {
            putBuffer(buffer, sink);
        } else if (value instanceof InetAddress address && sink.expected() instanceof InetType) {
            put(address.getAddress(), sink);
        } else if (value instanceof Enum<?> constant && sink.expected() instanceof TextType) {
            sink.putText(constant.name());
        } else if (!putTime(value, sink)) {
            putOther(value, sink);
        }
    }

    private static void putNumber(Number number, ValueSink sink) {
        if (number instanceof Long && sink.expected() instanceof TimeType) {
            sink.putTime(ValueKind.TIME, number.longValue(), NANOSECONDS);
        } else if (number instanceof Integer
                || number instanceof Long
                || number instanceof Short
                || number instanceof Byte) {
            sink.putLong(number.longValue());
        } else if (number instanceof Double) {
            sink.putDouble(number.doubleValue());
        } else if (number instanceof Float) {
            sink.putFloat(number.floatValue());
        } else if (number instanceof BigDecimal decimal) {
            sink.putDecimal(decimal);
        } else {
            sink.putNumber(number.toString());
        }
    }

    private static void putBuffer(ByteBuffer buffer, ValueSink sink) {
        if (buffer.hasArray()) {
            sink.putBytes(
                    buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
        } else {
            byte[] copy = new byte[buffer.remaining()];
            buffer.get(buffer.position(), copy);
            sink.putBytes(copy, 0, copy.length);
        }
    }

    @SuppressWarnings("JavaPeriodGetDays") // The years and months are taken separately.
    private static boolean putTime(Object value, ValueSink sink) {
        try {
            if (value instanceof Instant instant) {
                sink.putInstant(ValueKind.INSTANT, instant);
            } else if (value instanceof LocalDate date) {
                sink.putTime(ValueKind.DATE, date.toEpochDay(), DAYS);
            } else if (value instanceof LocalTime time) {
                sink.putTime(ValueKind.TIME, time.toNanoOfDay(), NANOSECONDS);
            } else if (value instanceof Date date) {
                sink.putTime(ValueKind.INSTANT, date.getTime(), MILLISECONDS);
            } else if (value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
                put(Instant.from((TemporalAccessor) value), sink);
            } else if (value instanceof LocalDateTime local) {
                sink.putInstant(ValueKind.LOCAL_TIMESTAMP, local.toInstant(ZoneOffset.UTC));
            } else if (value instanceof CqlDuration duration) {
                sink.putDuration(duration);
            } else if (value instanceof Duration duration) {
                sink.putTime(ValueKind.DURATION, duration.toNanos(), NANOSECONDS);
            } else if (value instanceof Period period) {
                sink.putDuration(
                        new CqlDuration(
                                Math.toIntExact(period.toTotalMonths()), period.getDays(), 0));
            } else {
                return false;
            }
            return true;
        } catch (ArithmeticException e) {
            throw Expected.but(sink.expected().cqlName(), value.toString(), "it is out of range");
        }
    }

    private static void putOther(Object value, ValueSink sink) {
        CqlType type = sink.expected();
        if (type instanceof UserType user
                && value instanceof List<?> list
                && list.size() < user.fieldNames().size()) {
            put(list.toArray(new Object[user.fieldNames().size()]), sink);
        } else if (!(type instanceof MapType) && value instanceof Collection<?> elements) {
            sink.begin(ValueKind.LIST);
            for (Object element : elements) {
                put(element, sink);
            }
            sink.end();
        } else if (value instanceof Map<?, ?> map) {
            sink.begin(type instanceof UserType ? ValueKind.STRUCT : ValueKind.MAP);
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (type instanceof UserType) {
                    sink.field(String.valueOf(entry.getKey()));
                } else {
                    put(entry.getKey(), sink);
                }
                put(entry.getValue(), sink);
            }
            sink.end();
        } else if (value.getClass().isArray()) {
            sink.begin(ValueKind.LIST);
            for (int i = 0; i < Array.getLength(value); i++) {
                if (value instanceof float[] floats) {
                    sink.putFloat(floats[i]);
                } else {
                    put(Array.get(value, i), sink);
                }
            }
            sink.end();
        } else if (value instanceof CharSequence text) {
            sink.putText(text.toString());
        } else {
            throw new MalformedValueException(
                    "expected " + type + ", found a " + value.getClass().getTypeName());
        }
    }

    /**
     * The value as an object that shares nothing with the bytes; see {@link ValueSource#isNull}.
     */
    public static @Nullable Object read(CqlType type, byte[] bytes, int off, int len) {
        if (len < 0 || (len == 0 && !type.isEmptyOrdinary())) {
            return null;
        }
        type.checkWidth(len);
        // The usual types need no ValueSource, which would be garbage as large as the value.
        return switch (type.kind()) {
            case TEXT -> readText(bytes, off, len);
            case INT -> Bytes.getInt(bytes, off);
            case BIGINT -> Bytes.getLong(bytes, off);
            case FLOAT -> Float.intBitsToFloat(Bytes.getInt(bytes, off));
            case DOUBLE -> Double.longBitsToDouble(Bytes.getLong(bytes, off));
            case BOOLEAN -> bytes[off] != 0;
            case DECIMAL -> DecimalType.decode(bytes, off, len);
            case TIMESTAMP, LEGACY_DATE -> Instant.ofEpochMilli(Bytes.getLong(bytes, off));
            case DATE -> LocalDate.ofEpochDay(DateType.epochDay(bytes, off));
            case UUID, TIMEUUID, LEXICAL_UUID -> {
                type.check(bytes, off, len);
                yield new UUID(Bytes.getLong(bytes, off), Bytes.getLong(bytes, off + Long.BYTES));
            }
            default ->
                    type instanceof ScalarType
                            ? readOther(new ValueSource().open(type, bytes, off, len))
                            : readNested(type, bytes, off, len);
        };
    }

    /** Decoding puts U+FFFD in place of invalid bytes, so text without one needs no check. */
    private static String readText(byte[] bytes, int off, int len) {
        String text = new String(bytes, off, len, StandardCharsets.UTF_8);
        if (text.indexOf(0xFFFD) >= 0) {
            Types.TEXT.check(bytes, off, len);
        }
        return text;
    }

    private static Object readOther(ValueSource value) {
        byte[] bytes = value.array();
        int off = value.offset();
        int len = value.length();
        value.type().check(bytes, off, len);
        return switch (value.type().kind()) {
            case ASCII -> new String(bytes, off, len, StandardCharsets.US_ASCII);
            case TINYINT -> (byte) value.asLong();
            case SMALLINT -> (short) value.asLong();
            case COUNTER -> value.asLong();
            case VARINT -> value.asDecimal().toBigInteger();
            case TIME -> LocalTime.ofNanoOfDay(value.asTime(NANOSECONDS));
            case INET -> Inets.toAddress(Bytes.copy(bytes, off, len));
            case DURATION -> value.asDuration();
            default -> ByteBuffer.wrap(Bytes.copy(bytes, off, len));
        };
    }

    private static Object readNested(CqlType type, byte[] bytes, int off, int len) {
        ElementCursor elements = new ElementCursor().open(type, bytes, off, len);
        if (type instanceof MapType || type instanceof UserType) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            while (elements.next()) {
                Object key;
                if (type instanceof UserType user) {
                    key = user.fieldNames().get(elements.index());
                } else {
                    key = readElement(elements, bytes);
                    elements.next();
                }
                map.put(key, readElement(elements, bytes));
            }
            return map;
        }
        Collection<@Nullable Object> all =
                type instanceof SetType ? new LinkedHashSet<>() : new ArrayList<>(elements.count());
        while (elements.next()) {
            all.add(readElement(elements, bytes));
        }
        return all;
    }

    private static @Nullable Object readElement(ElementCursor elements, byte[] bytes) {
        return read(elements.type(), bytes, elements.offset(), elements.length());
    }
}
