package io.sstkit.ingest.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.ingest.csv.Dialect.Escapes;
import io.sstkit.ingest.input.ByteSearch;
import java.io.IOException;
import java.io.Reader;
import java.util.HexFormat;
import java.util.Iterator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/**
 * Decodes fields that hold escapes. If those are more than doubled quotes, it feeds the fields one
 * by one to a parser of Commons CSV that lives as long as this does. Each byte travels as the
 * character of the same number: all that the parser acts on is ASCII, so UTF-8 passes through
 * unharmed and is checked later. For one thread.
 */
final class Unescaper {
    /** The parser holds several copies of what it is given, so a long field goes in pieces. */
    private static final int PIECE = 16 << 10;

    private final int quote;
    private final int escape;
    private final Escapes style;
    private final String escapable;
    private final Iterator<CSVRecord> records;
    private final ByteWriter pending = new ByteWriter();
    private final ByteWriter value = new ByteWriter();
    private final ByteSearch quotes;
    private int handedOver;

    Unescaper(Dialect dialect) {
        quote = dialect.quote();
        escape = dialect.escape();
        style = dialect.escapes();
        escapable = dialect.format().getDelimiterString() + "\t\r\n" + (char) escape;
        quotes = new ByteSearch(quote, quote, quote);
        CSVFormat format =
                CSVFormat.RFC4180
                        .builder()
                        .setDelimiter(new String(dialect.delimiter(), ISO_8859_1))
                        .setQuote(dialect.format().getQuoteCharacter())
                        .setEscape(
                                escape == Dialect.NONE
                                        ? null
                                        : dialect.format().getEscapeCharacter())
                        .get();
        try {
            records = format.parse(new PendingReader()).iterator();
        } catch (IOException e) {
            throw new AssertionError("nothing is read yet", e);
        }
    }

    /**
     * The value of a field that the scanner has found to be whole. Borrowed until the next call.
     */
    ByteWriter decode(byte[] text, int start, int length, boolean quoted) {
        int end = start + length;
        if (style == Escapes.POSTGRES && !quoted) {
            return decodePostgres(text, start, end);
        }
        value.clear();
        value.reserve(length);
        if (escape == Dialect.NONE) {
            undoubleQuotes(text, start, end);
            return value;
        }
        for (int at = start; at < end; ) {
            int cut = end - at <= PIECE ? end : endOfPiece(text, at, end, quoted);
            value.write(parse(text, at, cut - at, quoted));
            at = cut;
        }
        if (style == Escapes.CQLSH || style == Escapes.CQLSH_LEGACY) {
            undoDisplay();
        }
        return value;
    }

    /** Without an escape character there is nothing else to decode, and the parser is slow. */
    private void undoubleQuotes(byte[] text, int start, int end) {
        for (int at = start; at < end; ) {
            int next = Math.min(end, quotes.find(text, at, end) + 1);
            value.write(text, at, next - at);
            at = next + 1;
        }
    }

    /** Commons CSV knows neither \v nor bytes in octal or hex. */
    private ByteWriter decodePostgres(byte[] text, int start, int end) {
        value.clear();
        for (int at = start; at < end; ) {
            int c = text[at++];
            if (c == escape && at < end) {
                int radix = text[at] == 'x' ? 16 : 8;
                int first = radix == 16 ? at + 1 : at;
                int stop = first;
                for (c = 0;
                        stop < Math.min(end, at + 3) && Character.digit(text[stop], radix) >= 0;
                        stop++) {
                    c = c * radix + Character.digit(text[stop], radix);
                }
                int letter = "bfnrtv".indexOf(text[at]);
                if (stop > first) {
                    at = stop;
                } else if (letter >= 0 || escapable.indexOf(text[at]) >= 0) {
                    c = letter >= 0 ? "\b\f\n\r\t\013".charAt(letter) : text[at];
                    at++;
                } else {
                    c = escape;
                }
            }
            value.writeByte(c);
        }
        return value;
    }

    /**
     * Never inside an escape or a doubled quote, nor where the next piece would seem to open one.
     */
    private int endOfPiece(byte[] text, int start, int end, boolean quoted) {
        int at = start;
        while (at < end
                && (at - start < PIECE || (!quoted && (text[at] == quote || text[at] == escape)))) {
            at += text[at] == escape || (quoted && text[at] == quote) ? 2 : 1;
        }
        return Math.min(at, end);
    }

    private byte[] parse(byte[] text, int start, int length, boolean quoted) {
        pending.clear();
        handedOver = 0;
        if (quoted) {
            pending.writeByte(quote);
        }
        writeEscaped(text, start, start + length);
        if (quoted) {
            pending.writeByte(quote);
        }
        pending.writeByte('\n');
        return records.next().get(0).getBytes(ISO_8859_1);
    }

    /**
     * Doubles each escape character that the dialect takes as plain text but the parser would not.
     */
    private void writeEscaped(byte[] text, int start, int end) {
        for (int at = start; at < end; at++) {
            pending.writeByte(text[at]);
            if (text[at] != escape) {
                continue;
            }
            if (at + 1 == end) {
                pending.writeByte(escape);
                return;
            }
            byte next = text[++at];
            if (style == Escapes.CQLSH_LEGACY && next == escape) {
                pending.writeByte(escape);
                pending.writeByte(escape);
            } else if (style != Escapes.C_STYLE
                    && style != Escapes.POSTGRES
                    && (Character.isLetter(next)
                            || (style == Escapes.IN_QUOTES && next != quote && next != escape))) {
                pending.writeByte(escape);
            }
            pending.writeByte(next);
        }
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

    /** The parser reads no further than the line break that ends each field. */
    private final class PendingReader extends Reader {
        @Override
        public int read(char[] target, int offset, int length) {
            int count = Math.min(length, pending.size() - handedOver);
            byte[] bytes = pending.array();
            for (int i = 0; i < count; i++) {
                target[offset + i] = (char) (bytes[handedOver + i] & 0xFF);
            }
            handedOver += count;
            return count == 0 ? -1 : count;
        }

        @Override
        public void close() {}
    }
}
