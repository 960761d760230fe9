package io.sstkit.ingest.csv;

import io.sstkit.ingest.input.ByteSearch;
import io.sstkit.ingest.input.Feed;
import io.sstkit.ingest.input.Lines;

/**
 * Finds the end of a record far into some text. This is the one part of parsing that cannot run on
 * all cores, so it leaps from quote to quote and never looks at the fields in between.
 *
 * <p>Invariant: it cuts only where {@link CsvScanner} would end a record.
 */
final class CsvCutter implements Feed.Cutter {
    /** The search starts one part in this many before the target. */
    private static final int NEARBY = 32;

    private final CsvScanner scanner;
    private final boolean canLeap;
    private final int delimiter;
    private final int quote;
    private final int escape;
    private final int bareEscape;
    private final int comment;
    private final ByteSearch outsideQuotes;
    private final ByteSearch insideQuotes;

    CsvCutter(Dialect dialect) {
        scanner = new CsvScanner(dialect);
        // Otherwise the byte before a quote does not tell whether the quote starts a field.
        canLeap = dialect.delimiter().length == 1 && !dialect.trims();
        delimiter = dialect.delimiter()[0];
        quote = dialect.quote();
        escape = dialect.escape();
        bareEscape = dialect.escapeOutsideQuotes();
        int any = Dialect.or(quote, Dialect.or(bareEscape, '"'));
        outsideQuotes =
                new ByteSearch(
                        any, Dialect.or(bareEscape, any), Dialect.or(dialect.comment(), any));
        insideQuotes = new ByteSearch(any, Dialect.or(escape, any), any);
        comment = dialect.comment();
    }

    @Override
    public int cut(byte[] text, int target, int end) {
        if (!canLeap) {
            return scan(text, target, end);
        }
        int cut = bareEscape == Dialect.NONE ? cutFromNearby(text, target, end) : -1;
        return cut >= 0 ? cut : leap(text, 0, target, end);
    }

    /**
     * Starts at a line break shortly before the target. That either ends a record or stands in
     * quotes, so it tries both. After a quoted field or two they mostly agree, and then the cut is
     * right whatever came before. Returns -1 if they do not.
     */
    private int cutFromNearby(byte[] text, int target, int end) {
        int lineBreak = Lines.endOf(text, target - target / NEARBY, end);
        if (lineBreak >= target) {
            return -1;
        }
        int cut = leap(text, lineBreak, target, end);
        return cut == leap(text, afterQuoted(text, lineBreak, end), target, end) ? cut : -1;
    }

    private int leap(byte[] text, int from, int target, int end) {
        // The byte before this position may be escaped, and so separates nothing.
        int at = from;
        int lineEnd = -1;
        while (at < end) {
            if (lineEnd < at) {
                lineEnd = Lines.endOf(text, Math.max(at, target), end);
            }
            int special = outsideQuotes.findFar(text, at, lineEnd);
            if (special == lineEnd) {
                // The byte after a CR tells whether the break is over.
                return lineEnd + 1 < end ? Lines.afterBreak(text, lineEnd, end) : -1;
            }
            byte found = text[special];
            int before = special == 0 ? '\n' : special > at ? text[special - 1] : Dialect.NONE;
            boolean startsLine = before == '\n' || before == '\r';
            if (found == comment && startsLine) {
                at = Lines.endOf(text, special, end);
            } else if (found == quote && (startsLine || before == delimiter)) {
                at = afterQuoted(text, special, end);
            } else {
                at = special + (found == bareEscape ? 2 : 1);
            }
        }
        return -1;
    }

    private int afterQuoted(byte[] text, int open, int end) {
        int close = insideQuotes.findFar(text, open + 1, end);
        while (close + 1 < end && (text[close] == escape || text[close + 1] == quote)) {
            close = insideQuotes.find(text, close + 2, end);
        }
        return close + 1;
    }

    private int scan(byte[] text, int target, int end) {
        scanner.open(text, 0, end);
        while (scanner.next() && scanner.position() < end) {
            if (scanner.position() >= target) {
                return scanner.position();
            }
        }
        return -1;
    }
}
