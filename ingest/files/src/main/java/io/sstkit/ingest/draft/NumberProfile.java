package io.sstkit.ingest.draft;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import java.math.BigDecimal;
import java.util.Locale;

/**
 * What the numbers of one field need of their type. Only a number that is spelled as JSON spells it
 * counts: {@code 00501} and {@code +4722} are codes, which would lose their first characters.
 */
final class NumberProfile {
    /** Leaves an int room to grow twentyfold. */
    private static final int INT_DIGITS = 8;

    private static final int LONG_DIGITS = 19;

    /** A double gives back any number of so many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int MAX_DIGITS = 100;
    private static final int MAX_EXPONENT_DIGITS = 3;

    private final ByteWriter scratch = new ByteWriter();
    private int digits;
    private boolean exceedsLong;
    private boolean hasFraction;
    private boolean needsDecimal;
    private boolean hasNonFinite;
    private boolean hasFinite;

    /** Returns false if the text is no such number. */
    boolean add(byte[] text, int start, int end) {
        int first = text[start] == '-' ? start + 1 : start;
        int point = Ascii.skipDigits(text, first, end);
        if (point == first) {
            boolean isWord =
                    isExactly("NaN", text, start, end) || isExactly("Infinity", text, first, end);
            hasNonFinite |= isWord;
            return isWord;
        }
        int exponent =
                point < end && text[point] == '.' ? Ascii.skipDigits(text, point + 1, end) : point;
        boolean isNegativeZero = first > start && point == end && text[first] == '0';
        if ((text[first] == '0' && point > first + 1)
                || isNegativeZero
                || exponent == point + 1
                || end - start > MAX_DIGITS
                || (exponent < end && !isExponent(text, exponent, end))) {
            return false;
        }
        hasFinite = true;
        digits = Math.max(digits, point - first);
        if (point == end) {
            exceedsLong |= point - first >= LONG_DIGITS && !fits(Types.BIGINT, text, start, end);
            needsDecimal |= point - first > DOUBLE_DIGITS;
        } else {
            hasFraction = true;
            // Only a decimal keeps the last zero of 9.50.
            needsDecimal |= exponent > point + 2 && text[exponent - 1] == '0';
            if (!needsDecimal && (exponent < end || exponent - first > DOUBLE_DIGITS + 1)) {
                needsDecimal = !survivesDouble(text, start, end);
            }
        }
        return true;
    }

    /** Takes a number in the spelling of the user's locale. */
    void addDecimal(BigDecimal number) {
        byte[] plain = number.toString().getBytes(US_ASCII);
        if (!add(plain, 0, plain.length)) {
            hasFinite = hasFraction = needsDecimal = true;
        }
    }

    private static boolean isExactly(String word, byte[] text, int start, int end) {
        return Ascii.isWord(word.toLowerCase(Locale.ROOT), text, start, end - start)
                && text[start] == word.charAt(0);
    }

    private static boolean isExponent(byte[] text, int start, int end) {
        int first =
                start + 1 < end && (text[start + 1] == '-' || text[start + 1] == '+')
                        ? start + 2
                        : start + 1;
        return (text[start] | 0x20) == 'e'
                && first < end
                && end - first <= MAX_EXPONENT_DIGITS
                && Ascii.skipDigits(text, first, end) == end;
    }

    private boolean fits(CqlType type, byte[] text, int start, int end) {
        scratch.clear();
        try {
            type.parse(text, start, end - start, TextOptions.DEFAULT, scratch);
            return true;
        } catch (MalformedValueException outOfRange) {
            return false;
        }
    }

    private boolean survivesDouble(byte[] text, int start, int end) {
        if (!fits(Types.DOUBLE, text, start, end)) {
            return false;
        }
        Types.DOUBLE.writeText(scratch.array(), 0, Double.BYTES, scratch);
        int length = scratch.size() - Double.BYTES;
        return Bytes.equal(scratch.array(), Double.BYTES, length, text, start, end - start)
                || decimal(scratch.array(), Double.BYTES, length)
                                .compareTo(decimal(text, start, end - start))
                        == 0;
    }

    private static BigDecimal decimal(byte[] text, int start, int length) {
        return new BigDecimal(new String(text, start, length, US_ASCII));
    }

    void merge(NumberProfile other) {
        digits = Math.max(digits, other.digits);
        exceedsLong |= other.exceedsLong;
        hasFraction |= other.hasFraction;
        needsDecimal |= other.needsDecimal;
        hasNonFinite |= other.hasNonFinite;
        hasFinite |= other.hasFinite;
    }

    CqlType type() {
        if (hasNonFinite) {
            return needsDecimal || !hasFinite ? Types.TEXT : Types.DOUBLE;
        }
        if (hasFraction) {
            return needsDecimal ? Types.DECIMAL : Types.DOUBLE;
        }
        return exceedsLong ? Types.VARINT : digits > INT_DIGITS ? Types.BIGINT : Types.INT;
    }
}
