package io.sstkit.core.text;

import ch.randelshofer.fastdoubleparser.JavaBigDecimalParser;
import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads numbers, and refuses those that do not fit. Immutable. */
public final class NumberSpellings {
    /** The most digits that a varint or decimal may have as text. */
    public static final int MAX_DIGITS = 1_000_000;

    private static final int MAX_PLAIN_DIGITS = 17;
    private static final int SCALE_BITS = 5;
    private static final long EXACT_DOUBLES = 1L << 53;
    private static final long EXACT_FLOATS = 1L << 24;
    private static final int EXACT_FLOAT_SCALE = 10;

    private final @Nullable Locale locale;
    private final boolean pointIsDecimal;

    /** Without a locale, marks are read only where they can mean one thing. */
    public NumberSpellings(@Nullable Locale locale) {
        this.locale = locale;
        pointIsDecimal =
                locale == null
                        || locale.equals(Locale.ROOT)
                        || DecimalFormatSymbols.getInstance(locale).getGroupingSeparator() != '.';
    }

    /**
     * Reads up to 17 digits with a sign and a point. Returns {@link Numbers#NOT_PLAIN}, or one long
     * for {@link #unscaledOf} and {@link #scaleOf} to take apart.
     */
    public long readPlainDecimal(byte[] text, int off, int len) {
        int end = off + len;
        int start = text[off] == '-' ? off + 1 : off;
        if (!DigitWords.fit(text, start, end - start) || !pointIsDecimal) {
            return readDigitsAndPoint(text, off, start, end);
        }
        long word = DigitWords.of(text, start, end - start);
        long others = DigitWords.nonDigits(word);
        int scale = 0;
        if (others != 0) {
            int point = Long.numberOfTrailingZeros(others) & -Byte.SIZE;
            if ((others & (others - 1)) != 0
                    || (byte) (word >>> point) != ('.' ^ '0')
                    || end - start == 1) {
                return Numbers.NOT_PLAIN;
            }
            // The digits before the point move up into its place.
            word = (word & (~0xFFL << point)) | (word & ~(-1L << point)) << Byte.SIZE;
            scale = Long.BYTES - 1 - point / Byte.SIZE;
        }
        long unscaled = DigitWords.value(word);
        return (start == off ? unscaled : -unscaled) << SCALE_BITS | scale;
    }

