package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import java.nio.charset.StandardCharsets;

/**
 * Bytes as pairs of hex digits. {@link java.util.HexFormat} takes and gives strings, and this is on
 * the hot path of every blob and uuid: docs/benchmarks.md has the share of hex in a load of blobs.
 */
public final class Hex {
    private static final byte[] DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] VALUES = new byte[256];
    private static final int IS_PAIR = 0x100;

    /** For two characters: their value with {@link #IS_PAIR}, or zero unless both are digits. */
    private static final char[] PAIRS = new char[1 << Character.SIZE];

    static {
        for (int c = 0; c < VALUES.length; c++) {
            VALUES[c] = (byte) Character.digit(c, 16);
        }
        byte[] digits = "0123456789abcdefABCDEF".getBytes(StandardCharsets.US_ASCII);
        for (byte high : digits) {
            for (byte low : digits) {
                PAIRS[high << Byte.SIZE | low] = (char) (IS_PAIR | value(high) << 4 | value(low));
            }
        }
    }

    private Hex() {}

    /** The value of a hex digit, or -1. */
    static int value(byte digit) {
        return VALUES[digit & 0xFF];
    }

    public static void write(byte[] bytes, int off, int len, ByteWriter out) {
        byte[] target = out.reserve((int) Math.min(Integer.MAX_VALUE, 2L * len));
        int at = out.size();
        for (int i = off; i < off + len; i++) {
            target[at++] = DIGITS[(bytes[i] >> 4) & 0xF];
            target[at++] = DIGITS[bytes[i] & 0xF];
        }
        out.setSize(at);
    }

    /** Appends the bytes; false, with junk appended, unless the text is pairs of hex digits. */
    public static boolean read(byte[] text, int off, int len, ByteWriter out) {
        int count = len / 2;
        byte[] target = out.reserve(count);
        int start = out.size();
        long seen = 0;
        int i = 0;
        for (; count - i >= Integer.BYTES; i += Integer.BYTES) {
            long four = readEight(Bytes.getLong(text, off + 2 * i));
            seen |= four;
            Bytes.putInt(target, start + i, (int) four);
        }
        for (; i < count; i++) {
            int value = (value(text[off + 2 * i]) << 4) | value(text[off + 2 * i + 1]);
            seen |= value;
            target[start + i] = (byte) value;
        }
        out.setSize(start + count);
        return seen >= 0 && len % 2 == 0;
    }

    /** The value of the eight hex digits that are the bytes of a long; negative if any is not. */
    public static long readEight(long digits) {
        int first = PAIRS[(char) (digits >>> 48)];
        int second = PAIRS[(char) (digits >>> 32)];
        int third = PAIRS[(char) (digits >>> 16)];
        int fourth = PAIRS[(char) digits];
        int value = first << 24 | (second & 0xFF) << 16 | (third & 0xFF) << 8 | (fourth & 0xFF);
        return (first & second & third & fourth) < IS_PAIR ? -1 : value & 0xFFFFFFFFL;
    }

    /** The eight hex digits of a value, as the bytes of a long. */
    public static long eightDigits(int value) {
        long nibbles = Integer.toUnsignedLong(value);
        nibbles = (nibbles | (nibbles << 16)) & 0x0000FFFF0000FFFFL;
        nibbles = (nibbles | (nibbles << 8)) & 0x00FF00FF00FF00FFL;
        nibbles = (nibbles | (nibbles << 4)) & 0x0F0F0F0F0F0F0F0FL;
        // Adding 6 carries into the next nibble exactly where the digit is a letter.
        long letters = ((nibbles + 0x0606060606060606L) >>> 4) & 0x0101010101010101L;
        return nibbles + 0x3030303030303030L + letters * ('a' - '0' - 10);
    }
}
