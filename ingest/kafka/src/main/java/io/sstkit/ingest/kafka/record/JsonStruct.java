package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Ascii;
import io.sstkit.core.text.Quotes;
import io.sstkit.ingest.input.ByteSearch;
import io.sstkit.ingest.mapping.MutationBuilder;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value, with its schema if it came with one. Its members are found when they are first
 * asked for, by counting brackets and quotes. Only the parts that are decoded are checked any
 * further.
 */
final class JsonStruct implements Struct {
    private static final ByteSearch IN_STRING = new ByteSearch('"', '\\', '"');
    private static final ByteSearch UNDERSCORE = new ByteSearch('_', '_', '_');
    private static final byte[] ENVELOPE = "{\"before\"".getBytes(UTF_8);
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long LOW_BITS = 0x7F * ONES;

    /** Where a member's name starts and ends, inside its quotes, and where its value does. */
    private static final int NAME = 0;

    private static final int NAME_END = 1;
    private static final int VALUE = 2;
    private static final int VALUE_END = 3;
    private static final int PLACES = 4;

    byte[] bytes = {};
    int start;
    int end;
    @Nullable ConnectSchema schema;

    private @Nullable Message message;
    private int[] places = new int[8 * PLACES];
    private @Nullable JsonStruct[] children = new JsonStruct[8];
    private int count = NONE;

    JsonStruct set(Message owner, byte[] text, int from, int to, @Nullable ConnectSchema declared) {
        message = owner;
        bytes = text;
        start = Ascii.skipSpace(text, from, to);
        end = to;
        schema = declared;
        count = NONE;
        return this;
    }

    boolean startsWith(byte[] prefix) {
        return end - start >= prefix.length
                && Arrays.equals(bytes, start, start + prefix.length, prefix, 0, prefix.length);
    }

    boolean isObject() {
        return start < end && bytes[start] == '{';
    }

    @Override
    public @Nullable Object schema() {
        return schema;
    }

    @Override
    public String connectName() {
        return schema == null ? "" : schema.name;
    }

