package io.sstkit.ingest.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ElementCursor;
import io.sstkit.core.cqltype.TextOptions;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.UUID;

/**
 * What Debezium sends in place of a large value that has not changed. To overlook one of its shapes
 * would overwrite the value with it. For one thread.
 *
 * <pre>
 * text, bytes                  the word; bytes may travel as Base64 or hex
 * arrays of those, hstore      the word as the only element, or as key and value
 * arrays of numbers or times   the word's bytes, one to an element
 * arrays of UUIDs              one element, the version 3 UUID of the word
 * </pre>
 *
 * An array or hstore may also come as the text of its JSON.
 */
public final class UnavailableValue {
    /** Far more than its longest shape, however that is indented. */
    public static final int MAX_JSON_LENGTH = 1024;

    /** A count, a length and one UUID. */
    private static final int UUID_ARRAY_LENGTH = 24;

    private final byte[] word;
    private final byte[][] spellings;
    private final byte[][] jsonShapes;
    private final ElementCursor elements = new ElementCursor();
    private final IdentityHashMap<CqlType, byte[]> arrays = new IdentityHashMap<>();

    public UnavailableValue(String text) {
        word = text.getBytes(UTF_8);
        String base64 = Base64.getEncoder().encodeToString(word);
        spellings = encode(text, base64, HexFormat.of().formatHex(word));
        jsonShapes =
                encode(
                        "[\"" + text + "\"]",
                        "[\"" + base64 + "\"]",
                        "[\"" + UUID.nameUUIDFromBytes(word) + "\"]",
                        "{\"" + text + "\":\"" + text + "\"}",
                        Arrays.toString(word).replace(" ", ""),
                        Arrays.toString(word).replace(", ", ".0,").replace("]", ".0]"));
    }

    private static byte[][] encode(String... texts) {
        return Arrays.stream(texts).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    /** Shared: do not change it. */
    public byte[] word() {
        return word;
    }

    /** Whether a field's text or JSON is the placeholder in any shape. */
    public boolean isText(byte[] text, int offset, int length) {
        return length >= word.length
                && length <= MAX_JSON_LENGTH
                && isSpelled(text, offset, length);
    }

    private boolean isSpelled(byte[] text, int offset, int length) {
        if (text[offset] != '[' && text[offset] != '{') {
            return isAny(spellings, text, offset, length);
        }
        for (byte[] shape : jsonShapes) {
            if (isIndented(shape, text, offset, offset + length)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text is the shape, but for white space that has been added. */
    private static boolean isIndented(byte[] shape, byte[] text, int start, int end) {
        int same = 0;
        for (int at = start; at < end; at++) {
            if (same < shape.length && text[at] == shape[same]) {
                same++;
            } else if (text[at] > ' ' || !Character.isWhitespace(text[at])) {
                return false;
            }
        }
        return same == shape.length;
    }

    private static boolean isAny(byte[][] shapes, byte[] bytes, int offset, int length) {
        for (byte[] shape : shapes) {
            if (shape.length == length
                    && Bytes.equal(shape, 0, shape.length, bytes, offset, length)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a serialized value is the placeholder in any shape. */
    boolean isValue(CqlType type, byte[] bytes, int offset, int length) {
        // This runs for every value, and most are shorter than any shape.
        return length >= Math.min(word.length, UUID_ARRAY_LENGTH)
                && hasShape(type, bytes, offset, length);
    }

    private boolean hasShape(CqlType type, byte[] bytes, int offset, int length) {
        if (type.subtypes().isEmpty()) {
            return isText(bytes, offset, length);
        }
        if (type.kind() != CqlType.Kind.USER && holdsOnlyWord(type, bytes, offset, length)) {
            return true;
        }
        if (type.kind() != CqlType.Kind.LIST && type.kind() != CqlType.Kind.SET) {
            return false;
        }
        byte[] array = arrays.get(type);
        if (array == null) {
            array = asArray(type);
            arrays.put(type, array);
        }
        // By value, since decimals come with their source column's scale, as 95.00 for 95.
        return array.length > 0 && type.compare(array, 0, array.length, bytes, offset, length) == 0;
    }

    private boolean holdsOnlyWord(CqlType type, byte[] bytes, int offset, int length) {
        boolean found = false;
        elements.open(type, bytes, offset, length);
        while (elements.next()) {
            if (elements.length() >= 0) {
                if (!isAny(spellings, bytes, elements.offset(), elements.length())) {
                    return false;
                }
                found = true;
            }
        }
        return found;
    }

    /** No bytes if the type can hold neither an array of integers nor one of UUIDs. */
    private byte[] asArray(CqlType type) {
        return switch (type.subtypes().get(0).kind()) {
            case SMALLINT, INT, BIGINT, VARINT, DECIMAL, FLOAT, DOUBLE ->
                    type.parse(Arrays.toString(word), TextOptions.DEFAULT);
            case UUID, TEXT, ASCII ->
                    type.parse("[\"" + UUID.nameUUIDFromBytes(word) + "\"]", TextOptions.DEFAULT);
            default -> Bytes.EMPTY;
        };
    }
}
