package io.sstkit.core.type;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Utf8;
import java.lang.reflect.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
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
public final class JavaValues {
    private JavaValues() {}

    public static byte[] toBytes(CqlType type, Object value) {
        ByteWriter out = new ByteWriter();
        write(type, value, out);
        return out.toByteArray();
    }

    /** Appends the serialized value. */
    public static void write(CqlType type, Object value, ByteWriter out) {
        write(type, value, TextOptions.DEFAULT, out);
    }

    /** Appends the serialized value; the options apply to strings, bare numbers and local times. */
    public static void write(CqlType type, Object value, TextOptions options, ByteWriter out) {
        if (isText(value)) {
            if (type.kind() == CqlType.Kind.TEXT) {
                Utf8.write(value.toString(), out);
            } else {
                byte[] text = Utf8.encode(value.toString());
                if (text.length == 0
                        && type.isEmptyMeaningless()
                        && type.kind() != CqlType.Kind.EMPTY) {
                    throw new MalformedValueException(
                            "expected " + type + " or null, found an empty string");
                }
                type.parse(text, 0, text.length, options, out);
            }
        } else if (type instanceof ScalarType) {
            JavaScalars.write(type, value, options, out);
        } else if (type instanceof CollectionType collection) {
            writeCollection(collection, value, options, out);
        } else if (type instanceof UserType user) {
            writeFields(user, value, options, out);
        } else {
            writeSequence((SequenceType) type, value, options, out);
        }
    }

    /** Failing a test for an interface is slow, so the commonest classes are ruled out first. */
    private static boolean isText(Object value) {
        return value instanceof String
                || (!(value instanceof Number
                                || value instanceof UUID
                                || value instanceof Instant
                                || value instanceof LocalDate
                                || value instanceof Boolean
                                || value instanceof AbstractCollection
                                || value instanceof AbstractMap)
                        && value instanceof CharSequence);
    }

    private static void writeCollection(
            CollectionType type, Object value, TextOptions options, ByteWriter out) {
        int begun = type.beginValue(out);
        if (!(type instanceof MapType map)) {
            for (Object element : elements(type, value)) {
                writeFramed(type.subtypes().get(0), element, options, out);
            }
        } else if (value instanceof Map<?, ?> entries) {
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                writeFramed(map.key(), entry.getKey(), options, out);
                writeFramed(map.value(), entry.getValue(), options, out);
            }
        } else {
            throw JavaScalars.mismatch(type, value);
        }
        type.endValue(begun, out);
    }

    private static void writeFields(
            UserType type, Object value, TextOptions options, ByteWriter out) {
        @Nullable Object[] fields = new Object[type.fieldNames().size()];
        if (value instanceof Map<?, ?> named) {
            for (Map.Entry<?, ?> field : named.entrySet()) {
                fields[type.labels().find(String.valueOf(field.getKey()))] = field.getValue();
            }
        } else if (value instanceof List<?> list && list.size() <= fields.length) {
            list.toArray(fields);
        } else {
            throw JavaScalars.mismatch(type, value);
        }
        for (int i = 0; i < fields.length; i++) {
            writeFramed(type.fieldTypes().get(i), fields[i], options, out);
        }
    }

    private static void writeSequence(
            SequenceType type, Object value, TextOptions options, ByteWriter out) {
        if (type instanceof VectorType vector
                && vector.element().kind() == CqlType.Kind.FLOAT
                && value instanceof float[] floats
                && floats.length == vector.dimension()) {
            for (float element : floats) {
                out.writeInt(Float.floatToIntBits(element));
            }
            return;
        }
        Collection<?> elements = elements(type, value);
        if (elements.size() > type.size()
                || elements.size() < (type instanceof TupleType ? 1 : type.size())) {
            throw type.wrongSize(Integer.toString(elements.size()));
        }
        int index = 0;
        for (Object element : elements) {
            CqlType elementType = type.elementType(index++);
            if (type instanceof TupleType) {
                writeFramed(elementType, element, options, out);
            } else if (element == null) {
                throw new MalformedValueException(
                        "expected an element, but found null inside " + type);
            } else {
                int begun = type.beginElement(out);
                write(elementType, element, options, out);
                type.endElement(begun, out);
            }
        }
    }

    private static void writeFramed(
            CqlType type, @Nullable Object value, TextOptions options, ByteWriter out) {
        if (value == null) {
            Elements.writeNull(out);
        } else {
            int begun = Elements.begin(out);
            write(type, value, options, out);
            Elements.end(begun, out);
        }
    }

    private static Collection<?> elements(CqlType type, Object value) {
        if (value instanceof Collection<?> collection) {
            return collection;
        }
        if (!value.getClass().isArray()) {
            throw JavaScalars.mismatch(type, value);
        }
        List<Object> elements = new ArrayList<>();
        for (int i = 0; i < Array.getLength(value); i++) {
            elements.add(Array.get(value, i));
        }
        return elements;
    }

    /**
     * The value as an object that shares nothing with the bytes. As in the Java driver, null stands
     * for a length of -1 and for the empty value of a type other than text and blob.
     */
    public static @Nullable Object read(CqlType type, byte[] bytes, int off, int len) {
        if (len < 0 || (len == 0 && !type.isEmptyOrdinary())) {
            return null;
        }
        type.checkWidth(len);
        if (type instanceof ScalarType) {
            return JavaScalars.read(type, bytes, off, len);
        }
        List<@Nullable Object> elements = new ArrayList<>();
        ElementCursor cursor = new ElementCursor().open(type, bytes, off, len);
        while (cursor.next()) {
            elements.add(read(cursor.type(), bytes, cursor.offset(), cursor.length()));
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        if (type instanceof UserType user) {
            for (int i = 0; i < elements.size(); i++) {
                map.put(user.fieldNames().get(i), elements.get(i));
            }
            return map;
        }
        if (type instanceof MapType) {
            for (int i = 0; i < elements.size(); i += 2) {
                map.put(elements.get(i), elements.get(i + 1));
            }
            return map;
        }
        return type instanceof SetType ? new LinkedHashSet<>(elements) : elements;
    }
}
