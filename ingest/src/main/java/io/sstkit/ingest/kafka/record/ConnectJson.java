package io.sstkit.ingest.kafka.record;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.type.CqlType;
import io.sstkit.core.type.TextOptions;
import io.sstkit.core.type.UserType;
import io.sstkit.ingest.avro.TimeMeaning;
import io.sstkit.ingest.json.JsonDecoder;
import io.sstkit.ingest.mapping.Binder;
import io.sstkit.ingest.mapping.Binding;
import io.sstkit.ingest.mapping.Draft;
import io.sstkit.ingest.mapping.Names;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decodes rows from Kafka Connect's JSON, which writes times as bare numbers in many units, and
 * bytes and decimals in Base64. Those are spelled out here, by the schema if the message has one
 * and else by the column's type, and the row is then ordinary JSON.
 */
final class ConnectJson {
    /** Numbers keep all their digits, since a tree is written out again. */
    private static final ObjectMapper TREES =
            JsonMapper.builder()
                    .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                    .build();

    /** As milliseconds this is in the year 5138, and as microseconds in 1973. */
    private static final long MAX_PLAUSIBLE_MILLIS = 100_000_000_000_000L;

    private static final Set<CqlType.Kind> NUMBERS =
            Set.of(CqlType.Kind.INT, CqlType.Kind.BIGINT, CqlType.Kind.VARINT);

    private final @Nullable Binder binder;
    private final TextOptions options;
    private final JsonData json;
    private final ByteWriter plain = new ByteWriter();
    private final IdentityHashMap<Binder, Map<String, Binding>> bindings = new IdentityHashMap<>();
    private byte[] schemaBytes = {};
    private JsonNode lastSchema = MissingNode.getInstance();
    private JsonNode schema = lastSchema;
    private final String unavailableValue;

    ConnectJson(Destination destination, String unavailableValue) {
        this.unavailableValue = unavailableValue;
        this.binder = destination.fields();
        this.options = destination.positions().text();
        this.json = new JsonData(destination);
    }

    /**
     * Takes off the wrapper {@code {"schema": ..., "payload": ...}}, if there is one, and keeps the
     * schema.
     */
    JsonSpan unwrap(JsonSpan message) {
        Map<String, JsonSpan> members = message.members();
        JsonSpan given = members.get("schema");
        JsonSpan payload = members.get("payload");
        if (members.size() != 2 || given == null || payload == null) {
            schema = MissingNode.getInstance();
            return message;
        }
        if (!given.hasBytes(schemaBytes)) {
            lastSchema = treeOf(given);
            schemaBytes = Arrays.copyOfRange(given.bytes(), given.start(), given.end());
        }
        schema = lastSchema;
        return payload;
    }

    /** Decodes the message that was last unwrapped, or the field of it with that name. */
    void decode(JsonSpan row, @Nullable String field, Draft draft) {
        Map<String, JsonSpan> members = row.members();
        if (members.isEmpty()) {
            json.decode(row.bytes(), row.start(), row.length(), draft);
            return;
        }
        JsonNode rowSchema = field == null ? schema : schemaOf(field, schema);
        plain.clear();
        writeStruct(members, rowSchema, binder, draft);
        json.decode(plain.array(), 0, plain.size(), draft);
    }

    private void writeStruct(
            Map<String, JsonSpan> members,
            JsonNode declared,
            @Nullable Binder fields,
            Draft draft) {
        plain.writeByte('{');
        int start = plain.size();
        members.forEach(
                (name, value) -> {
                    plain.writeUtf8(plain.size() == start ? "\"" : ",\"");
                    plain.write(JsonStringEncoder.getInstance().quoteAsUTF8(name));
                    plain.writeUtf8("\":");
                    try {
                        writeValue(value, schemaOf(name, declared), bindingOf(name, fields), draft);
                    } catch (MalformedValueException | IllegalArgumentException e) {
                        throw new MalformedValueException(
                                "field '" + name + "': " + e.getMessage(), e);
                    }
                });
        plain.writeByte('}');
    }

    private void writeValue(JsonSpan value, JsonNode declared, Binding binding, Draft draft) {
        CqlType type = binding.targets().length == 0 ? null : binding.targets()[0].type();
        if (type != null
                && !value.isNull()
                && mayBeEncoded(declared, type)
                && !draft.isPlaceholder(value.bytes(), value.start(), value.length())) {
            plain.writeUtf8(spellOut(treeOf(value), declared, type).toString());
        } else if (binding.nested() != null && value.bytes()[value.start()] == '{') {
            writeStruct(value.members(), declared, binding.nested(), draft);
        } else {
            plain.write(value.bytes(), value.start(), value.length());
        }
    }

