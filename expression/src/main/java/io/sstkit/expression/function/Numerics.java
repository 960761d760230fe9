package io.sstkit.expression.function;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.DecimalType;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.TwosComplement;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.display.Human;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.expression.value.ValueSlot;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Reads and writes the numeric types, narrowing as Java's casts do. */
final class Numerics {
    static final List<CqlType> TYPES =
            List.of(
                    Types.TINYINT,
                    Types.SMALLINT,
                    Types.INT,
                    Types.BIGINT,
                    Types.FLOAT,
                    Types.DOUBLE,
                    Types.DECIMAL,
                    Types.VARINT,
                    Types.COUNTER);

    /** The {@link #width} of varint and decimal. */
    static final int UNBOUNDED = Integer.MAX_VALUE;

    /** Adding 1 to 1E+999999999, which takes five bytes, would make a billion digits. */
    private static final int MAX_DECIMAL_SCALE = 100_000;

    private Numerics() {}

    static int width(CqlType type) {
        return switch (type.kind()) {
            case TINYINT -> 1;
            case SMALLINT -> 2;
            case INT, FLOAT -> 4;
            case BIGINT, COUNTER, DOUBLE -> 8;
            default -> UNBOUNDED;
        };
    }

    static boolean hasFraction(CqlType type) {
        return isFloating(type) || type.kind() == CqlType.Kind.DECIMAL;
    }

    static boolean isFloating(CqlType type) {
        return type.kind() == CqlType.Kind.FLOAT || type.kind() == CqlType.Kind.DOUBLE;
    }

    /** Of a whole number of any width, the low 64 bits. */
    static long wholeNumber(ValueSlot value) {
        return TwosComplement.read(value.bytes(), value.offset(), value.length());
    }

    static double toDouble(CqlType type, ValueSlot value) {
        return switch (type.kind()) {
            case FLOAT -> Float.intBitsToFloat((int) wholeNumber(value));
            case DOUBLE -> Double.longBitsToDouble(wholeNumber(value));
            case VARINT, DECIMAL -> toDecimal(type, value).doubleValue();
            default -> (double) wholeNumber(value);
        };
    }

    /** Rounds once, which going through a double would not. */
    static float toFloat(CqlType type, ValueSlot value) {
        if (width(type) == UNBOUNDED) {
            return toDecimal(type, value).floatValue();
        }
        return isFloating(type) ? (float) toDouble(type, value) : (float) wholeNumber(value);
    }

    static BigInteger toBigInteger(ValueSlot wholeNumber) {
        return new BigInteger(wholeNumber.bytes(), wholeNumber.offset(), wholeNumber.length());
    }

    static BigDecimal toDecimal(CqlType type, ValueSlot value) {
        if (isFloating(type)) {
            return BigDecimal.valueOf(toDouble(type, value));
        }
        if (type.kind() != CqlType.Kind.DECIMAL) {
            return new BigDecimal(toBigInteger(value));
        }
        BigDecimal number = DecimalType.decode(value.bytes(), value.offset(), value.length());
        if (Math.abs((long) number.scale()) > MAX_DECIMAL_SCALE) {
            throw new InvalidRequestException(
                    "Cannot compute with the decimal "
                            + number
                            + ": its exponent is beyond "
                            + Human.count(MAX_DECIMAL_SCALE)
                            + ".\nSelect the value as it is.");
        }
        return number;
    }

    /** Writes a number of fixed width; bits that do not fit are lost. */
    static void write(CqlType type, long number, ByteWriter out) {
        TwosComplement.write(number, width(type), out);
    }

    /** Writes a number of fixed width, cutting off the fraction if the type has none. */
    static void write(CqlType type, double number, ByteWriter out) {
        switch (type.kind()) {
            case FLOAT -> out.writeInt(Float.floatToIntBits((float) number));
            case DOUBLE -> out.writeLong(Double.doubleToLongBits(number));
            case BIGINT, COUNTER -> out.writeLong((long) number);
            default -> write(type, (long) (int) number, out);
        }
    }

    /** Writes a decimal, or a varint without the fraction. */
    static void write(CqlType type, BigDecimal number, ByteWriter out) {
        JavaValues.write(
                type, type.kind() == CqlType.Kind.VARINT ? number.toBigInteger() : number, out);
    }
}
