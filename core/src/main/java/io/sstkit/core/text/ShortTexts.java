package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a short String as UTF-8 without the two arrays that the library makes for each, and
 * without branches, which mixed scripts would mispredict.
 */
final class ShortTexts {
    /** In chars. Beyond it, the library's vector instructions outweigh its garbage. */
    static final int MAX_LENGTH = 256;

    private static final int LENGTH_SHIFT = 24;
    private static final int SURROGATE = Integer.MIN_VALUE;

    /** For each char: its bytes from the low end up, and their number in the top byte. */
    private static final int[] SEQUENCES = new int[1 << Character.SIZE];

    private static final ThreadLocal<char @Nullable []> CHARS = new ThreadLocal<>();

    static {
        for (int c = 0; c < SEQUENCES.length; c++) {
            SEQUENCES[c] = sequenceOf(c);
        }
    }

    private ShortTexts() {}

    private static int sequenceOf(int c) {
        int last = 0x80 | (c & 0x3F);
        if (c < 0x80) {
            return 1 << LENGTH_SHIFT | c;
        } else if (c < 0x800) {
            return 2 << LENGTH_SHIFT | last << 8 | 0xC0 | c >> 6;
        } else if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
            return SURROGATE;
        }
        return 3 << LENGTH_SHIFT | last << 16 | (0x80 | (c >> 6 & 0x3F)) << 8 | 0xE0 | c >> 12;
    }

    /** Appends the text. False, with nothing written, if it has a surrogate. */
    static boolean write(String text, ByteWriter out) {
        // Whether charAt is compiled inline depends on the strings that other code has had.
        char[] chars = CHARS.get();
        if (chars == null) {
            chars = new char[MAX_LENGTH];
            CHARS.set(chars);
        }
        int length = text.length();
        text.getChars(0, length, chars, 0);
        // Each char stores four bytes, of which the next overwrites those too many.
        byte[] bytes = out.reserve(3 * length + 1);
        int at = out.size();
        int seen = 0;
        for (int i = 0; i < length; i++) {
            int sequence = SEQUENCES[chars[i]];
            Bytes.putIntLittleEndian(bytes, at, sequence);
            at += sequence >> LENGTH_SHIFT & 3;
            seen |= sequence;
        }
        if ((seen & SURROGATE) != 0) {
            return false;
        }
        out.setSize(at);
        return true;
    }
}
