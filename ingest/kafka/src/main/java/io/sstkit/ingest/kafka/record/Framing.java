package io.sstkit.ingest.kafka.record;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.avro.AvroInput;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the schema and the data of an Avro payload. For one thread.
 *
 * <pre>
 * registry, classic   00 | id, 4 bytes big-endian | data
 * registry, newer     01 | GUID, 16 bytes         | data
 * single object    C3 01 | CRC-64-AVRO of the schema, 8 bytes little-endian | data
 * bare                     data
 * </pre>
 *
 * Either of the registry's prefixes may stand in a header instead, and the payload is then bare.
 */
final class Framing {
    static final int ID_PREFIX = 5;
    private static final int GUID_PREFIX = 17;
    private static final int FINGERPRINT_PREFIX = 10;
    private static final short SINGLE_OBJECT = (short) 0xC301;

    /** The data of the payload that was last opened. */
    final AvroInput data = new AvroInput();

    private final WriterSchemas schemas;

    private final PrefixCache<Schema> byPrefix = new PrefixCache<>();
    private boolean fromRegistry;
    private @Nullable String doubt;

    Framing(WriterSchemas schemas) {
        this.schemas = schemas;
    }

    /** The length of the registry's prefix on a payload that cannot start with 0 or 1 otherwise. */
    static int prefixOf(Payload payload) {
        return registryPrefix(payload.bytes, payload.offset, payload.length);
    }

    static int registryPrefix(byte[] bytes, int offset, int length) {
        int prefix =
                length == 0
                        ? 0
                        : bytes[offset] == 0 ? ID_PREFIX : bytes[offset] == 1 ? GUID_PREFIX : 0;
        return length >= prefix ? prefix : 0;
    }

    /** Points {@link #data} at the payload's, and returns its writer's schema. */
    Schema open(Payload payload) {
        byte[] header = schemas.hasRegistry() ? payload.schemaHeader() : null;
        doubt = null;
        fromRegistry = header != null || (schemas.hasRegistry() && prefixOf(payload) > 0);
        if (header != null) {
            int prefix = registryPrefix(header, 0, header.length);
            if (prefix == 0) {
                throw new MalformedValueException(
                        "its schema header holds neither an id nor a GUID");
            }
            data.wrap(payload.bytes, payload.offset, payload.length);
            return Objects.requireNonNull(lookUp(payload.name, header, 0, prefix));
        }
        boolean isSingleObject =
                payload.length >= FINGERPRINT_PREFIX
                        && Bytes.getShort(payload.bytes, payload.offset) == SINGLE_OBJECT;
        int prefix =
                isSingleObject ? FINGERPRINT_PREFIX : schemas.hasRegistry() ? prefixOf(payload) : 0;
        Schema schema =
                prefix == 0 ? null : lookUp(payload.name, payload.bytes, payload.offset, prefix);
        if (schema != null) {
            data.wrap(payload.bytes, payload.offset + prefix, payload.length - prefix);
            return schema;
        }
        // Bare data may start with any bytes, so only its failing to decode shows
        // that it was not bare.
        doubt =
                isSingleObject
                        ? "It starts as a single object of a schema that was not given"
                        : prefixOf(payload) > 0
                                ? "If it is framed for a registry, give --schema-registry"
                                : null;
        schema = schemas.sole();
        if (schema == null) {
            throw explain(
                    new MalformedValueException(
                            "nothing names its Avro schema: expected "
                                    + (schemas.hasRegistry()
                                            ? "the registry's prefix or header"
                                            : "the fingerprint of a --"
                                                    + payload.name
                                                    + "-schema")));
        }
        data.wrap(payload.bytes, payload.offset, payload.length);
        return schema;
    }

    boolean isFromRegistry() {
        return fromRegistry;
    }

    /** A failure to decode the last payload, with what its first bytes suggest. */
    MalformedValueException explain(MalformedValueException failure) {
        return doubt == null
                ? failure
                : new MalformedValueException(failure.getMessage() + " (" + doubt + ")", failure);
    }

    private @Nullable Schema lookUp(String part, byte[] bytes, int offset, int length) {
        Schema schema = byPrefix.get(bytes, offset, length);
        if (schema != null) {
            return schema;
        }
        schema =
                length == FINGERPRINT_PREFIX
                        ? schemas.withFingerprint(
                                Long.reverseBytes(Bytes.getLong(bytes, offset + Short.BYTES)))
                        : schemas.parse(schemas.registered(part, bytes, offset, length));
        return schema == null ? null : byPrefix.put(bytes, offset, length, schema);
    }
}
