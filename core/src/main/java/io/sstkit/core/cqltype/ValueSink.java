package io.sstkit.core.cqltype;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType.Kind;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Numbers;
import io.sstkit.core.text.Utf8;
import io.sstkit.core.type.CqlDuration;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns typed values into serialized CQL values. A format says what it has, and the sink converts
 * that to the column's type or throws a {@link MalformedValueException}. For one thread.
 *
 * <p>After {@link #open}, put one scalar. Or {@link #begin} a nested value, put its elements, and
 * {@link #end} it. A map's keys and values take turns. A struct's values each follow their {@link
 * #field}.
 *
 * <p>The usual pairs of types are written directly and allocate nothing. All others go through
 * text, so they get the same checks as a CSV field.
 */
public final class ValueSink {
    private final boolean lenient;
    private final ByteWriter scratch = new ByteWriter(32);
    private final NestedValue outermost = new NestedValue(null);
    private @Nullable NestedValue nested;
    private CqlType root = Types.EMPTY;
    private TextOptions options = TextOptions.DEFAULT;
    private ByteWriter out = scratch;
    private boolean isNull;

    private ValueSink(boolean lenient) {
        this.lenient = lenient;
    }

    /** For the Java API and Spark. A value must {@linkplain ValueKind#fits fit} its type. */
    public static ValueSink forPrograms() {
        return new ValueSink(false);
    }

    /**
     * For files and topics, whose users cannot cast. Text also takes any other value, as JSON if it
     * is nested, and a number also takes the count of a time.
     */
    public static ValueSink forRecords() {
        return new ValueSink(true);
    }

    /** Starts a value of that type at the end of {@code target}. */
    public ValueSink open(CqlType type, TextOptions text, ByteWriter target) {
        root = type;
        // Each reference that is stored costs a note to the collector, and these seldom change.
        if (options != text || out != target) {
            options = text;
            out = target;
        }
        nested = null;
        isNull = false;
        return this;
    }

    /** Whether the whole value was null, so that nothing was written. */
    public boolean wasNull() {
        return isNull;
    }

    /** The type that the next value becomes. */
    public CqlType expected() {
        return nested == null ? root : nested.nextType(options);
    }

    public void putNull() {
        if (nested == null) {
            isNull = true;
        } else {
            nested.putNull(options, out);
        }
    }

    /** Takes the value of no bytes that Cassandra allows an int and the like. Others get null. */
    public void putEmpty() {
        if (expected().isEmptyMeaningless()) {
            start(ValueKind.of(expected()));
            finish(false);
        } else {
            putNull();
        }
    }

    public void putBoolean(boolean value) {
        if (start(ValueKind.BOOLEAN).kind() == Kind.BOOLEAN) {
            out.writeByte(value ? 1 : 0);
        } else {
            Ascii.write(Boolean.toString(value), out);
        }
        finish(false);
    }

    public void putLong(long value) {
        CqlType type = start(ValueKind.NUMBER);
        if (type instanceof IntegerType integer && integer.holds(value)) {
            integer.encode(value, out);
        } else {
            scratch.clear();
            Numbers.writeLong(value, scratch);
            if (type instanceof FloatingType) {
                long held =
                        type.kind() == Kind.FLOAT ? (long) (float) value : (long) (double) value;
                out.noteRounding(Long.hashCode(value - held));
            }
            parse(type, scratch.array(), 0, scratch.size(), options.forBareLiterals());
        }
        finish(false);
    }

    public void putFloat(float value) {
        putFloating(value, true);
    }

    public void putDouble(double value) {
        putFloating(value, false);
    }

    private void putFloating(double value, boolean single) {
        CqlType type = start(ValueKind.NUMBER);
        float narrow = (float) value;
        if (type.kind() == Kind.DOUBLE) {
            out.writeLong(Double.doubleToLongBits(value));
        } else if (type.kind() == Kind.FLOAT
                && (single || (Float.isFinite(narrow) && narrow != 0))) {
            out.noteRounding(narrow == value || single ? 0 : Double.hashCode(value));
            out.writeInt(Float.floatToIntBits(narrow));
        } else if (Double.isFinite(value)
                && (type instanceof IntegerType || type instanceof VarintType)) {
            // The shortest digits of a large double are not its exact value.
            parseNumber(type, new BigDecimal(value).toPlainString());
        } else if (Double.isFinite(value)
                && !type.isEmptyOrdinary()
                && ValueKind.of(type) != ValueKind.NUMBER) {
            parseNumber(type, BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
        } else {
            parseNumber(
                    type,
                    single
                            ? NumberOutput.toString(narrow, true)
                            : NumberOutput.toString(value, true));
        }
        finish(!Double.isFinite(value));
    }

    /** Takes a number as Java and JSON spell it. */
    public void putNumber(String digits) {
        parseNumber(start(ValueKind.NUMBER), digits);
        finish(false);
    }

    public void putDecimal(BigDecimal value) {
        if (expected().kind() == Kind.DECIMAL) {
            start(ValueKind.NUMBER);
            DecimalType.encode(value, out);
            finish(false);
        } else {
            putNumber(value.toString());
        }
    }

    public void putDecimal(long unscaled, int scale) {
        scratch.clear();
        TwosComplement.writeShortest(unscaled, scratch);
        putDecimal(scratch.array(), 0, scratch.size(), scale);
    }

    /** Takes an unscaled value that is big-endian and in two's complement. */
    public void putDecimal(byte[] unscaled, int off, int len, int scale) {
        if (len == 0) {
            throw new MalformedValueException("expected the digits of a decimal, found no bytes");
        }
        if (expected().kind() != Kind.DECIMAL) {
            putDecimal(new BigDecimal(new BigInteger(unscaled, off, len), scale));
            return;
        }
        // Cassandra writes no byte that only repeats the sign.
        int first = off;
        while (first + 1 < off + len && unscaled[first] == unscaled[first + 1] >> 7) {
            first++;
        }
        start(ValueKind.NUMBER);
        out.writeInt(scale);
        out.write(unscaled, first, off + len - first);
        finish(false);
    }

    /** Takes UTF-8 text. For a type other than text, it is parsed. */
    public void putText(byte[] utf8, int off, int len) {
        CqlType type = start(ValueKind.TEXT);
        if (len == 0 && type.isEmptyMeaningless() && type.kind() != Kind.EMPTY) {
            throw new MalformedValueException(
                    "expected " + type + " or null, found an empty string");
        }
        parse(type, utf8, off, len, options);
        finish(true);
    }

    public void putText(String text) {
        if (expected().kind() == Kind.TEXT) {
            start(ValueKind.TEXT);
            Utf8.write(text, out);
            finish(true);
        } else {
            byte[] utf8 = Utf8.encode(text);
            putText(utf8, 0, utf8.length);
        }
    }

    public void putBytes(byte[] bytes, int off, int len) {
        CqlType type = start(ValueKind.BYTES);
        if (nested != null && !nested.storesNext()) {
            Types.BLOB.writeText(bytes, off, len, out);
        } else {
            type.validate(bytes, off, len);
            out.write(bytes, off, len);
        }
        finish(true);
    }

    public void putUuid(long high, long low) {
        CqlType type = start(ValueKind.UUID);
        if (type instanceof TextType) {
            scratch.clear();
            scratch.writeLong(high);
            scratch.writeLong(low);
            Types.UUID.writeText(scratch.array(), 0, scratch.size(), out);
        } else {
            int start = out.size();
            out.writeLong(high);
            out.writeLong(low);
            type.validate(out.array(), start, out.size() - start);
        }
        finish(true);
    }

    /**
     * Takes an instant, local timestamp or date that is counted from 1970, a time that is counted
     * from midnight, or a duration.
     */
    public void putTime(ValueKind kind, long count, TimeUnit unit) {
        if (lenient && ValueKind.of(expected()) == ValueKind.NUMBER) {
            putLong(count);
            return;
        }
        CqlType type = start(kind);
        if (!TimeCounts.write(kind, count, unit, type, options, out)) {
            byte[] text = Utf8.encode(TimeCounts.toText(kind, count, unit));
            parse(type, text, 0, text.length, options);
        }
        finish(true);
    }

    void putInstant(ValueKind kind, Instant instant) {
        out.noteRounding(instant.get(ChronoField.NANO_OF_SECOND) % 1_000_000);
        putTime(kind, instant.toEpochMilli(), TimeUnit.MILLISECONDS);
    }

    public void putDuration(CqlDuration duration) {
        CqlType type = start(ValueKind.DURATION);
        scratch.clear();
        duration.encode(scratch);
        if (type instanceof TextType) {
            Types.DURATION.writeText(scratch.array(), 0, scratch.size(), out);
        } else {
            out.write(scratch);
        }
        finish(true);
    }

    /** Starts a list, map or struct. */
    public void begin(ValueKind kind) {
        CqlType type = start(kind);
        nested = nested == null ? outermost : nested.child();
        nested.open(kind, type, out);
    }

    /**
     * Names the next value of a struct. A tuple takes its values in order, whatever their names.
     */
    public void field(String name) {
        try {
            if (nested != null && !nested.selectField(name, options)) {
                putText(name);
            }
        } catch (MalformedValueException e) {
            throw worded(e);
        }
    }

    /** Ends the nested value that was begun last. */
    public void end() {
        if (nested != null) {
            nested.close(out);
            nested = nested.parent;
            finish(false);
        }
    }

    private CqlType start(ValueKind kind) {
        CqlType type = nested == null ? root : nested.beginElement(options, out);
        if (!kind.fits(type) && !(lenient && type instanceof TextType)) {
            String name = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            String article = kind == ValueKind.BYTES ? "" : name.startsWith("i") ? "an " : "a ";
            throw new MalformedValueException("expected " + type + ", found " + article + name);
        }
        return type;
    }

    private void finish(boolean quotedInJson) {
        if (nested != null) {
            nested.endElement(quotedInJson, out);
        }
    }

    /** A program has no command line, so it is not advised to give an option. */
    private MalformedValueException worded(MalformedValueException failure) {
        return lenient ? failure : new MalformedValueException(failure.problem(), failure);
    }

    private void parseNumber(CqlType type, String digits) {
        byte[] text = Utf8.encode(digits);
        parse(type, text, 0, text.length, options.forBareLiterals());
    }

    private void parse(CqlType type, byte[] text, int off, int len, TextOptions spelling) {
        try {
            type.parse(text, off, len, spelling, out);
        } catch (MalformedValueException e) {
            throw worded(e);
        }
    }
}
