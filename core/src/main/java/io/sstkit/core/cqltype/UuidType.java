package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.Hex;

/**
 * uuid, timeuuid and the legacy LexicalUUIDType: 16 bytes as in RFC 4122, in three orders.
 *
 * <pre>
 * uuid      version, then the time (version 1) or the first half, then the second half unsigned
 * timeuuid  the time, then the second half as eight signed bytes
 * lexical   each half as a signed long
 * </pre>
 */
final class UuidType extends ScalarType {
    private static final int WIDTH = 16;
    private static final int TEXT_LENGTH = 36;

    /** Turns the second half into a long whose unsigned order is its order. */
    private final long lowFlip;

    UuidType(Kind kind, String name) {
        super(kind, name, WIDTH, WIDTH, Quoted.IN_JSON);
        lowFlip =
                kind == Kind.TIMEUUID
                        ? 0x8080808080808080L
                        : kind == Kind.UUID ? 0 : Long.MIN_VALUE;
    }

    private static int version(byte[] bytes, int off) {
        return (bytes[off + 6] >> 4) & 0xF;
    }

    @Override
    void check(byte[] bytes, int off, int len) {
        if (kind() == Kind.TIMEUUID && version(bytes, off) != 1) {
            throw new MalformedValueException(
                    "expected a timeuuid (a version 1 uuid), found one of version "
                            + version(bytes, off));
        }
    }

    @Override
    int compareValues(byte[] a, int aOff, int aLen, byte[] b, int bOff, int bLen) {
        int order = Long.compare(prefixOf(a, aOff, aLen), prefixOf(b, bOff, bLen));
        return order != 0 ? order : Long.compareUnsigned(lowForm(a, aOff), lowForm(b, bOff));
    }

    @Override
    long prefixOf(byte[] bytes, int off, int len) {
        long high = Bytes.getLong(bytes, off);
        if (kind() == Kind.LEXICAL_UUID) {
            return high;
        }
        long version = version(bytes, off);
        long form =
                version == 1 || kind() == Kind.TIMEUUID
                        ? (high << 48) | ((high & 0xFFFF0000L) << 16) | (high >>> 32)
                        : (version << 60) | ((high >>> 16) << 12) | (high & 0xFFF);
        return form ^ Long.MIN_VALUE;
    }

    private long lowForm(byte[] bytes, int off) {
        return Bytes.getLong(bytes, off + Long.BYTES) ^ lowFlip;
    }

    @Override
    void writeForm(byte[] bytes, int off, int len, ByteWriter out) {
        out.writeLong(prefixOf(bytes, off, len) ^ Long.MIN_VALUE);
        out.writeLong(lowForm(bytes, off));
    }

    @Override
    void parseValue(byte[] text, int off, int len, TextOptions options, ByteWriter out) {
        boolean braced = len == TEXT_LENGTH + 2 && text[off] == '{' && text[off + len - 1] == '}';
        boolean read =
                braced || len == TEXT_LENGTH
                        ? readGroups(text, braced ? off + 1 : off, out)
                        : len == 2 * WIDTH && Hex.read(text, off, len, out);
        if (!read) {
            throw Expected.but(
                    "a uuid such as 123e4567-e89b-12d3-a456-426614174000", text, off, len);
        }
        check(out.array(), out.size() - WIDTH, WIDTH);
    }

    private static boolean readGroups(byte[] text, int at, ByteWriter out) {
        long first = Hex.readEight(Bytes.getLong(text, at));
        long second = readTwoGroups(text, at + 9);
        long third = readTwoGroups(text, at + 19);
        long fourth = Hex.readEight(Bytes.getLong(text, at + 28));
        out.writeLong((first << Integer.SIZE) | second);
        out.writeLong((third << Integer.SIZE) | fourth);
        return (first | second | third | fourth) >= 0
                && text[at + 8] == '-'
                && text[at + 13] == '-'
                && text[at + 18] == '-'
                && text[at + 23] == '-';
    }

    private static long readTwoGroups(byte[] text, int at) {
        return Hex.readEight(
                (long) Bytes.getInt(text, at) << Integer.SIZE
                        | Integer.toUnsignedLong(Bytes.getInt(text, at + 5)));
    }

    @Override
    void spellBare(Spelling spelling, byte[] bytes, int off, int len, ByteWriter out) {
        out.writeLong(Hex.eightDigits(Bytes.getInt(bytes, off)));
        writeTwoGroups(Bytes.getInt(bytes, off + 4), out);
        writeTwoGroups(Bytes.getInt(bytes, off + 8), out);
        out.writeLong(Hex.eightDigits(Bytes.getInt(bytes, off + 12)));
    }

    private static void writeTwoGroups(int value, ByteWriter out) {
        long digits = Hex.eightDigits(value);
        out.writeByte('-');
        out.writeInt((int) (digits >>> Integer.SIZE));
        out.writeByte('-');
        out.writeInt((int) digits);
    }
}
