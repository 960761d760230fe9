package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;

/**
 * Strings in quotes: CQL's, which double the quote, and JSON's, which use backslashes. Row loops
 * use these because they work on the stored bytes, with no parser or generator for each value.
 */
public final class Quotes {
    private static final String ESCAPE_LETTERS = "\"\\bfnrt/'";
    private static final String ESCAPED = "\"\\\b\f\n\r\t/'";
    private static final int UNICODE_ESCAPE = 6;
    private static final long ONES = 0x0101010101010101L;

    private Quotes() {}

    /** Appends UTF-8 text as a JSON string, with its quotes. */
    public static void writeJsonString(byte[] text, int off, int len, ByteWriter out) {
        out.writeByte('"');
        escapeJson(text, off, len, out);
        out.writeByte('"');
    }

    /** Turns the JSON value written since {@code start} into a string, unless it is one. */
    public static void makeJsonString(ByteWriter out, int start) {
        if (out.array()[start] != '"') {
            quoteJsonInPlace(out, start);
        }
    }

    /** Turns the text written since {@code start} into a JSON string. */
    public static void quoteJsonInPlace(ByteWriter out, int start) {
        int end = out.size();
        writeJsonString(out.array(), start, end - start, out);
        System.arraycopy(out.array(), end, out.array(), start, out.size() - end);
        out.setSize(start + out.size() - end);
    }

    /** Appends what stands between the quotes of a JSON string. */
    public static void escapeJson(byte[] text, int off, int len, ByteWriter out) {
        int end = off + len;
        int start = off;
        for (int at = nextToEscape(text, off, end); at < end; at = nextToEscape(text, start, end)) {
            out.write(text, start, at - start);
            out.writeByte('\\');
            int known = ESCAPED.indexOf(text[at]);
            if (known >= 0) {
                out.writeByte(ESCAPE_LETTERS.charAt(known));
            } else {
                Ascii.write(text[at] < 0x10 ? "u000" : "u001", out);
                out.writeByte("0123456789ABCDEF".charAt(text[at] & 0xF));
            }
            start = at + 1;
        }
        out.write(text, start, end - start);
    }

    /** The index of the first quote, backslash or control character, or {@code end}. */
    public static int nextToEscape(byte[] text, int start, int end) {
        int at = start;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            long found = toEscapeIn(Bytes.getLongLittleEndian(text, at));
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        while (at < end && (text[at] & 0xFF) >= ' ' && text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return at;
    }

    /** Sets the top bit of the word's lowest byte that JSON escapes, and perhaps of higher ones. */
    public static long toEscapeIn(long word) {
        // Subtracting sets the top bit of each ASCII byte that is below what is subtracted.
        long below =
                (word - ' ' * ONES)
                        | ((word ^ ('"' * ONES)) - ONES)
                        | ((word ^ ('\\' * ONES)) - ONES);
        return below & ~word & (ONES << 7);
    }

    /** Appends what stands between the quotes of a CQL string. */
    public static void escapeCql(byte[] text, int off, int len, ByteWriter out) {
        int start = off;
        for (int at = off; at < off + len; at++) {
            if (text[at] == '\'') {
                out.write(text, start, at + 1 - start);
                start = at;
            }
        }
        out.write(text, start, off + len - start);
    }

    /**
     * The index of the quote that closes the string opened at {@code open}, if it has no escapes;
     * else -1.
     */
    public static int plainClose(byte[] text, int open, int end) {
        byte quote = text[open];
        int at = open + 1;
        if (quote == '\'' && end - at > 0 && text.length - at >= Long.BYTES) {
            // Short strings end within one word, where a loop would mispredict its end.
            long word = Bytes.getLongLittleEndian(text, at) ^ '\'' * ONES;
            long quotes = (word - ONES) & ~word & ONES << 7;
            at = Math.min(end, at + (Long.numberOfTrailingZeros(quotes) >>> 3));
        }
        while (at < end && text[at] != quote && (text[at] != '\\' || quote != '"')) {
            at++;
        }
        return at < end && text[at] == quote && (at + 1 == end || text[at + 1] != quote) ? at : -1;
    }

    /** Appends the content of the string opened at {@code open}, and returns the index after it. */
    public static int unquote(byte[] text, int open, int end, ByteWriter out) {
        byte quote = text[open];
        int at = open + 1;
        while (at < end) {
            byte c = text[at];
            if (c == '\\' && quote == '"' && at + 1 < end) {
                at = unescape(text, at, end, out);
            } else if (c != quote || (at + 1 < end && text[at + 1] == quote)) {
                out.writeByte(c);
                at += c == quote ? 2 : 1;
            } else {
                return at + 1;
            }
        }
        throw Expected.but("a string with its closing quote", text, open, end - open);
    }

    private static int unescape(byte[] text, int start, int end, ByteWriter out) {
        int known = ESCAPE_LETTERS.indexOf(text[start + 1]);
        if (known >= 0) {
            out.writeByte(ESCAPED.charAt(known));
            return start + 2;
        }
        String units = String.valueOf(codeUnit(text, start, end));
        if (Character.isHighSurrogate(units.charAt(0))) {
            units += codeUnit(text, start + UNICODE_ESCAPE, end);
        }
        out.write(Utf8.encode(units));
        return start + UNICODE_ESCAPE * units.length();
    }

    private static char codeUnit(byte[] text, int at, int end) {
        int unit = end - at >= UNICODE_ESCAPE && text[at] == '\\' && text[at + 1] == 'u' ? 0 : -1;
        for (int i = 2; i < UNICODE_ESCAPE && unit >= 0; i++) {
            unit = (unit << 4) | Hex.value(text[at + i]);
        }
        if (unit < 0) {
            throw Expected.but("a JSON escape such as \\n or \\u00e9", text, at, end - at);
        }
        return (char) unit;
    }
}
