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
    private static final long ONES = 0x0101010101010101L;

    static {
        for (int c = 0; c < VALUES.length; c++) {
            VALUES[c] = (byte) Character.digit(c, 16);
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
        // Adding 0x80 - c to an ASCII byte sets its top bit exactly if the byte is c or above.
        long lower = digits | 0x20 * ONES;
        long decimal = (digits + (0x80 - '0') * ONES) & ~(digits + (0x7F - '9') * ONES);
        long letter = (lower + (0x80 - 'a') * ONES) & ~(lower + (0x7F - 'f') * ONES);
        long others = (~(decimal | letter) | digits) & ONES << 7;
        long nibbles = (digits & 0x0F * ONES) + 9 * (digits >>> 6 & ONES);
        nibbles = (nibbles | nibbles >>> 4) & 0x00FF00FF00FF00FFL;
        nibbles = (nibbles | nibbles >>> 8) & 0x0000FFFF0000FFFFL;
        return others != 0 ? -1 : (nibbles | nibbles >>> 16) & 0xFFFFFFFFL;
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
