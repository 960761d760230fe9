package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.NumberSpellings;
import io.sstkit.core.text.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;

/** decimal: an i32 scale, then the unscaled value as a varint. 1.0 and 1.00 sort as equals. */
public final class DecimalType extends ScalarType {
    private static final int SCALE = Integer.BYTES;
    private static final int ZERO_DIGIT = 0x80;

    DecimalType() {
        super(Kind.DECIMAL, "decimal", VARIABLE, VARIABLE, Quoted.NEVER);
    }

    public static BigDecimal decode(byte[] bytes, int off, int len) {
        int scale = scale(bytes, off, len);
        return len - SCALE <= Long.BYTES
                ? BigDecimal.valueOf(TwosComplement.read(bytes, off + SCALE, len - SCALE), scale)
                : new BigDecimal(new BigInteger(bytes, off + SCALE, len - SCALE), scale);
    }

    static void encode(BigDecimal value, ByteWriter out) {
        out.writeInt(value.scale());
        BigInteger unscaled = value.unscaledValue();
        if (unscaled.bitLength() < Long.SIZE) {
            TwosComplement.writeShortest(unscaled.longValue(), out);
        } else {
            out.write(unscaled.toByteArray());
        }
    }

    private static int scale(byte[] bytes, int off, int len) {
        if (len <= SCALE) {
            throw new MalformedValueException(
                    "expected at least 5 bytes for decimal, found " + len);
        }
        return Bytes.getInt(bytes, off);
    }

    @Override
    void check(byte[] bytes, int off, int len) {
        scale(bytes, off, len);
    }

    @Override
    int compareValues(byte[] a, int aOff, int aLen, byte[] b, int bOff, int bLen) {
        long shift = (long) scale(a, aOff, aLen) - scale(b, bOff, bLen);
        // Five bytes and six more digits fit a long.
        if (Math.max(aLen, bLen) <= SCALE + 5 && Math.abs(shift) <= 6) {
            return Long.compare(shifted(a, aOff, aLen, -shift), shifted(b, bOff, bLen, shift));
        }
        if (shift == 0) {
            return TwosComplement.compare(
                    a, aOff + SCALE, aLen - SCALE, b, bOff + SCALE, bLen - SCALE);
        }
        return decode(a, aOff, aLen).compareTo(decode(b, bOff, bLen));
    }

    /** The unscaled value, with so many more digits if that number is positive. */
    private static long shifted(byte[] bytes, int off, int len, long digits) {
        long value = TwosComplement.read(bytes, off + SCALE, len - SCALE);
        for (long left = digits; left > 0; left--) {
            value *= 10;
        }
        return value;
    }

    @Override
    long prefixOf(byte[] bytes, int off, int len) {
        return 0;
    }

    /**
     * Zero is 80. Any other value is m * 100^e with 0.01 <= |m| < 1: a byte for the sign and the
     * exponent's length, the exponent (negated for a negative value), then 80 + each base-100 digit
     * of m, of which only the first may be negative, and 00.
     */
    @Override
    void writeForm(byte[] bytes, int off, int len, ByteWriter out) {
        BigDecimal value = decode(bytes, off, len);
        if (value.signum() == 0) {
            out.writeByte(ZERO_DIGIT);
            return;
        }
        boolean negative = value.signum() < 0;
        BigInteger magnitude = value.unscaledValue().abs();
        // Long's conversion is several times as quick as BigInteger's.
        String digits =
                magnitude.bitLength() < Long.SIZE
                        ? Long.toString(magnitude.longValue())
                        : magnitude.toString();
        long beforePoint = (long) digits.length() - value.scale();
        long exponent = ((beforePoint + 1) >> 1) * value.signum();
        int exponentLength = (Long.SIZE + 7 - Long.numberOfLeadingZeros(Math.abs(exponent))) / 8;
        out.writeByte((negative ? 0x40 : 0xC0) + exponentLength * Long.signum(exponent));
        TwosComplement.write(exponent, exponentLength, out);
        writeMantissa((beforePoint & 1) == 0 ? digits : "0" + digits, negative, out);
        out.writeByte(0);
    }

    private static void writeMantissa(String digits, boolean negative, ByteWriter out) {
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        for (int i = 0; i < end; i += 2) {
            int pair =
                    10 * (digits.charAt(i) - '0') + (i + 1 < end ? digits.charAt(i + 1) - '0' : 0);
            if (negative) {
                // Each digit borrows from the one before it, so that all but
                // the first are positive.
                pair = (i == 0 ? 0 : 100) - pair - (i + 2 < end ? 1 : 0);
            }
            out.writeByte(ZERO_DIGIT + pair);
        }
    }

    @Override
    void parseValue(byte[] text, int off, int len, TextOptions options, ByteWriter out) {
        long plain = options.numbers().readPlainDecimal(text, off, len);
        if (plain != Numbers.NOT_PLAIN) {
            out.writeInt(NumberSpellings.scaleOf(plain));
            TwosComplement.writeShortest(NumberSpellings.unscaledOf(plain), out);
        } else {
            encode(options.numbers().parseDecimal(text, off, len, cqlName()), out);
        }
    }

    @Override
    void spellBare(Spelling spelling, byte[] bytes, int off, int len, ByteWriter out) {
        int scale = scale(bytes, off, len);
        // Up to six places, BigDecimal never turns to an exponent.
        if (len <= SCALE + 7 && scale >= 0 && scale <= 6) {
            Numbers.writeScaled(TwosComplement.read(bytes, off + SCALE, len - SCALE), scale, out);
        } else {
            Ascii.write(decode(bytes, off, len).toString(), out);
        }
    }
}
