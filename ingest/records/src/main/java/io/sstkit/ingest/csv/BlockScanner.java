package io.sstkit.ingest.csv;

import static io.sstkit.ingest.csv.SeparatorBits.WINDOW;

import io.sstkit.core.bytes.Bytes;
import java.util.Arrays;

/**
 * Finds the fields of many regular records at once, 64 bytes at a time and with hardly a branch to
 * mispredict. The method is that of Langdale and Lemire's simdjson, with longs for vectors.
 *
 * <p>A regular record is one line with the usual number of fields and no control character. Its
 * quotes enclose whole fields or are doubled within them. It stops before any other record, and
 * leaves that to {@link CsvScanner}, which would find the same fields in the regular ones.
 */
final class BlockScanner {
    /** So much text, and what is made of it, stays in a core's first cache. */
    static final int BLOCK_SIZE = 16 << 10;

    private final byte delimiter;
    private final int quote;
    private final int comment;
    private final int fields;

    /** The byte before the first record, and then each delimiter and control character. */
    private final int[] separators = new int[BLOCK_SIZE + WINDOW];

    /** Whether the field after the separator of that index has a doubled quote. */
    private final boolean[] doubled = new boolean[separators.length];

    private int count;

    /** All words of the block, joined by OR. */
    private long seen;

    /** The separators in a record: one more than its fields if lines end in CR and LF. */
    private int stride;

    // A bit for each byte of the window. Control characters are in both.
    private long delimiterBits;
    private long quoteBits;

    // What the last byte of the window before was: 1 or 0, but all bits for being in quotes.
    private long wasInQuotes;
    private long wasSeparator;
    private long wasClosingQuote;

    BlockScanner(Dialect dialect, int fields) {
        this.delimiter = dialect.delimiter()[0];
        this.quote = dialect.quote();
        this.comment = dialect.comment();
        this.fields = fields;
    }

    /** With one field, an empty line would look like a record. */
    static boolean canScan(Dialect dialect, int fields) {
        return fields > 1
                && dialect.delimiter().length == 1
                && dialect.escape() == Dialect.NONE
                && (dialect.quote() == Dialect.NONE || dialect.quote() > '\r')
                && !dialect.trims();
    }

    /** Starts at a record, and returns how many regular ones follow. Never the text's last one. */
    int scan(byte[] text, int start, int end) {
        Arrays.fill(doubled, 0, count + 1, false);
        separators[0] = start - 1;
        count = 0;
        seen = 0;
        wasInQuotes = 0;
        wasSeparator = 1;
        wasClosingQuote = 0;
        int last = Math.min(start + BLOCK_SIZE - WINDOW, end - WINDOW - 1);
        int window = start;
        while (window <= last && scanWindow(text, window)) {
            window += WINDOW;
        }
        boolean endsInCr = count >= fields && text[separators[fields]] == '\r';
        stride = endsInCr ? fields + 1 : fields;
        int records = 0;
        while ((records + 1) * stride <= count && isRegular(text, records * stride)) {
            records++;
        }
        return records;
    }

    /** Notes the separators up to the first irregular byte, and returns whether there is none. */
    private boolean scanWindow(byte[] text, int window) {
        classify(text, window);
        long quotes = quoteBits & ~delimiterBits;
        long inQuotes = prefixXor(quotes) ^ wasInQuotes;
        long opening = quotes & inQuotes;
        long closing = quotes & ~inQuotes;
        long found = delimiterBits & ~inQuotes;
        long afterClosing = closing << 1 | wasClosingQuote;
        long irregular =
                (opening & ~(found << 1 | wasSeparator | afterClosing))
                        | (afterClosing & ~(found | opening))
                        | (inQuotes & quoteBits & delimiterBits);
        long beforeIrregular = ~irregular & (irregular - 1);
        wasInQuotes = inQuotes >> 63;
        wasSeparator = found >>> 63;
        wasClosingQuote = closing >>> 63;
        for (long left = opening & afterClosing & beforeIrregular; left != 0; left &= left - 1) {
            doubled[count + Long.bitCount(found & ~left & (left - 1))] = true;
        }
        count = note(found & beforeIrregular, window, count);
        return irregular == 0;
    }

