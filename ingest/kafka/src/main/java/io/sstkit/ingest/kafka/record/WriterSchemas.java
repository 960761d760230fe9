package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.avro.AvroSource;
import io.sstkit.ingest.kafka.registry.RegisteredSchema;
import io.sstkit.ingest.kafka.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/**
 * The Avro schemas that keys or values may have been written with. Safe for use by many threads.
 */
final class WriterSchemas {
    private static final int MAX_PARSED = 10_000;

    private final List<Schema> given;
    private final @Nullable SchemaRegistry registry;
    private final Map<Long, Schema> byFingerprint = new HashMap<>();
    private final Map<RegisteredSchema, Schema> parsed = new HashMap<>();

    WriterSchemas(List<Schema> given, Optional<SchemaRegistry> registry) {
        this.given = given;
        this.registry = registry.orElse(null);
        given.forEach(
                schema ->
                        byFingerprint.put(
                                SchemaNormalization.parsingFingerprint64(schema), schema));
    }

    boolean hasRegistry() {
        return registry != null;
    }

    boolean hasFiles() {
        return !given.isEmpty();
    }

    /** Whether there is any way to learn a payload's schema. */
    boolean hasAny() {
        return hasFiles() || hasRegistry();
    }

    /** The schema of data without a framing, if there is only one that it can be. */
    @Nullable Schema sole() {
        return given.size() == 1 && registry == null ? given.get(0) : null;
    }

    @Nullable Schema withFingerprint(long fingerprint) {
        return byFingerprint.get(fingerprint);
    }

    /** Asks the registry what one of its prefixes stands for. */
    RegisteredSchema registered(String part, byte[] bytes, int offset, int length) {
        SchemaRegistry asked = Objects.requireNonNull(registry);
        ByteBuffer id = ByteBuffer.wrap(bytes, offset + 1, length - 1);
        return length == Framing.ID_PREFIX
                ? asked.byId(id.getInt(), part)
                : asked.byGuid(new UUID(id.getLong(), id.getLong()));
    }

    synchronized Schema parse(RegisteredSchema schema) {
        if (!schema.type().equals("AVRO")) {
            throw new MalformedValueException(
                    "expected Avro, but the registry has a " + schema.type() + " schema for it");
        }
        if (parsed.size() == MAX_PARSED) {
            parsed.clear();
        }
        return parsed.computeIfAbsent(
                schema, key -> AvroSource.parseSchema(key.text(), key.references()));
    }
}
