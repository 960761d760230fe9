package io.sstkit.core.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;

/**
 * Plain numbers: digits with a sign and a decimal point. Row loops use these because the JDK reads
 * and writes numbers only as strings.
 */
public final class Numbers {
    /** The answer for text that needs the slower way, or is no number at all. */
    public static final long NOT_PLAIN = Long.MIN_VALUE;

    private static final int MAX_LONG_DIGITS = 19;
    private static final int FLOAT_FRACTION_BITS = 23;
    private static final double LOG10_OF_TWO = 0.3010299956639812;
    private static final long WORD_OF_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030_3030_3030_3030L;
    private static final long[] POWERS_OF_TEN = new long[MAX_LONG_DIGITS];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private Numbers() {}

    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Reads digits after an optional minus sign, or returns {@link #NOT_PLAIN}. */
    public static long readPlainInteger(byte[] text, int off, int len) {
        int end = off + len;
        int start = len > 0 && text[off] == '-' ? off + 1 : off;
        if (!DigitWords.fit(text, start, end - start)) {
            return readDigits(text, off, start, end);
        }
        long word = DigitWords.of(text, start, end - start);
        long value = DigitWords.value(word);
        return DigitWords.nonDigits(word) != 0 ? NOT_PLAIN : start == off ? value : -value;
    }

    private static long readDigits(byte[] text, int off, int start, int end) {
        if (start == end || end - start > MAX_LONG_DIGITS) {
            return NOT_PLAIN;
        }
        long value = 0;
        for (int at = start; at < end; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                return NOT_PLAIN;
            }
            value = 10 * value + digit;
        }
        // Nineteen digits stay under 2^64, so an overflow shows as a negative value.
        return value < 0 ? NOT_PLAIN : start == off ? value : -value;
    }

    public static void writeLong(long value, ByteWriter out) {
        if (value >= 0 && value < WORD_OF_DIGITS) {
            long digits = eightDigits(value);
            int zeros = Long.numberOfLeadingZeros((digits ^ ZEROS) | 1) / Byte.SIZE;
            writeFirst(Long.BYTES - zeros, digits << (Byte.SIZE * zeros), out);
        } else if (value >= 0) {
            writeLong(value / WORD_OF_DIGITS, out);
            out.writeLong(eightDigits(value % WORD_OF_DIGITS));
        } else {
            out.setSize(
                    NumberOutput.outputLong(value, out.reserve(MAX_LONG_DIGITS + 1), out.size()));
        }
    }

    private static void writeFirst(int count, long word, ByteWriter out) {
        int size = out.size();
        Bytes.putLong(out.reserve(Long.BYTES), size, word);
        out.setSize(size + count);
    }

    /** Writes the last {@code width} digits of a value that is not negative. */
    static void writePadded(long value, int width, ByteWriter out) {
        if (width > Long.BYTES) {
            writePadded(value / WORD_OF_DIGITS, width - Long.BYTES, out);
        }
        int last = Math.min(width, Long.BYTES);
        long digits = eightDigits(value % WORD_OF_DIGITS) << (Byte.SIZE * (Long.BYTES - last));
        writeFirst(last, digits, out);
    }

    /**
     * The eight ASCII digits of a number below 10^8, the first in the highest byte. It halves the
     * number into lanes of four digits, of two, and of one, all lanes at once.
     */
    public static long eightDigits(long value) {
        long high = (value * 109_951_163) >>> 40;
        long fours = high << 32 | (value - 10_000 * high);
        long hundreds = ((fours * 10_486) >>> 20) & 0x7F_0000_007FL;
        long twos = hundreds << 16 | (fours - 100 * hundreds);
        long tens = ((twos * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens << 8 | (twos - 10 * tens) | ZEROS;
    }

    /** Writes unscaled / 10^scale with {@code scale} decimal places, 18 at most. */
    public static void writeScaled(long unscaled, int scale, ByteWriter out) {
        // Without a branch, which signs at random would defeat.
        out.reserve(1)[out.size()] = '-';
        out.setSize(out.size() + (int) (unscaled >>> 63));
        long magnitude = Math.abs(unscaled);
        writeLong(magnitude / POWERS_OF_TEN[scale], out);
        if (scale > 0) {
            out.writeByte('.');
            writePadded(magnitude, scale, out);
        }
    }

    /** Whether Java spells this value with an exponent. */
    public static boolean needsExponent(double value) {
        return Math.abs(value) >= 1e7 || (Math.abs(value) < 1e-3 && value != 0);
    }

    /** Writes the shortest digits that read back as this double, laid out as Java does. */
    public static void writeDouble(double value, ByteWriter out) {
        // No two decimals of up to 15 digits share a double, so one that reads
        // back is the shortest.
        double magnitude = Math.abs(value);
        long scaled = (long) Math.rint(value * 1e8);
        if (magnitude >= 1e-3 && magnitude < 1e7 && scaled / 1e8 == value) {
            writeWithoutTrailingZeros(scaled, 8, out);
        } else {
            Ascii.write(NumberOutput.toString(value, true), out);
        }
    }

    /**
     * As {@link #writeDouble}, for a float.
     *
     * <p>Scaled so that neighbouring floats lie 1 to 10 apart, a float is told apart by the nearest
     * integer, and by at most one multiple of ten, which is shorter. The scaling is exact in a
     * double: a float's bounds have 25 bits, and the odd part of 10^10 has 24.
     */
    public static void writeFloat(float value, ByteWriter out) {
        float magnitude = Math.abs(value);
        if (!(magnitude >= 1e-3 && magnitude < 0x1p23)) {
            Ascii.write(NumberOutput.toString(value, true), out);
            return;
        }
        int fractionBits = FLOAT_FRACTION_BITS - Math.getExponent(magnitude);
        int scale = (int) (fractionBits * LOG10_OF_TWO) + 1;
        double factor = (double) POWERS_OF_TEN[scale];
        double scaled = magnitude * factor;
        long tens = 10 * (long) Math.rint(scaled * 0.1);
        // No multiple of ten is a bound, which would take a power of two that the factor lacks.
        boolean readsBack =
                2.0 * (double) tens > scaled + Math.nextDown(magnitude) * factor
                        && 2.0 * (double) tens < scaled + Math.nextUp(magnitude) * factor;
        long digits = readsBack ? tens : (long) Math.rint(scaled);
        writeWithoutTrailingZeros(value < 0 ? -digits : digits, scale, out);
    }

    /** Keeps at least one decimal place. */
    private static void writeWithoutTrailingZeros(long unscaled, int scale, ByteWriter out) {
        long lastEight = Math.abs(unscaled) % WORD_OF_DIGITS;
        if (lastEight == 0 && scale > Long.BYTES) {
            writeWithoutTrailingZeros(unscaled / WORD_OF_DIGITS, scale - Long.BYTES, out);
            return;
        }
        writeScaled(unscaled, scale, out);
        int zeros = Long.numberOfTrailingZeros(eightDigits(lastEight) ^ ZEROS) / Byte.SIZE;
        out.setSize(out.size() - Math.min(zeros, scale - 1));
    }
}
