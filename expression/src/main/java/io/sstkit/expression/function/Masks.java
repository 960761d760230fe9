package io.sstkit.expression.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.JavaValues;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.VectorType;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlDuration;
import io.sstkit.expression.value.ValueSlot;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The masking functions, for exports that must not show a column. */
final class Masks {
    private Masks() {}

    static List<Overload> named(String name, CqlType type) {
        return switch (name) {
            case "mask_null" ->
                    List.of(new Overload.Scalar(type, List.of(type), (in, slot) -> slot.setNull()));
            case "mask_replace" ->
                    List.of(new Overload.Scalar(type, List.of(type, type), (in, slot) -> in[1]));
            case "mask_default" -> {
                byte[] standIn = JavaValues.toBytes(type, standIn(type));
                yield List.of(
                        new Overload.Scalar(type, List.of(type), (in, slot) -> slot.set(standIn)));
            }
            case "mask_hash" -> withOptionalText(Types.BLOB, List.of(type), Masks::hash);
            default ->
                    type.equals(Types.TEXT) || type.equals(Types.ASCII)
                            ? withOptionalText(
                                    type,
                                    List.of(type, Types.INT, Types.INT),
                                    (in, slot) -> cover(in, name.equals("mask_inner"), slot))
                            : List.of();
        };
    }

    private static List<Overload> withOptionalText(
            CqlType result, List<CqlType> parameters, Overload.NullableBody body) {
        List<CqlType> longer = new ArrayList<>(parameters);
        longer.add(Types.TEXT);
        return List.of(
                new Overload.Scalar(result, parameters, body),
                new Overload.Scalar(result, longer, body));
    }

    private static Object standIn(CqlType type) {
        return switch (type.kind()) {
            case TEXT, ASCII -> "****";
            case BLOB -> Bytes.EMPTY;
            case BOOLEAN -> false;
            case TIMESTAMP, LEGACY_DATE -> Instant.EPOCH;
            case DATE -> LocalDate.EPOCH;
            case TIME -> 0L;
            case DURATION -> CqlDuration.ZERO;
            case INET -> "0.0.0.0";
            case UUID, LEXICAL_UUID -> "00000000-0000-0000-0000-000000000000";
            case TIMEUUID -> "13814000-1dd2-11b2-8080-808080808080";
            case LIST, SET -> List.of();
            case MAP -> Map.of();
            case TUPLE, USER, COMPOSITE -> type.subtypes().stream().map(Masks::standIn).toList();
            case VECTOR ->
                    Collections.nCopies(
                            ((VectorType) type).dimension(), standIn(type.subtypes().get(0)));
            default -> 0;
        };
    }

    private static ValueSlot hash(ValueSlot[] in, ValueSlot slot) {
        if (in[0].isNull()) {
            return slot.setNull();
        }
        String algorithm = optionalText(in, 1, "SHA-256");
        try {
            return slot.set(MessageDigest.getInstance(algorithm).digest(in[0].toByteArray()));
        } catch (NoSuchAlgorithmException e) {
            throw new MalformedValueException(
                    "expected an algorithm such as SHA-256, found " + algorithm, e);
        }
    }

    /** Covers the characters between the two counts, or else those outside them. */
    private static ValueSlot cover(ValueSlot[] in, boolean inner, ValueSlot slot) {
        if (in[0].isNull()) {
            return slot.setNull();
        }
        String padding = optionalText(in, 3, "*");
        if (padding.length() != 1) {
            throw new MalformedValueException("expected one character to pad with");
        }
        long from = in[1].isMissing(Types.INT) ? 0 : Numerics.wholeNumber(in[1]);
        long last = in[2].isMissing(Types.INT) ? 0 : Numerics.wholeNumber(in[2]);
        char pad = padding.charAt(0);
        if (pad < 0x80 && coverBytes(in[0], from, last, inner, (byte) pad, slot.begin())) {
            return slot.end();
        }
        char[] text = optionalText(in, 0, "").toCharArray();
        long to = text.length - last;
        for (int i = 0; i < text.length; i++) {
            if ((i >= from && i < to) == inner) {
                text[i] = pad;
            }
        }
        slot.begin().writeUtf8(new String(text));
        return slot.end();
    }

    /** Covers without decoding. False if a count ends within a surrogate pair. */
    private static boolean coverBytes(
            ValueSlot text, long from, long last, boolean inner, byte pad, ByteWriter out) {
        byte[] bytes = text.bytes();
        int first = text.offset();
        int end = first + text.length();
        int chars = countChars(bytes, first, end);
        int head = (int) Math.max(0, Math.min(from, chars));
        int tail = (int) Math.max(0, Math.min(last, chars - head));
        int headEnd = first;
        int headLeft = head;
        while (headEnd < end && charsOf(bytes[headEnd]) <= headLeft) {
            headLeft -= charsOf(bytes[headEnd++]);
        }
        int tailStart = end;
        int tailLeft = tail;
        while (tailLeft > 0) {
            tailLeft -= charsOf(bytes[--tailStart]);
        }
        if (headLeft != 0 || tailLeft != 0) {
            return false;
        }
        if (inner) {
            out.write(bytes, first, headEnd - first);
            repeat(pad, chars - head - tail, out);
            out.write(bytes, tailStart, end - tailStart);
        } else {
            repeat(pad, head, out);
            out.write(bytes, headEnd, tailStart - headEnd);
            repeat(pad, tail, out);
        }
        return true;
    }

    /** How many of Java's chars, which are what Cassandra counts, start at this byte of UTF-8. */
    private static int charsOf(byte unit) {
        return (unit & 0xC0) == 0x80 ? 0 : (unit & 0xF0) == 0xF0 ? 2 : 1;
    }

    /** The sum of {@link #charsOf}, eight bytes at a time. */
    private static int countChars(byte[] bytes, int first, int end) {
        int chars = 0;
        int at = first;
        for (; end - at >= Long.BYTES; at += Long.BYTES) {
            long word = Bytes.getLong(bytes, at);
            long high = word & 0x8080_8080_8080_8080L;
            chars += Long.BYTES - Long.bitCount(high & ~(word << 1));
            chars += Long.bitCount(high & word << 1 & word << 2 & word << 3);
        }
        for (; at < end; at++) {
            chars += charsOf(bytes[at]);
        }
        return chars;
    }

    private static void repeat(byte pad, int count, ByteWriter out) {
        Arrays.fill(out.reserve(count), out.size(), out.size() + count, pad);
        out.setSize(out.size() + count);
    }

    private static String optionalText(ValueSlot[] in, int index, String otherwise) {
        return index >= in.length || in[index].isNull()
                ? otherwise
                : new String(in[index].toByteArray(), UTF_8);
    }
}
