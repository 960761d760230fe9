package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Strict UTF-8, as Cassandra requires it: no overlong forms, no surrogates, nothing above U+10FFFF.
 * Every text value of a load is checked, and the JDK can check only by decoding into new chars.
 */
public final class Utf8 {
    /** Ends the message of a failed validation. It does not apply to stored values. */
    public static final String ENCODING_ADVICE =
            ": if the input is in another encoding, name it with --encoding";

    // The states of an automaton that runs without branches, which mixed scripts would mispredict.
    // Each state is also a shift: STEPS[byte] >>> state has the next state in its low six bits.
    private static final int INVALID = 0;
    private static final int WHOLE = 6;
    private static final int NEEDS_1 = 12;
    private static final int NEEDS_2 = 18;
    private static final int NEEDS_3 = 24;
    private static final int AFTER_E0 = 30;
    private static final int AFTER_ED = 36;
    private static final int AFTER_F0 = 42;
    private static final int AFTER_F4 = 48;
    private static final int STATE_MASK = 63;

    /** Up to here, looking for the first byte that is not ASCII costs more than it saves. */
    private static final int SHORT = 2 * Long.BYTES;

    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long[] STEPS = new long[256];

    static {
        allow(WHOLE, 0x00, 0x7F, WHOLE);
        allow(WHOLE, 0xC2, 0xDF, NEEDS_1);
        allow(WHOLE, 0xE0, 0xE0, AFTER_E0);
        allow(WHOLE, 0xE1, 0xEC, NEEDS_2);
        allow(WHOLE, 0xED, 0xED, AFTER_ED);
        allow(WHOLE, 0xEE, 0xEF, NEEDS_2);
        allow(WHOLE, 0xF0, 0xF0, AFTER_F0);
        allow(WHOLE, 0xF1, 0xF3, NEEDS_3);
        allow(WHOLE, 0xF4, 0xF4, AFTER_F4);
        allow(NEEDS_1, 0x80, 0xBF, WHOLE);
        allow(NEEDS_2, 0x80, 0xBF, NEEDS_1);
        allow(NEEDS_3, 0x80, 0xBF, NEEDS_2);
        allow(AFTER_E0, 0xA0, 0xBF, NEEDS_1);
        allow(AFTER_ED, 0x80, 0x9F, NEEDS_1);
        allow(AFTER_F0, 0x90, 0xBF, NEEDS_2);
        allow(AFTER_F4, 0x80, 0x8F, NEEDS_2);
    }

    private Utf8() {}

    private static void allow(int state, int firstByte, int lastByte, long next) {
        for (int c = firstByte; c <= lastByte; c++) {
            STEPS[c] |= next << state;
        }
    }

    public static void validate(byte[] text, int off, int len) {
        int end = off + len;
        int start = len > SHORT ? Ascii.skipAscii(text, off, end) : off;
        if (text.length - end < Long.BYTES || !isUsual(text, start, end)) {
            runAutomaton(text, off, start, end);
        }
    }

    /**
     * True only of valid text. It checks a word at a time that each lead byte has its continuation
     * bytes, and leaves to the automaton the leads with further rules: C0, C1, E0, E1, ED and F0
     * up. Each name stands for the top bit of the bytes that it is true of.
     */
    private static boolean isUsual(byte[] text, int start, int end) {
        long doubts = 0;
        long due = 0;
        for (int at = start; end - at > 0; at += Long.BYTES) {
            long word = Bytes.getLongLittleEndian(text, at);
            if (end - at < Long.BYTES) {
                word &= ~(-1L << Byte.SIZE * (end - at));
            }
            long leads = word & word << 1;
            long longLeads = leads & word << 2;
            long isNotLow = (word & 0x1E * ONES) + 0x7F * ONES;
            long isNotD = ((word ^ 0x0D * ONES) & 0x0F * ONES) + 0x7F * ONES;
            doubts |= (word ^ leads) ^ (due | leads << 8 | longLeads << 16);
            doubts |= (leads & ~isNotLow) | (longLeads & (word << 3 | ~isNotD));
            due = leads >>> 56 | longLeads >>> 48;
        }
        return ((doubts | due) & ONES << 7) == 0;
    }

    private static void runAutomaton(byte[] text, int off, int start, int end) {
        long state = WHOLE;
        for (int at = start; at < end; at++) {
            state = STEPS[text[at] & 0xFF] >>> state;
        }
        if ((state & STATE_MASK) != WHOLE) {
            throw invalid(text, off, end);
        }
    }

    private static MalformedValueException invalid(byte[] text, int off, int end) {
        int sequence = off;
        long state = WHOLE;
        for (int at = off; at < end && state != INVALID; at++) {
            sequence = state == WHOLE ? at : sequence;
            state = (STEPS[text[at] & 0xFF] >>> state) & STATE_MASK;
        }
        return new MalformedValueException(
                String.format(
                                Locale.ROOT,
                                "expected UTF-8 text, found byte 0x%02x at position %d",
                                text[sequence],
                                sequence - off + 1)
                        + ENCODING_ADVICE);
    }

    /** Appends what {@link #encode} returns. */
    public static void write(String text, ByteWriter out) {
        if (text.length() > ShortTexts.MAX_LENGTH || !ShortTexts.write(text, out)) {
            out.write(encode(text));
        }
    }

    /** Refuses half a surrogate pair, which {@link String#getBytes} would turn into '?'. */
    public static byte[] encode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (Character.isBmpCodePoint(text.codePointAt(i))) {
                    throw new MalformedValueException(
                            "expected Unicode text, found half a surrogate pair at position "
                                    + (i + 1));
                }
                i++;
            }
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
