package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Opens JSON payloads, and takes off the wrapper of Kafka Connect's JSON converter.
 *
 * <pre>
 * {"schema":{...},"payload":...}
 * </pre>
 *
 * The schema is most of such a record, and seldom changes. So a wrapper that has been seen before
 * is recognised by its bytes, and not parsed again. For one thread.
 */
final class JsonStructs implements Struct.Reader {
    private static final int REMEMBERED = 64;
    private static final byte[] SCHEMA_FIRST = "{\"schema\"".getBytes(UTF_8);
    private static final byte[] PAYLOAD_FIRST = "{\"payload\"".getBytes(UTF_8);

    /** All that precedes a payload, and the schema in it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Wrapper(byte[] head, ConnectSchema schema) {}

    private final List<Wrapper> wrappers = new ArrayList<>();
    private final JsonStruct whole = new JsonStruct();

    /** JSON needs no schema, so the prefix of the registry's JSON serializer is passed over. */
    @Override
    public JsonStruct open(Payload payload) {
        int end = payload.offset + payload.length;
        whole.set(
                payload.message,
                payload.bytes,
                payload.offset + Framing.prefixOf(payload),
                end,
                null);
        if (!whole.startsWith(SCHEMA_FIRST) && !whole.startsWith(PAYLOAD_FIRST) && !isIndented()) {
            return whole;
        }
        for (int i = wrappers.size() - 1; i >= 0 && payload.bytes[end - 1] == '}'; i--) {
            Wrapper known = wrappers.get(i);
            if (whole.startsWith(known.head)) {
                return whole.set(
                        payload.message,
                        payload.bytes,
                        whole.start + known.head.length,
                        end - 1,
                        known.schema);
            }
        }
        return unwrap();
    }

    /** Indented JSON is written by hand, so it may take the slow path. */
    private boolean isIndented() {
        return whole.isObject()
                && whole.start + 1 < whole.end
                && whole.bytes[whole.start + 1] <= ' ';
    }

    private JsonStruct unwrap() {
        int schemaAt = whole.indexOf("schema");
        int payloadAt = whole.indexOf("payload");
        if (whole.size() != 2 || schemaAt == Struct.NONE || payloadAt == Struct.NONE) {
            return whole;
        }
        JsonNode tree = whole.member(schemaAt, null).toTree();
        // The converter gives null as the schema of data that it was handed without one.
        if (tree.isNull()
                ? !whole.member(payloadAt, null).isObject()
                : !ConnectSchema.isSchema(tree)) {
            return whole;
        }
        ConnectSchema schema = tree.isNull() ? null : new ConnectSchema(tree);
        JsonStruct payload = whole.member(payloadAt, schema);
        if (schemaAt < payloadAt && schema != null) {
            if (wrappers.size() == REMEMBERED) {
                wrappers.remove(0);
            }
            wrappers.add(
                    new Wrapper(
                            Arrays.copyOfRange(whole.bytes, whole.start, payload.start), schema));
        }
        return payload;
    }
}
