package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.cqltype.ValueSink;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.core.text.Numbers;
import io.sstkit.core.text.Utf8;
import io.sstkit.ingest.connect.ConnectType;
import io.sstkit.ingest.connect.ConnectType.Form;
import io.sstkit.ingest.json.DeclaredTypes;
import io.sstkit.ingest.json.JsonParsers;
import java.io.IOException;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A schema of Kafka Connect's JSON converter, or the lack of one. Immutable. */
final class ConnectSchema implements DeclaredTypes {
    private static final ObjectMapper TREES = new ObjectMapper();
    private static final ConnectSchema UNKNOWN = new ConnectSchema(ConnectType.unknown(null));
    private static final Pattern TYPE =
            Pattern.compile("struct|array|map|string|bytes|boolean|int(8|16|32|64)|float|double");
    private static final Pattern VARIABLE_DECIMAL =
            Pattern.compile("\\{\"scale\":-?\\d+,\"value\":\"[\\w+/=]+\"}");

    final String name;
    final boolean isOptional;
    final @Nullable JsonNode defaultValue;

    /** See {@link Struct#elementType}. */
    final @Nullable String elementType;

    private final ConnectType type;

    /** TEXT or NUMBER for a string or integer that means just what it says. */
    private final @Nullable ValueKind plainKind;

    private final Map<String, ConnectSchema> fields = new HashMap<>();

    /** Of a map. */
    private final @Nullable ConnectSchema keys;

    /** Of an array or a map; and of the fields that the schema does not name. */
    private final ConnectSchema elements;

    ConnectSchema(JsonNode declared) {
        name = declared.path("name").asText();
        isOptional = declared.path("optional").asBoolean();
        defaultValue = declared.get("default");
        String kind = declared.path("type").asText();
        type =
                kind.isEmpty() && !ConnectType.isKnown(name)
                        ? UNKNOWN.type
                        : ConnectType.declared(
                                kind.equals("bytes"),
                                name,
                                key -> declared.path("parameters").path(key).asText());
        plainKind =
                type.form() != Form.PLAIN
                        ? null
                        : kind.equals("string")
                                ? ValueKind.TEXT
                                : kind.startsWith("int") ? ValueKind.NUMBER : null;
        declared.path("fields")
                .forEach(
                        field ->
                                fields.put(field.path("field").asText(), new ConnectSchema(field)));
        keys = kind.equals("map") ? new ConnectSchema(declared.path("keys")) : null;
        JsonNode inner = declared.path(declared.has("items") ? "items" : "values");
        elements = inner.isObject() ? new ConnectSchema(inner) : UNKNOWN;
        elementType =
                kind.equals("array")
                        ? inner.path("name").asText(inner.path("type").asText())
                        : null;
    }

    /** That of a value which has this type, as all inside it have. */
    ConnectSchema(ConnectType type) {
        this(type, null);
    }

    private ConnectSchema(ConnectType type, @Nullable ConnectSchema elements) {
        this.name = "";
        this.isOptional = false;
        this.defaultValue = null;
        this.elementType = null;
        this.type = type;
        this.plainKind = null;
        this.keys = null;
        this.elements = elements == null ? this : elements;
    }

    /** A plain object may have the fields "schema" and "payload" too. */
    static boolean isSchema(JsonNode tree) {
        return TYPE.matcher(tree.path("type").asText()).matches() && tree.has("optional")
                || tree.path("fields").path(0).has("field")
                || (tree.isObject() && tree.isEmpty());
    }

    static JsonNode readTree(byte[] json, int start, int end) {
        try (JsonParser parser = JsonParsers.open(json, start, end)) {
            JsonNode tree = TREES.readTree(parser);
            return tree == null ? TREES.missingNode() : tree;
        } catch (IOException e) {
            throw JsonParsers.invalid(e);
        }
    }

    /** This struct's schema, with the user's types for the fields that it leaves open. */
    ConnectSchema declaring(Map<String, String> fieldTypes) {
        ConnectSchema copy = new ConnectSchema(type, elements);
        copy.fields.putAll(fields);
        NameMatcher names = new NameMatcher(fields.keySet());
        fieldTypes.forEach(
                (given, spelled) -> {
                    String field = Objects.requireNonNullElse(names.find(given), given);
                    if (field(field).type.isOpen() && field(field).elements.type.isOpen()) {
                        copy.fields.put(field, new ConnectSchema(ConnectType.parse(spelled)));
                        copy.fields.put(Event.BEFORE + field, copy.field(field));
                    }
                });
        return copy;
    }

    @Override
    public ConnectSchema field(String field) {
        return fields.getOrDefault(field, elements);
    }

    @Override
    public @Nullable TimeUnit timestampUnit() {
        return type.timestampUnit();
    }

    @Override
    public boolean isEncoded(JsonToken token, CqlType column) {
        ValueKind wanted = ValueKind.of(column);
        return token.isStructStart()
                || !type.isOpen()
                || (wanted != ValueKind.TEXT
                        && (token == JsonToken.VALUE_STRING
                                || (type.form() == Form.UNKNOWN && wanted != ValueKind.NUMBER)));
    }