    private void classify(byte[] text, int window) {
        byte separator = delimiter;
        int quoteOrLf = Dialect.or(quote, '\n');
        long first = 0;
        long second = 0;
        long all = seen;
        for (int i = 0; i < WINDOW; i += Long.BYTES) {
            long word = Bytes.getLongLittleEndian(text, window + i);
            all |= word;
            first = first << Byte.SIZE | SeparatorBits.ofWord(word, separator);
            second = second << Byte.SIZE | SeparatorBits.ofWord(word, quoteOrLf);
        }
        seen = all;
        delimiterBits = Long.reverseBytes(first);
        quoteBits = Long.reverseBytes(second);
    }

    /** Each bit becomes the parity of itself and all lower bits. */
    private static long prefixXor(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }

    /** Stores four at a time, some in vain, since the processor cannot guess how many there are. */
    private int note(long found, int window, int first) {
        int[] into = separators;
        long left = found;
        for (int at = first; ; at += 4) {
            long second = left & (left - 1);
            long third = second & (second - 1);
            long fourth = third & (third - 1);
            into[at + 4] = window + Long.numberOfTrailingZeros(fourth);
            into[at + 3] = window + Long.numberOfTrailingZeros(third);
            into[at + 2] = window + Long.numberOfTrailingZeros(second);
            into[at + 1] = window + Long.numberOfTrailingZeros(left);
            left = fourth & (fourth - 1);
            if (left == 0) {
                return first + Long.bitCount(found);
            }
        }
    }

    private boolean isRegular(byte[] text, int first) {
        int end = separators[first + stride];
        int differences = text[end] ^ '\n';
        for (int i = first + 1; first + fields - i > 0; i++) {
            differences |= text[separators[i]] ^ delimiter;
        }
        return differences == 0
                && (stride == fields
                        || (separators[first + fields] == end - 1 && text[end - 1] == '\r'))
                && text[separators[first] + 1] != comment;
    }

    /**
     * Gives the offset and length of one field's text in each record, inside any quotes. Some texts
     * need a closer look, and get the length 0: those that are empty, start or end in a space, have
     * a doubled quote, or may be 0x. It lists their records, and returns how many there are.
     */
    int findTexts(byte[] text, int field, int records, int[] spans, int[] unusual) {
        int[] all = separators;
        boolean[] hasDoubled = doubled;
        int step = stride;
        int found = 0;
        for (int record = 0, at = field; records - record > 0; record++, at += step) {
            int start = all[at] + 1;
            int end = all[at + 1];
            // One or zero, without a branch: text is often quoted only where it has to be.
            int quotes = ((text[start] & 0xFF) ^ quote) - 1 >>> 31;
            start += quotes;
            end -= quotes;
            byte last = text[Math.max(start, end - 1)];
            boolean isUnusual =
                    start == end
                            || hasDoubled[at]
                            || text[start] == ' '
                            || last == ' '
                            || (last == 'x' && end - start == 2);
            spans[2 * record] = start;
            spans[2 * record + 1] = isUnusual ? 0 : end - start;
            if (isUnusual) {
                unusual[found++] = record;
            }
        }
        return found;
    }

    /**
     * Where a field starts, at its quote if it has one. Field 0 of the record after the last too.
     */
    int start(int record, int field) {
        return separators[record * stride + field] + 1;
    }

    boolean isAscii() {
        return (seen & SeparatorBits.HIGH_BITS) == 0;
    }

    /** Where the separator after a field stands. */
    int end(int record, int field) {
        return separators[record * stride + field + 1];
    }
}
