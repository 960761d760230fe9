package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType.Kind;
import io.sstkit.core.text.Utf8;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Serializes an object of the very class that its type is read as, which needs no conversion. It
 * skips the {@link ValueSink} and its choice among all pairs of class and type.
 *
 * <p>Each method returns false for any other object, and may then have written a part of it.
 */
final class ExactValues {
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** In seconds. Within it, counting milliseconds cannot overflow. */
    private static final long SAFE_DISTANCE_FROM_1970 = 1L << 52;

    private ExactValues() {}

    static boolean write(CqlType type, Object value, ByteWriter out) {
        return type instanceof CollectionType collection
                ? writeCollection(collection, value, out)
                : writeScalar(type.kind(), value, out);
    }

    private static boolean writeScalar(Kind kind, @Nullable Object value, ByteWriter out) {
        if (kind == Kind.TEXT && value instanceof String text) {
            Utf8.write(text, out);
        } else if (kind == Kind.INT && value instanceof Integer number) {
            out.writeInt(number);
        } else if (kind == Kind.BIGINT && value instanceof Long number) {
            out.writeLong(number);
        } else if (kind == Kind.DOUBLE && value instanceof Double number) {
            out.writeLong(Double.doubleToLongBits(number));
        } else if (kind == Kind.FLOAT && value instanceof Float number) {
            out.writeInt(Float.floatToIntBits(number));
        } else if (kind == Kind.UUID && value instanceof UUID uuid) {
            out.writeLong(uuid.getMostSignificantBits());
            out.writeLong(uuid.getLeastSignificantBits());
        } else if (kind == Kind.TIMESTAMP && value instanceof Instant instant && isSafe(instant)) {
            out.noteRounding(instant.getNano() % NANOS_PER_MILLI);
            out.writeLong(1000 * instant.getEpochSecond() + instant.getNano() / NANOS_PER_MILLI);
        } else if (kind == Kind.DATE && value instanceof LocalDate date) {
            DateType.encode(date.toEpochDay(), out);
        } else if (kind == Kind.BOOLEAN && value instanceof Boolean flag) {
            out.writeByte(flag ? 1 : 0);
        } else if (kind == Kind.DECIMAL && value instanceof BigDecimal number) {
            DecimalType.encode(number, out);
        } else {
            return false;
        }
        return true;
    }

    private static boolean isSafe(Instant instant) {
        return Math.abs(instant.getEpochSecond()) < SAFE_DISTANCE_FROM_1970;
    }

    private static boolean writeCollection(CollectionType type, Object value, ByteWriter out) {
        Kind first = type.elementType(0).kind();
        int begun = type.beginValue(out);
        if (type instanceof MapType && value instanceof Map<?, ?> map) {
            Kind second = type.elementType(1).kind();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (!writeElement(first, entry.getKey(), out)
                        || !writeElement(second, entry.getValue(), out)) {
                    return false;
                }
            }
        } else if (!(type instanceof MapType) && value instanceof Collection<?> elements) {
            for (Object element : elements) {
                if (!writeElement(first, element, out)) {
                    return false;
                }
            }
        } else {
            return false;
        }
        type.endValue(begun, out);
        return true;
    }

    private static boolean writeElement(Kind kind, @Nullable Object value, ByteWriter out) {
        int begun = Elements.begin(out);
        boolean isWritten = writeScalar(kind, value, out);
        Elements.end(begun, out);
        return isWritten;
    }
}
