package io.sstkit.expression.function;

import static io.sstkit.expression.function.Numerics.toBigInteger;
import static io.sstkit.expression.function.Numerics.toDouble;
import static io.sstkit.expression.function.Numerics.toFloat;
import static io.sstkit.expression.function.Numerics.wholeNumber;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.expression.value.ValueSlot;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The five binary operators. Whole numbers of fixed width wrap round, as they do in Cassandra. */
final class Arithmetic {
    static final MathContext DECIMAL_PRECISION = new MathContext(10_000);
    static final int MIN_DECIMAL_DIGITS = 32;
    private static final int MAX_QUOTIENT_SCALE = 1000;

    private Arithmetic() {}

    static List<Overload> of(char operator) {
        List<Overload> overloads = new ArrayList<>();
        for (CqlType left : Numerics.TYPES) {
            for (CqlType right : Numerics.TYPES) {
                CqlType result = resultType(left, right);
                Overload.Body body =
                        (in, out) -> compute(operator, left, in[0], right, in[1], result, out);
                overloads.add(Overload.strict(result, List.of(left, right), body));
            }
        }
        if (operator == '+' || operator == '-') {
            overloads.addAll(TimeFunctions.shifts(operator == '+' ? 1 : -1));
        }
        if (operator == '+') {
            for (CqlType left : List.of(Types.TEXT, Types.ASCII)) {
                for (CqlType right : List.of(Types.TEXT, Types.ASCII)) {
                    CqlType result = left.equals(right) ? left : Types.TEXT;
                    overloads.add(Overload.strict(result, List.of(left, right), Arithmetic::join));
                }
            }
        }
        return overloads;
    }

    /** As wide as the wider operand, and with a fraction if either has one. */
    private static CqlType resultType(CqlType left, CqlType right) {
        boolean fraction = Numerics.hasFraction(left) || Numerics.hasFraction(right);
        return switch (Math.max(Numerics.width(left), Numerics.width(right))) {
            case 1 -> Types.TINYINT;
            case 2 -> Types.SMALLINT;
            case 4 -> fraction ? Types.FLOAT : Types.INT;
            case 8 -> fraction ? Types.DOUBLE : Types.BIGINT;
            default -> fraction ? Types.DECIMAL : Types.VARINT;
        };
    }

    private static void join(ValueSlot[] texts, ByteWriter out) {
        texts[0].writeTo(out);
        texts[1].writeTo(out);
    }

    private static void compute(
            char operator,
            CqlType left,
            ValueSlot a,
            CqlType right,
            ValueSlot b,
            CqlType result,
            ByteWriter out) {
        switch (result.kind()) {
            // A double has more than twice a float's digits, so rounding twice does no harm.
            case FLOAT ->
                    Numerics.write(
                            result, apply(operator, toFloat(left, a), toFloat(right, b)), out);
            case DOUBLE ->
                    Numerics.write(
                            result, apply(operator, toDouble(left, a), toDouble(right, b)), out);
            case VARINT ->
                    out.write(apply(operator, toBigInteger(a), toBigInteger(b)).toByteArray());
            case DECIMAL ->
                    Numerics.write(
                            result,
                            apply(operator, decimalOperand(left, a), decimalOperand(right, b)),
                            out);
            default -> Numerics.write(result, apply(operator, wholeNumber(a), wholeNumber(b)), out);
        }
    }

    /** Cassandra takes even a whole number of fixed width through a double, so 7 counts as 7.0. */
    private static BigDecimal decimalOperand(CqlType type, ValueSlot value) {
        return Numerics.width(type) == Numerics.UNBOUNDED
                ? Numerics.toDecimal(type, value)
                : BigDecimal.valueOf(toDouble(type, value));
    }

    private static long apply(char operator, long a, long b) {
        return switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            case '/' -> a / b;
            default -> a % b;
        };
    }

    private static double apply(char operator, double x, double y) {
        return switch (operator) {
            case '+' -> x + y;
            case '-' -> x - y;
            case '*' -> x * y;
            case '/' -> x / y;
            default -> x % y;
        };
    }

    private static BigInteger apply(char operator, BigInteger a, BigInteger b) {
        return switch (operator) {
            case '+' -> a.add(b);
            case '-' -> a.subtract(b);
            case '*' -> a.multiply(b);
            case '/' -> a.divide(b);
            default -> a.remainder(b);
        };
    }

    private static BigDecimal apply(char operator, BigDecimal a, BigDecimal b) {
        return switch (operator) {
            case '+' -> a.add(b, DECIMAL_PRECISION);
            case '-' -> a.subtract(b, DECIMAL_PRECISION);
            case '*' -> a.multiply(b, DECIMAL_PRECISION);
            case '/' -> a.divide(b, quotientScale(a, b), RoundingMode.HALF_UP).stripTrailingZeros();
            default -> a.remainder(b);
        };
    }

    /** Enough for 32 significant digits, 32 decimal places, and the places of either operand. */
    private static int quotientScale(BigDecimal dividend, BigDecimal divisor) {
        int wholeDigits =
                dividend.precision() - dividend.scale() - (divisor.precision() - divisor.scale());
        int forDigits = MIN_DECIMAL_DIGITS - Math.min(wholeDigits, 0);
        return Math.min(
                MAX_QUOTIENT_SCALE,
                Math.max(forDigits, Math.max(dividend.scale(), divisor.scale())));
    }
}
