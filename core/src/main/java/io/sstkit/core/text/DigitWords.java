package io.sstkit.core.text;

import io.sstkit.core.bytes.Bytes;

/**
 * Reads up to eight decimal digits at once, as the bytes of one long. A loop over them would
 * mispredict its end, since numbers differ in length.
 *
 * <p>A <em>word</em> has the value of each digit in one byte, with the last digit in the top byte
 * and zeros before the first. A character that is not a digit leaves a byte above 9.
 */
final class DigitWords {
    static final long ZEROS = 0x3030_3030_3030_3030L;

    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    /** Added to a byte above 9, it sets the top bit. */
    private static final long ABOVE_NINE = 0x7676_7676_7676_7676L;

    private DigitWords() {}

    /** Whether the text is short enough for {@link #of}, and the array long enough. */
    static boolean fit(byte[] text, int off, int len) {
        return len > 0 && len <= Long.BYTES && text.length - off >= Long.BYTES;
    }

    static long of(byte[] text, int off, int len) {
        return (Bytes.getLongLittleEndian(text, off) ^ ZEROS) << (Long.SIZE - Byte.SIZE * len);
    }

    /** The top bit of each byte that is not a digit. Only the lowest of them is certain. */
    static long nonDigits(long word) {
        return ((word + ABOVE_NINE) | word) & HIGH_BITS;
    }

    /** Joins the digits in pairs, the pairs in fours, and the fours. */
    static long value(long word) {
        long pairs = (10 * word + (word >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long fours = (100 * pairs + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (10_000 * fours + (fours >>> 32)) & 0xFFFF_FFFFL;
    }

    /**
     * Reads 10:15:30, or the like with another separator. Bytes 0, 3 and 6 of the result hold the
     * three numbers. It is negative if the text has another shape.
     */
    static long threePairs(byte[] text, int at, char separator) {
        long separators = 0x0000_0100_0001_0000L;
        long word = Bytes.getLongLittleEndian(text, at) ^ ZEROS ^ ((separator ^ '0') * separators);
        return (nonDigits(word) | (word & (0xFF * separators))) != 0
                ? -1
                : 10 * word + (word >>> 8);
    }
}