    /** The column's own parser reads these, which spares making a JSON parser for each value. */
    private boolean isPlainCollection(JsonToken token, CqlType column) {
        List<CqlType> parts = column.subtypes();
        return switch (column.kind()) {
            case LIST, SET ->
                    token == JsonToken.START_ARRAY
                            && keys == null
                            && elements.plainKind == ValueKind.of(parts.get(0));
            case MAP ->
                    token == JsonToken.START_OBJECT
                            && ValueKind.of(parts.get(0)) == ValueKind.TEXT
                            && elements.plainKind == ValueKind.of(parts.get(1));
            default -> false;
        };
    }

    /** A null element takes the slower path, which has the clearer error message. */
    private static boolean mayHoldNull(byte[] json, int start, int length) {
        for (int at = start; at + 1 < start + length; at++) {
            if (json[at] == 'n' && json[at + 1] == 'u') {
                return true;
            }
        }
        return false;
    }

    @Override
    public void put(JsonToken token, byte[] text, int start, int length, ValueSink sink) {
        if (token == JsonToken.VALUE_STRING) {
            type.putString(text, start, length, sink);
        } else if (isPlainCollection(token, sink.expected()) && !mayHoldNull(text, start, length)) {
            sink.putText(text, start, length);
        } else if (token.isStructStart()) {
            try (JsonParser parser = JsonParsers.open(text, start, start + length)) {
                parser.nextToken();
                if (looksLikeDecimal(text, start, length, sink)) {
                    putVariableDecimal(parser, sink);
                } else {
                    put(parser, sink);
                }
            } catch (IOException e) {
                throw JsonParsers.invalid(e);
            }
        } else if (token.isBoolean()) {
            sink.putBoolean(token == JsonToken.VALUE_TRUE);
        } else if (token == JsonToken.VALUE_NULL) {
            sink.putNull();
        } else {
            long number = Numbers.readPlainInteger(text, start, length);
            if (number != Numbers.NOT_PLAIN) {
                type.putLong(number, sink);
            } else {
                putLongNumber(new String(text, start, length, UTF_8), sink);
            }
        }
    }

    /** Takes a number that has a fraction or very many digits. */
    private void putLongNumber(String digits, ValueSink sink) {
        if (digits.matches("-?\\d{1,19}") && new BigInteger(digits).bitLength() < Long.SIZE) {
            type.putLong(Long.parseLong(digits), sink);
        } else {
            sink.putNumber(digits);
        }
    }

    private boolean looksLikeDecimal(byte[] text, int start, int length, ValueSink sink) {
        return type.form() == Form.UNKNOWN
                && ValueKind.of(sink.expected()) == ValueKind.TEXT
                && VARIABLE_DECIMAL.matcher(new String(text, start, length, UTF_8)).matches();
    }

    private void put(JsonParser parser, ValueSink sink) throws IOException {
        if (parser.isExpectedStartArrayToken()) {
            putArray(parser, sink);
        } else if (!parser.isExpectedStartObjectToken()) {
            byte[] text = Utf8.encode(parser.getText());
            put(parser.currentToken(), text, 0, text.length, sink);
        } else if (type.form() == Form.VARIABLE_DECIMAL
                || ValueKind.of(sink.expected()) == ValueKind.NUMBER) {
            putVariableDecimal(parser, sink);
        } else {
            sink.begin(ValueKind.STRUCT);
            for (String field = parser.nextFieldName();
                    field != null;
                    field = parser.nextFieldName()) {
                sink.field(field);
                parser.nextToken();
                field(field).put(parser, sink);
            }
            sink.end();
        }
    }

    private static void putVariableDecimal(JsonParser parser, ValueSink sink) throws IOException {
        JsonNode decimal = TREES.readTree(parser);
        if (decimal.size() != 2
                || !decimal.path("scale").isInt()
                || !decimal.path("value").isTextual()) {
            throw Expected.but("a number, or a decimal's scale and value", decimal.toString());
        }
        byte[] unscaled = Utf8.encode(decimal.path("value").asText());
        new ConnectType(Form.DECIMAL, null, decimal.path("scale").asInt())
                .putString(unscaled, 0, unscaled.length, sink);
    }

    /** A map whose keys are not strings comes as an array of pairs. */
    private void putArray(JsonParser parser, ValueSink sink) throws IOException {
        ConnectSchema pairKeys =
                keys == null && elements == this && ValueKind.of(sink.expected()) == ValueKind.MAP
                        ? this
                        : keys;
        sink.begin(pairKeys == null ? ValueKind.LIST : ValueKind.MAP);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (pairKeys != null) {
                requirePair(
                        parser.isExpectedStartArrayToken() && !parser.nextToken().isStructEnd());
                pairKeys.put(parser, sink);
                requirePair(!parser.nextToken().isStructEnd());
            }
            elements.put(parser, sink);
            requirePair(pairKeys == null || parser.nextToken().isStructEnd());
        }
        sink.end();
    }

    private static void requirePair(boolean isPair) {
        if (!isPair) {
            throw new MalformedValueException("expected each entry of a map as [key, value]");
        }
    }
}
