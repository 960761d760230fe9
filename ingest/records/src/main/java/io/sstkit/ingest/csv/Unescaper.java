package io.sstkit.ingest.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.ingest.csv.Dialect.Escapes;
import io.sstkit.ingest.input.ByteSearch;
import java.util.HexFormat;

/**
 * Decodes fields that hold escapes. It works on bytes, so UTF-8 passes through unharmed and is
 * checked later. Commons CSV, which the tests compare it with, would allocate for each field and
 * knows neither cqlsh's escapes nor PostgreSQL's. For one thread.
 */
final class Unescaper {
    private static final String LETTERS = "bfnrtv";
    private static final String CONTROLS = "\b\f\n\r\t\013";

    private final int quote;
    private final int escape;
    private final Escapes style;
    private final byte[] delimiter;
    private final String escapable;
    private final ByteSearch specials;
    private final ByteWriter value = new ByteWriter();

    Unescaper(Dialect dialect) {
        quote = dialect.quote();
        escape = dialect.escape();
        style = dialect.escapes();
        delimiter = dialect.delimiter();
        escapable = dialect.format().getDelimiterString() + "\t\r\n" + (char) escape;
        specials =
                new ByteSearch(
                        Dialect.or(quote, escape),
                        Dialect.or(escape, quote),
                        Dialect.or(quote, escape));
    }

    /**
     * The value of a field that the scanner has found to be whole. Borrowed until the next call.
     */
    ByteWriter decode(byte[] text, int start, int length, boolean quoted) {
        int end = start + length;
        value.clear();
        value.reserve(length);
        for (int at = start; at < end; ) {
            int special = specials.find(text, at, end);
            value.write(text, at, special - at);
            if (special == end) {
                break;
            }
            if (text[special] == escape && special + 1 < end) {
                at =
                        style == Escapes.POSTGRES && !quoted
                                ? putPostgresEscape(text, special + 1, end)
                                : putEscape(text, special + 1, end);
            } else {
                // Inside quotes, a quote is doubled. An escape character at the end is plain.
                value.writeByte(text[special]);
                at = special + (quoted && text[special] == quote ? 2 : 1);
            }
        }
        if (escape != Dialect.NONE && (style == Escapes.CQLSH || style == Escapes.CQLSH_LEGACY)) {
            undoDisplay();
        }
        return value;
    }

    /** Decodes what follows an escape character, and returns where it ends. */
    private int putEscape(byte[] text, int at, int end) {
        if (style != Escapes.IN_QUOTES && isEscapedDelimiter(text, at, end)) {
            value.write(delimiter);
            return at + 2 * delimiter.length - 1;
        }
        byte next = text[at];
        boolean spellsControls = style == Escapes.C_STYLE || style == Escapes.POSTGRES;
        int letter = spellsControls && next != 'v' ? LETTERS.indexOf(next) : -1;

        boolean becomesPlain =
                next == quote
                        || (next == escape
                                ? style != Escapes.CQLSH_LEGACY
                                : style != Escapes.IN_QUOTES && "\b\f\n\r\t".indexOf(next) >= 0);
        if (letter < 0 && !becomesPlain) {
            value.writeByte(escape);
        }
        value.writeByte(letter < 0 ? next : CONTROLS.charAt(letter));
        return at + 1;
    }

    /** In a delimiter of several bytes, each has its own escape character. */
    private boolean isEscapedDelimiter(byte[] text, int start, int end) {
        for (int i = 0, at = start; i < delimiter.length; i++, at += 2) {
            if (at >= end || text[at - 1] != escape || text[at] != delimiter[i]) {
                return false;
            }
        }
        return true;
    }

    /**
     * As {@link #putEscape}, for COPY's text format, which also has \v and bytes in octal or hex.
     */
    private int putPostgresEscape(byte[] text, int at, int end) {
        int radix = text[at] == 'x' ? 16 : 8;
        int first = radix == 16 ? at + 1 : at;
        int stop = first;
        int code = 0;
        while (stop < Math.min(end, at + 3) && Character.digit(text[stop], radix) >= 0) {
            code = code * radix + Character.digit(text[stop++], radix);
        }
        if (stop > first) {
            value.writeByte(code);
            return stop;
        }
        int letter = LETTERS.indexOf(text[at]);
        if (letter < 0 && escapable.indexOf(text[at]) < 0) {
            value.writeByte(escape);
        }
        value.writeByte(letter < 0 ? text[at] : CONTROLS.charAt(letter));
        return at + 1;
    }

    /** Reads what cqlsh makes of text for a terminal: \\, \n, \r, \t and \xNN for U+00NN. */
    private void undoDisplay() {
        // In place: what is written is never longer than what has been read.
        byte[] shown = value.array();
        int end = value.size();
        value.clear();
        for (int at = 0; at < end; at++) {
            int next = shown[at] == '\\' && at + 1 < end ? shown[at + 1] : 0;
            int known = "\\nrt".indexOf(next);
            if (known >= 0) {
                value.writeByte("\\\n\r\t".charAt(known));
                at++;
            } else if (next == 'x'
                    && at + 3 < end
                    && HexFormat.isHexDigit(shown[at + 2])
                    && HexFormat.isHexDigit(shown[at + 3])) {
                value.writeUtf8(
                        Character.toString(
                                HexFormat.fromHexDigits(new String(shown, at + 2, 2, ISO_8859_1))));
                at += 3;
            } else {
                value.writeByte(shown[at]);
            }
        }
    }
}