    private long readDigitsAndPoint(byte[] text, int off, int start, int end) {
        int point = -1;
        long unscaled = 0;
        for (int at = start; at < end; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9) {
                unscaled = 10 * unscaled + digit;
            } else if (text[at] == '.' && point < 0 && pointIsDecimal) {
                point = at;
            } else {
                return Numbers.NOT_PLAIN;
            }
        }
        int digits = end - start - (point < 0 ? 0 : 1);
        if (digits == 0 || digits > MAX_PLAIN_DIGITS) {
            return Numbers.NOT_PLAIN;
        }
        return ((start == off ? unscaled : -unscaled) << SCALE_BITS)
                | (point < 0 ? 0 : end - point - 1);
    }

    public static long unscaledOf(long plain) {
        return plain >> SCALE_BITS;
    }

    public static int scaleOf(long plain) {
        return (int) plain & ((1 << SCALE_BITS) - 1);
    }

    public long parseLong(byte[] text, int off, int len, long min, long max, String typeName) {
        long plain = Numbers.readPlainInteger(text, off, len);
        return plain != Numbers.NOT_PLAIN && plain >= min && plain <= max
                ? plain
                : parseUnusualLong(text, off, len, min, max, typeName);
    }

    private long parseUnusualLong(
            byte[] text, int off, int len, long min, long max, String typeName) {
        BigInteger value = parseInteger(text, off, len, typeName);
        if (value.bitLength() >= Long.SIZE || value.longValue() < min || value.longValue() > max) {
            throw Expected.but(typeName + ", from " + min + " to " + max, text, off, len);
        }
        return value.longValue();
    }

    /** Reads a whole number, which may be spelled 5.0 or 5e3. */
    public BigInteger parseInteger(byte[] text, int off, int len, String typeName) {
        BigInteger value =
                wholeNumber(toDecimal(normalize(text, off, len, typeName, true), typeName));
        if (value == null) {
            throw Expected.but(typeName + ", a whole number within its range", text, off, len);
        }
        return value;
    }

    /** The same number as an integer; null if it has a fraction or too many digits. */
    private static @Nullable BigInteger wholeNumber(BigDecimal value) {
        if (value.signum() == 0) {
            return BigInteger.ZERO;
        }
        // Checked first, since 1e999999999 would take hours to multiply out.
        long digits = (long) value.precision() - value.scale();
        if (digits <= 0 || digits > MAX_DIGITS) {
            return null;
        }
        BigInteger whole = value.toBigInteger();
        return value.scale() <= 0 || new BigDecimal(whole).compareTo(value) == 0 ? whole : null;
    }

    public BigDecimal parseDecimal(byte[] text, int off, int len, String typeName) {
        return toDecimal(normalize(text, off, len, typeName, false), typeName);
    }

    private static BigDecimal toDecimal(String number, String typeName) {
        try {
            if (number.indexOf('x') >= 0) {
                return new BigDecimal(NumberOutput.toString(Double.parseDouble(number), true));
            }
            // The exponent is read apart because that of an extreme scale does not fit an int.
            int e = number.indexOf('e');
            BigDecimal digits =
                    JavaBigDecimalParser.parseBigDecimal(e < 0 ? number : number.substring(0, e));
            long exponent = e < 0 ? 0 : Long.parseLong(number.substring(e + 1));
            return new BigDecimal(
                    digits.unscaledValue(), Math.toIntExact(digits.scale() - exponent));
        } catch (NumberFormatException | ArithmeticException e) {
            throw Expected.but(typeName + ", a finite number within its range", number);
        }
    }

    public double parseDouble(byte[] text, int off, int len) {
        // Dividing one exact value by another rounds correctly. Zero goes on, to keep its sign.
        long plain = readPlainDecimal(text, off, len);
        if (isExact(plain, EXACT_DOUBLES, text[off])) {
            return (double) unscaledOf(plain) / (double) Numbers.powerOfTen(scaleOf(plain));
        }
        return parseFloating(text, off, len, false);
    }

    public float parseFloat(byte[] text, int off, int len) {
        long plain = readPlainDecimal(text, off, len);
        if (isExact(plain, EXACT_FLOATS, text[off]) && scaleOf(plain) <= EXACT_FLOAT_SCALE) {
            return (float) unscaledOf(plain) / (float) Numbers.powerOfTen(scaleOf(plain));
        }
        return (float) parseFloating(text, off, len, true);
    }

    private static boolean isExact(long plain, long limit, byte first) {
        return Math.abs(unscaledOf(plain)) <= limit && (unscaledOf(plain) != 0 || first != '-');
    }

    private double parseFloating(byte[] text, int off, int len, boolean single) {
        String typeName = single ? "float" : "double";
        if (pointIsDecimal && isScientific(text, off, len)) {
            try {
                double value =
                        single
                                ? JavaFloatParser.parseFloat(text, off, len)
                                : JavaDoubleParser.parseDouble(text, off, len);
                if (value != 0 && Double.isFinite(value)) {
                    return value;
                }
            } catch (NumberFormatException e) {
                throw Expected.but(typeName, text, off, len);
            }
        }
        String number = normalize(text, off, len, typeName, false);
        double value =
                single ? JavaFloatParser.parseFloat(number) : JavaDoubleParser.parseDouble(number);
        if ((Double.isInfinite(value) && !number.endsWith("Infinity"))
                || (value == 0 && !LenientNumbers.isZero(number))) {
            throw Expected.but("a number within the range of " + typeName, text, off, len);
        }
        return value;
    }

    private static boolean isScientific(byte[] text, int off, int len) {
        for (int at = off; at < off + len; at++) {
            int c = text[at];
            if (!Ascii.isDigit(c) && c != '.' && c != '-' && c != '+' && (c | 0x20) != 'e') {
                return false;
            }
        }
        return true;
    }

    private String normalize(byte[] text, int off, int len, String typeName, boolean whole) {
        if (len > MAX_DIGITS) {
            throw Expected.but("a number of at most " + MAX_DIGITS + " digits", text, off, len);
        }
        String number = new String(text, off, len, StandardCharsets.UTF_8);
        DecimalFormatSymbols symbols =
                locale == null ? null : DecimalFormatSymbols.getInstance(locale);
        return LenientNumbers.normalize(number, symbols, typeName, whole);
    }
}
