package io.sstkit.core.display;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Quotes;
import io.sstkit.core.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Makes text from data and file names safe to show, by spelling out its control characters. */
public final class Printable {
    private static final long ONES = 0x0101010101010101L;

    private Printable() {}

    /** The text as one line: line breaks and tabs are spelled out too. */
    public static String line(String text) {
        return escape(text, false);
    }

    /** The text with its line feeds and tabs kept. */
    public static String lines(String text) {
        return escape(text, true);
    }

    /** Escapes the control characters that JSON allows in strings, such as the one-byte CSI. */
    public static String json(String json) {
        StringBuilder safe = new StringBuilder(json.length());
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (isControl(c) && c != '\n') {
                safe.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    /**
     * As {@link #json}, for what was written from {@code start} on. This runs for each value of a
     * dump, so it scans the bytes in place and allocates only if there is something to escape.
     *
     * @throws io.sstkit.core.error.MalformedValueException if that is not UTF-8
     */
    public static void escapeInJson(ByteWriter out, int start) {
        byte[] text = out.array();
        int end = out.size();
        // Most of JSON is ASCII, and what is not mostly lies together, in one value.
        int first = Ascii.skipAscii(text, start, end);
        if (first == end) {
            return;
        }
        int last = Ascii.trimAscii(text, first, end);
        Utf8.validate(text, first, last - first);
        if (hasWideControl(text, first, last)) {
            out.setSize(start);
            out.writeUtf8(json(new String(text, start, end - start, StandardCharsets.UTF_8)));
        }
    }

    /** Appends text as a JSON string, with the escapes and the check of {@link #escapeInJson}. */
    public static void writeJsonString(byte[] text, int off, int len, ByteWriter out) {
        if (text.length - off - len < Long.BYTES || !copyIfPlain(text, off, len, out)) {
            int start = out.size();
            Quotes.writeJsonString(text, off, len, out);
            escapeInJson(out, start);
        }
    }

    /** Most text needs no escape, and one pass both finds that out and copies it. */
    private static boolean copyIfPlain(byte[] text, int off, int len, ByteWriter out) {
        int start = out.size();
        byte[] target = out.reserve(len + 2 + Long.BYTES);
        long special = 0;
        long bits = 0;
        int done = 0;
        do {
            long word = Bytes.getLongLittleEndian(text, off + done);
            Bytes.putLong(target, start + 1 + done, Long.reverseBytes(word));
            long inText = len - done >= Long.BYTES ? -1 : ~(-1L << (Byte.SIZE * (len - done)));
            special |= (Quotes.toEscapeIn(word) | leadsOfControlIn(word)) & inText;
            bits |= word & inText;
            done += Long.BYTES;
        } while (len - done > 0);
        if (special != 0) {
            return false;
        }
        if ((bits & (ONES << 7)) != 0) {
            Utf8.validate(text, off, len);
        }
        target[start] = '"';
        target[start + 1 + len] = '"';
        out.setSize(start + 2 + len);
        return true;
    }

    /** Beyond ASCII, the UTF-8 of every control character starts with C2 or E2. */
    private static boolean hasWideControl(byte[] utf8, int start, int end) {
        int i = start;
        while (i + Long.BYTES <= end && leadsOfControlIn(Bytes.getLongLittleEndian(utf8, i)) == 0) {
            i += Long.BYTES;
        }
        for (; i < end; i++) {
            if ((utf8[i] & 0xDF) == 0xC2) {
                int second = utf8[i + 1] & 0x3F;
                int c =
                        utf8[i] == (byte) 0xC2
                                ? 0x80 | second
                                : 0x2000 | second << 6 | (utf8[i + 2] & 0x3F);
                if (isControl((char) c)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static long leadsOfControlIn(long word) {
        long zeroWhereLead = (word & 0xDFDFDFDFDFDFDFDFL) ^ 0xC2C2C2C2C2C2C2C2L;
        return (zeroWhereLead - ONES) & ~zeroWhereLead & (ONES << 7);
    }

    /** Whether a terminal would act on the character instead of showing it. */
    private static boolean isControl(char c) {
        boolean separatesOrReorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        return Character.isISOControl(c) || separatesOrReorders;
    }

    private static String escape(String text, boolean keepLayout) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!isControl(c) || (keepLayout && (c == '\n' || c == '\t'))) {
                safe.append(c);
            } else {
                safe.append(spell(c));
            }
        }
        return safe.toString();
    }

    private static String spell(char control) {
        String hex = HexFormat.of().toHexDigits(control);
        return switch (control) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> control <= 0xff ? "\\x" + hex.substring(2) : "\\u" + hex;
        };
    }
}
