package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.type.CqlDuration;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads serialized CQL values as typed values: the reverse of {@link ValueSink}. {@link
 * ValueKind#of} tells which method suits a type. It borrows the bytes, and is for one thread.
 */
public final class ValueSource {
    private CqlType type = Types.EMPTY;
    private byte[] bytes = Bytes.EMPTY;
    private int offset;
    private int length;
    private @Nullable ElementCursor elements;
    private @Nullable ValueSource element;

    /** Moves to a value. A length of -1 is null. */
    public ValueSource open(CqlType valueType, byte[] value, int off, int len) {
        type = valueType;
        bytes = value;
        offset = off;
        length = len;
        if (len > 0) {
            type.checkWidth(len);
        }
        return this;
    }

    CqlType type() {
        return type;
    }

    /** As in the Java driver, the empty value of a type other than text and blob is null too. */
    public boolean isNull() {
        return length < 0 || (length == 0 && !type.isEmptyOrdinary());
    }

    /** With {@link #offset} and {@link #length}, the bytes of a text, blob, uuid or inet. */
    public byte[] array() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    public boolean asBoolean() {
        return bytes[offset] != 0;
    }

    /** A tinyint, smallint, int, bigint or counter. */
    public long asLong() {
        return type instanceof CounterType
                ? CounterType.total(bytes, offset, length)
                : TwosComplement.read(bytes, offset, length);
    }

    /** A float or double. */
    public double asDouble() {
        return FloatingType.decode(bytes, offset, length);
    }

    /** A decimal or varint. */
    public BigDecimal asDecimal() {
        return type instanceof DecimalType
                ? DecimalType.decode(bytes, offset, length)
                : new BigDecimal(new BigInteger(bytes, offset, length));
    }

    /** A timestamp or date counted from 1970, or a time counted from midnight. */
    public long asTime(TimeUnit unit) {
        return switch (type.kind()) {
            case DATE -> TimeCounts.convert(DateType.epochDay(bytes, offset), TimeUnit.DAYS, unit);
            case TIME ->
                    TimeCounts.convert(
                            TimeType.nanoOfDay(bytes, offset), TimeUnit.NANOSECONDS, unit);
            default -> TimeCounts.convert(asLong(), TimeUnit.MILLISECONDS, unit);
        };
    }

    public CqlDuration asDuration() {
        return CqlDuration.decode(bytes, offset, length);
    }

    /** Appends any value as text that reads back unchanged. */
    public void writeText(ByteWriter out) {
        type.writeText(bytes, offset, length, out);
    }

    /**
     * Starts before the elements of a nested value and counts them. A map's entry counts as two.
     */
    public int openElements() {
        if (elements == null) {
            elements = new ElementCursor();
        }
        return elements.open(type, bytes, offset, length).count();
    }

    /** The next element, which is borrowed until the next call; null after the last. */
    public @Nullable ValueSource nextElement() {
        if (elements == null || !elements.next()) {
            return null;
        }
        if (element == null) {
            element = new ValueSource();
        }
        return element.open(elements.type(), bytes, elements.offset(), elements.length());
    }
}