    /**
     * Debezium starts an envelope with "before", and the fields that it adds to a row with "__".
     */
    @Override
    public boolean mayBeEvent() {
        if (schema != null || startsWith(ENVELOPE)) {
            return true;
        }
        for (int at = UNDERSCORE.findTwice(bytes, start + 1, end);
                at < end;
                at = UNDERSCORE.findTwice(bytes, at + 1, end)) {
            if (bytes[at - 1] == '"') {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isNull() {
        return end - start == "null".length() && Ascii.isWord("null", bytes, start, end - start);
    }

    @Override
    public boolean isNested() {
        return isObject() || (start < end && bytes[start] == '[');
    }

    @Override
    public int length() {
        return end - start;
    }

    @Override
    public int length(int index) {
        return places[index * PLACES + VALUE_END] - places[index * PLACES + VALUE];
    }

    @Override
    public int size() {
        if (count == NONE) {
            count = isObject() ? findMembers() : 0;
        }
        return count;
    }

    private int findMembers() {
        int found = 0;
        int at = Ascii.skipSpace(bytes, start + 1, end);
        for (; byteAt(at) != '}'; found++) {
            if (found == children.length) {
                children = Arrays.copyOf(children, 2 * found);
                places = Arrays.copyOf(places, 2 * found * PLACES);
            }
            int name = after('"', found == 0 ? at : after(',', at));
            int close = closingQuote(name);
            int value = Ascii.skipSpace(bytes, after(':', close + 1), end);
            at = endOfValue(value);
            places[found * PLACES + NAME] = name;
            places[found * PLACES + NAME_END] = close;
            places[found * PLACES + VALUE] = value;
            places[found * PLACES + VALUE_END] = Ascii.trimSpace(bytes, value, at);
        }
        if (Ascii.skipSpace(bytes, at + 1, end) != end) {
            throw new MalformedValueException("expected one JSON value, found more after it");
        }
        return found;
    }

    private byte byteAt(int at) {
        if (at >= end) {
            throw new MalformedValueException("invalid JSON: it ends inside an object");
        }
        return bytes[at];
    }

    private int after(char expected, int from) {
        int at = Ascii.skipSpace(bytes, from, end);
        if (byteAt(at) != expected) {
            throw new MalformedValueException(
                    "invalid JSON: expected "
                            + expected
                            + " at byte "
                            + (at - start)
                            + " of an object");
        }
        return at + 1;
    }

    private int closingQuote(int from) {
        int at = IN_STRING.find(bytes, from, end);
        while (byteAt(at) == '\\') {
            at = IN_STRING.find(bytes, at + 2, end);
        }
        return at;
    }

    /** Where the comma or brace after a value stands. */
    private int endOfValue(int from) {
        int depth = 0;
        for (int at = Ascii.skipDigits(bytes, from, end); ; at++) {
            byte c = byteAt(at);
            if (c == '"') {
                at = closingQuote(at + 1);
            } else if (c == '{' || c == '[') {
                depth++;
            } else if (((c == '}' || c == ']') && --depth < 0) || (c == ',' && depth == 0)) {
                return at;
            }
            at = depth > 0 ? skipToBracket(at + 1) - 1 : at;
        }
    }

    /**
     * Goes from one place outside a string to another, and passes no bracket that is outside a
     * string. It reads eight bytes at a time, and counts their quotes instead of stopping at each.
     */
    private int skipToBracket(int from) {
        long quotes = 0;
        int at = from;
        for (; end - at >= Long.BYTES; at += Long.BYTES) {
            long word = Bytes.getLongLittleEndian(bytes, at);
            long others = word ^ ('"' * ONES);
            long isQuote = ~(((others & LOW_BITS) + LOW_BITS) | others) & ~LOW_BITS;
            // With bit 5 set, brackets and backslashes are among 0x7B to 0x7D.
            long folded = (word | (0x20 * ONES)) & LOW_BITS;
            long stops = (folded + 5 * ONES) & ~(folded + 2 * ONES) & ~LOW_BITS;
            if (stops != 0) {
                quotes ^= isQuote & (Long.lowestOneBit(stops) - 1);
                at += Long.numberOfTrailingZeros(stops) / Byte.SIZE;
                break;
            }
            quotes ^= isQuote;
        }
        return Long.bitCount(quotes) % 2 == 0 ? at : closingQuote(at) + 1;
    }

    @Override
    public String name(int index) {
        return unquote(places[index * PLACES + NAME] - 1);
    }

    private String unquote(int open) {
        int close = Quotes.plainClose(bytes, open, end);
        if (close >= 0) {
            return new String(bytes, open + 1, close - open - 1, UTF_8);
        }
        ByteWriter text = new ByteWriter();
        Quotes.unquote(bytes, open, end, text);
        return new String(text.array(), 0, text.size(), UTF_8);
    }

    @Override
    public int indexOf(String name) {
        for (int i = 0; i < size(); i++) {
            int from = places[i * PLACES + NAME];
            int length = places[i * PLACES + NAME_END] - from;
            int same = 0;
            while (same < length
                    && same < name.length()
                    && bytes[from + same] == name.charAt(same)) {
                same++;
            }
            boolean isUnusual =
                    same < length && (bytes[from + same] < 0 || bytes[from + same] == '\\');
            if (isUnusual ? name(i).equals(name) : same == length && same == name.length()) {
                return i;
            }
        }
        return NONE;
    }

    @Override
    public @Nullable JsonStruct struct(int index) {
        if (index == NONE || member(index, null).isNull()) {
            return null;
        }
        return member(index, fieldSchema(index));
    }

    /** A member's value, null or not, under that schema. */
    JsonStruct member(int index, @Nullable ConnectSchema declared) {
        JsonStruct child = children[index];
        if (child == null) {
            child = new JsonStruct();
            children[index] = child;
        }
        return child.set(
                Objects.requireNonNull(message),
                bytes,
                places[index * PLACES + VALUE],
                places[index * PLACES + VALUE_END],
                declared);
    }

    private @Nullable ConnectSchema fieldSchema(int index) {
        return schema == null ? null : schema.field(name(index));
    }

    @Override
    public @Nullable String text(int index) {
        JsonStruct value = index == NONE ? null : member(index, null);
        if (value == null || value.isNull()) {
            return null;
        }
        return bytes[value.start] == '"'
                ? unquote(value.start)
                : new String(bytes, value.start, value.end - value.start, UTF_8);
    }

    @Override
    public boolean isOptional(int index) {
        ConnectSchema field = fieldSchema(index);
        return field != null && field.isOptional;
    }

    @Override
    public @Nullable String elementType(int index) {
        ConnectSchema field = fieldSchema(index);
        return field == null ? null : field.elementType;
    }

    @Override
    public boolean isDefaultOf(int declared, int index) {
        ConnectSchema field = fieldSchema(declared);
        return field != null
                && field.defaultValue != null
                && field.defaultValue.equals(member(index, null).toTree());
    }

    JsonNode toTree() {
        return ConnectSchema.readTree(bytes, start, end);
    }

    @Override
    public void decode(StructDecoder decoder, MutationBuilder draft) {
        decoder.json().decode(this, Objects.requireNonNull(message).isFromDebezium, draft);
    }
}