    private Binding bindingOf(String field, @Nullable Binder fields) {
        Binding binding =
                fields == null
                        ? null
                        : bindings.computeIfAbsent(fields, unused -> new HashMap<>())
                                .computeIfAbsent(field, name -> fields.find(name, -1));
        return binding == null ? Binding.NONE : binding;
    }

    private static boolean mayBeEncoded(JsonNode declared, CqlType type) {
        if (holdsElements(type)) {
            return mayBeEncoded(declared.path("items"), type.subtypes().get(0));
        }
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, BLOB, USER -> true;
            default ->
                    nameOf(declared).endsWith("Decimal")
                            || (timeMeaning(declared) != null && !NUMBERS.contains(type.kind()));
        };
    }

    private static boolean holdsElements(CqlType type) {
        return type.kind() == CqlType.Kind.LIST || type.kind() == CqlType.Kind.SET;
    }

    private JsonNode spellOut(JsonNode value, JsonNode declared, CqlType type) {
        if (value instanceof ArrayNode array && holdsElements(type)) {
            for (int i = 0; i < array.size(); i++) {
                array.set(
                        i, spellOut(array.get(i), declared.path("items"), type.subtypes().get(0)));
            }
            return array;
        }
        if (value instanceof ObjectNode struct && type instanceof UserType user) {
            // Such as a geometry, whose wkb is bytes.
            Names names = new Names(user.fieldNames());
            for (Map.Entry<String, JsonNode> member : struct.properties()) {
                String name = names.find(member.getKey());
                JsonNode inner = schemaOf(member.getKey(), declared);
                CqlType field =
                        name == null ? null : user.subtypes().get(user.fieldNames().indexOf(name));
                if (field != null && mayBeEncoded(inner, field)) {
                    member.setValue(spellOut(member.getValue(), inner, field));
                }
            }
            return struct;
        }
        if (value.isIntegralNumber()
                && value.canConvertToLong()
                && !nameOf(declared).endsWith("Decimal")) {
            TimeMeaning time =
                    declared.isMissingNode()
                            ? presumedMeaning(value.asLong(), type)
                            : timeMeaning(declared);
            return time == null ? value : new TextNode(time.toJava(value.asLong()).toString());
        }
        if (value.isTextual() && nameOf(declared).endsWith(".Decimal")) {
            return decimal(value, declared.path("parameters").path("scale"));
        }
        if (value.isObject() && nameOf(declared).endsWith(".VariableScaleDecimal")) {
            return decimal(value.path("value"), value.path("scale"));
        }
        boolean isBytes =
                value.isTextual()
                        && type.kind() == CqlType.Kind.BLOB
                        && !value.asText().equals(unavailableValue);
        return isBytes
                ? new TextNode(
                        "0x" + HexFormat.of().formatHex(Base64.getDecoder().decode(value.asText())))
                : value;
    }

    /**
     * Dates are always in days. The unit of other times depends on the source column's precision.
     */
    private @Nullable TimeMeaning presumedMeaning(long number, CqlType type) {
        if (type.kind() == CqlType.Kind.DATE) {
            return new TimeMeaning(TimeMeaning.Kind.DATE, TimeUnit.DAYS);
        }
        TimeUnit unit = options.epochUnit();
        if (unit == null
                && (type.kind() == CqlType.Kind.TIME
                        || number >= MAX_PLAUSIBLE_MILLIS
                        || number <= -MAX_PLAUSIBLE_MILLIS)) {
            throw new MalformedValueException(
                    "the unit of "
                            + number
                            + " is unknown. Give --epoch-unit, or turn on the converter's schemas");
        }
        return unit != null && type.kind() == CqlType.Kind.TIME
                ? new TimeMeaning(TimeMeaning.Kind.TIME, unit)
                : null;
    }

    private static JsonNode decimal(JsonNode base64, JsonNode scale) {
        return new TextNode(
                new BigDecimal(
                                new BigInteger(Base64.getDecoder().decode(base64.asText())),
                                scale.asInt())
                        .toString());
    }

    private static @Nullable TimeMeaning timeMeaning(JsonNode declared) {
        return TimeMeaning.ofConnectName(nameOf(declared));
    }

    private static String nameOf(JsonNode declared) {
        return declared.path("name").asText();
    }

    private static JsonNode schemaOf(String field, JsonNode struct) {
        for (JsonNode candidate : struct.path("fields")) {
            if (candidate.path("field").asText().equals(field)) {
                return candidate;
            }
        }
        return MissingNode.getInstance();
    }

    private static JsonNode treeOf(JsonSpan span) {
        try (JsonParser parser = JsonDecoder.parserOf(span.bytes(), span.start(), span.end())) {
            return TREES.readTree(parser);
        } catch (IOException e) {
            throw JsonDecoder.invalid(e);
        }
    }
}
