package io.sstkit.ingest.csv;

import static io.sstkit.ingest.csv.Dialect.NONE;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.text.Ascii;
import io.sstkit.ingest.input.ByteSearch;
import io.sstkit.ingest.input.Lines;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records and fields of delimited text, and counts its lines. It copies nothing.
 *
 * <p>A quote opens a field only at its start, so {@code 5" nail} is plain text. Empty lines and
 * comments are passed over. A record with a flaw still has an end, so that it can be set aside.
 */
final class CsvScanner {
    /** Twice the columns that a table may have, and as many again for their times. */
    static final int MAX_FIELDS = 32_768;

    /** What can be wrong with a record's syntax. */
    enum Flaw {
        UNCLOSED_QUOTE,
        TEXT_AFTER_QUOTE,
        TOO_MANY_FIELDS
    }

    private static final byte QUOTED = 1;
    private static final byte ESCAPED = 2;

    private final byte[] delimiter;
    private final int quote;
    private final int escape;
    private final int bareEscape;
    private final int comment;
    private final boolean trims;

    /** Whether a field without quotes is just the bytes up to the next delimiter or line break. */
    private final boolean isSimple;

    private final ByteSearch endOfBare;
    private final ByteSearch endOfQuoted;
    private final ByteSearch endOfSimple;
    private final ByteSearch escapes;

    /** Whether an empty line is a record of one empty field. */
    boolean keepsEmptyLines;

    private byte[] text = Bytes.EMPTY;
    private int at;
    private int end;
    private int line;

    private int[] starts = new int[64];
    private int[] ends = new int[64];
    private byte[] kinds = new byte[64];
    private int fields;
    private int recordStart;
    private int recordEnd;
    private int recordLine;
    private @Nullable Flaw flaw;
    private int flawAt;

    CsvScanner(Dialect dialect) {
        delimiter = dialect.delimiter();
        quote = dialect.quote();
        escape = dialect.escape();
        bareEscape = dialect.escapeOutsideQuotes();
        comment = dialect.comment();
        trims = dialect.trims();
        isSimple = delimiter.length == 1 && !trims && bareEscape == NONE;
        endOfBare = new ByteSearch(delimiter[0], '\n', '\r');
        endOfQuoted = new ByteSearch(quote, Dialect.or(escape, quote), quote);
        endOfSimple = new ByteSearch(quote, '\n', '\r');
        escapes = new ByteSearch(bareEscape, bareEscape, bareEscape);
    }

    /** Starts on some text, which must begin with a record and is taken to end with one. */
    void open(byte[] bytes, int start, int stop) {
        text = bytes;
        at = start;
        end = stop;
        line = 0;
    }

    /** Goes on from the start of a record, before which lie so many lines. */
    void moveTo(int position, int lines) {
        at = position;
        line = lines;
    }

    /** Moves to the next record; false at the end. */
    boolean next() {
        while (at < end
                && (((text[at] == '\n' || text[at] == '\r') && !keepsEmptyLines)
                        || text[at] == comment)) {
            at = Lines.next(text, at, end);
            line++;
        }
        if (at == end) {
            return false;
        }
        recordStart = at;
        recordLine = line;
        fields = 0;
        flaw = null;
        int position = scanFields(at);
        while (position < end && text[position] == delimiter[0]) {
            position = scanFields(position + delimiter.length);
        }
        recordEnd = position;
        at = Lines.afterBreak(text, position, end);
        line++;
        return true;
    }

    /**
     * Takes one field or more, and returns where the delimiter or line break after them stands.
     * Fields without quotes are found in one sweep, 64 bytes at a time. The sweep leaves all else
     * to {@link #scanField}: quotes, control characters, and the last bytes of the text.
     */
    private int scanFields(int from) {
        byte[] bytes = text;
        byte separator = delimiter[0];
        int start = from;
        int count = fields;
        sweep:
        for (int window = from;
                isSimple && end - window > SeparatorBits.WINDOW && bytes[start] != quote;
                window += SeparatorBits.WINDOW) {
            long found = SeparatorBits.of(bytes, window, separator);
            for (; found != 0; found &= found - 1) {
                int stop = window + Long.numberOfTrailingZeros(found);
                byte c = bytes[stop];
                if (bytes[start] == quote
                        || (c != separator && c != '\n' && c != '\r')
                        || count == starts.length) {
                    break sweep;
                }
                starts[count] = start;
                ends[count] = stop;
                kinds[count++] = 0;
                if (c != separator) {
                    fields = count;
                    return stop;
                }
                start = stop + 1;
            }
        }
        fields = count;
        return scanField(start);
    }

    /** Returns where the delimiter or line break after the field stands. */
    private int scanField(int from) {
        int start = trims ? skipPadding(from) : from;
        if (start < end && text[start] == quote) {
            return scanQuoted(start);
        }
        int stop = plainEnd(start);
        byte kind = 0;
        if (bareEscape != NONE && escapes.find(text, start, stop) < stop) {
            stop = escapedEnd(start, stop);
            kind = ESCAPED;
        }
        add(start, trims ? Ascii.trimSpace(text, start, stop) : stop, kind);
        return stop;
    }

    private int plainEnd(int start) {
        int stop = endOfBare.find(text, start, end);
        while (delimiter.length > 1 && stop < end && !isSeparator(stop)) {
            stop = endOfBare.find(text, stop + 1, end);
        }
        return stop;
    }

    /** The end of a field without quotes, where an escape may hide a delimiter or a line break. */
    private int escapedEnd(int start, int plainStop) {
        int stop = plainStop;
        for (int next = escapes.find(text, start, stop); next < stop; ) {
            int after = Math.min(next + 2, end);
            stop = after > stop ? plainEnd(after) : stop;
            next = escapes.find(text, after, stop);
        }
        // An escaped CR and the LF that ends the record are still one line break.
        boolean endsInHalfABreak =
                stop > start && stop < end && text[stop - 1] == '\r' && text[stop] == '\n';
        line += Lines.countBreaks(text, start, stop) - (endsInHalfABreak ? 1 : 0);
        return stop;
    }

    private int scanQuoted(int open) {
        byte kind = QUOTED;
        // Up to here there is nothing to decode or to count, and mostly the field ends here.
        int plainEnd = escape == NONE ? endOfSimple.find(text, open + 1, end) : open + 1;
        int close =
                plainEnd < end && text[plainEnd] == quote
                        ? plainEnd
                        : endOfQuoted.find(text, plainEnd, end);
        while (close < end
                && (text[close] == escape || (close + 1 < end && text[close + 1] == quote))) {
            kind = QUOTED | ESCAPED;
            close = endOfQuoted.find(text, close + 2, end);
        }
        line += close == plainEnd ? 0 : Lines.countBreaks(text, plainEnd, close);
        add(open + 1, close, kind);
        if (close == end) {
            flaw = Flaw.UNCLOSED_QUOTE;
            flawAt = open;
            return end;
        }
        if (close + 1 == end || isSeparator(close + 1)) {
            return close + 1;
        }
        int stop = skipPadding(close + 1);
        if (stop < end && !isSeparator(stop)) {
            note(Flaw.TEXT_AFTER_QUOTE, open);
            stop = bareEscape == NONE ? plainEnd(stop) : escapedEnd(stop, plainEnd(stop));
        }
        return stop;
    }

    private boolean isSeparator(int position) {
        byte c = text[position];
        if (c != delimiter[0]) {
            return c == '\n' || c == '\r';
        }
        return delimiter.length == 1
                || Bytes.equal(
                        delimiter,
                        0,
                        delimiter.length,
                        text,
                        position,
                        Math.min(delimiter.length, end - position));
    }

    private int skipPadding(int from) {
        int position = from;
        while (position < end
                && (text[position] == ' ' || text[position] == '\t')
                && !isSeparator(position)) {
            position++;
        }
        return position;
    }

    private void add(int start, int stop, byte kind) {
        if (fields == starts.length && !grow()) {
            note(Flaw.TOO_MANY_FIELDS, start);
            return;
        }
        starts[fields] = start;
        ends[fields] = stop;
        kinds[fields++] = kind;
    }

    private boolean grow() {
        if (fields == MAX_FIELDS) {
            return false;
        }
        starts = Arrays.copyOf(starts, 2 * fields);
        ends = Arrays.copyOf(ends, 2 * fields);
        kinds = Arrays.copyOf(kinds, 2 * fields);
        return true;
    }

    private void note(Flaw found, int position) {
        if (flaw == null) {
            flaw = found;
            flawAt = position;
        }
    }

    byte[] text() {
        return text;
    }

    int fieldCount() {
        return fields;
    }

    /** Where a field's content starts, inside any quotes. */
    int start(int field) {
        return starts[field];
    }

    int length(int field) {
        return ends[field] - starts[field];
    }

    boolean isQuoted(int field) {
        return (kinds[field] & QUOTED) != 0;
    }

    /** Whether its content must be decoded to give its value. */
    boolean hasEscapes(int field) {
        return (kinds[field] & ESCAPED) != 0;
    }

    /** Whether it has nothing but spaces, if that. */
    boolean isWhitespace(int field) {
        return Ascii.skipSpace(text, starts[field], ends[field]) == ends[field];
    }

    int recordStart() {
        return recordStart;
    }

    /** Before its line break. */
    int recordEnd() {
        return recordEnd;
    }

    /** Where the next record is looked for. */
    int position() {
        return at;
    }

    /** How many lines lie before {@link #position}. */
    int linesPassed() {
        return line;
    }

    /** The line, counted from 0, of a byte in this record. */
    int lineOf(int position) {
        return recordLine + Lines.countBreaks(text, recordStart, position);
    }

    @Nullable Flaw flaw() {
        return flaw;
    }

    /** Where the field with the flaw starts. */
    int flawPosition() {
        return flawAt;
    }
}
