package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;

/**
 * Small scans over the ASCII characters of UTF-8 text. They run for every field of a load or an
 * export, and the JDK has them only for strings.
 */
public final class Ascii {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Ascii() {}

    /** Appends a string that holds only ASCII. */
    public static void write(String ascii, ByteWriter out) {
        int length = ascii.length();
        byte[] target = out.reserve(length);
        int start = out.size();
        for (int i = 0; i < length; i++) {
            target[start + i] = (byte) ascii.charAt(i);
        }
        out.setSize(start + length);
    }

    /** The index of the first byte that is not ASCII, or {@code end}. */
    public static int skipAscii(byte[] text, int start, int end) {
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            long high = Bytes.getLongLittleEndian(text, at) & HIGH_BITS;
            if (high != 0) {
                return at + Long.numberOfTrailingZeros(high) / Byte.SIZE;
            }
        }
        while (at < end && text[at] >= 0) {
            at++;
        }
        return at;
    }

    /** The index after the last byte that is not ASCII, or {@code start}. */
    public static int trimAscii(byte[] text, int start, int end) {
        int at = end;
        for (; at - Long.BYTES >= start; at -= Long.BYTES) {
            long high = Bytes.getLongLittleEndian(text, at - Long.BYTES) & HIGH_BITS;
            if (high != 0) {
                return at - Long.numberOfLeadingZeros(high) / Byte.SIZE;
            }
        }
        while (at > start && text[at - 1] >= 0) {
            at--;
        }
        return at;
    }

    /** The index of the first byte that is not white space, or {@code end}. */
    public static int skipSpace(byte[] text, int start, int end) {
        int at = start;
        while (at < end && isSpace(text[at])) {
            at++;
        }
        return at;
    }

    /** The index after the last byte that is not white space, or {@code start}. */
    public static int trimSpace(byte[] text, int start, int end) {
        int at = end;
        while (at > start && isSpace(text[at - 1])) {
            at--;
        }
        return at;
    }

    private static boolean isSpace(byte c) {
        return c <= ' ' && (c == ' ' || c == '\t' || c == '\n' || c == '\r');
    }

    public static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** The index of the first byte that is not a digit, or {@code end}. */
    public static int skipDigits(byte[] text, int start, int end) {
        int at = start;
        for (; end - at >= Long.BYTES; at += Long.BYTES) {
            long others = DigitWords.nonDigits(DigitWords.of(text, at, Long.BYTES));
            if (others != 0) {
                return at + (Long.numberOfTrailingZeros(others) >>> 3);
            }
        }
        while (at < end && isDigit(text[at])) {
            at++;
        }
        return at;
    }

    /** Whether the text is that lower-case word, in any case. */
    public static boolean isWord(String word, byte[] text, int off, int len) {
        if (len != word.length()) {
            return false;
        }
        for (int i = 0; i < len; i++) {
            int c = text[off + i];
            if ((c >= 'A' && c <= 'Z' ? c | 0x20 : c) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** The text with spreadsheets' no-break spaces made ordinary, and none at its ends. */
    static String plainSpaces(String text) {
        return text.replace('\u00a0', ' ').replace('\u202f', ' ').strip();
    }
}
