package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.protobuf.MessageType;
import io.sstkit.ingest.protobuf.ProtobufSchema;
import org.jspecify.annotations.Nullable;

/** The Protobuf messages that the user says keys and values are; null where the user does not. */
public record ProtobufTypes(@Nullable MessageType key, @Nullable MessageType value) {
    public static final ProtobufTypes NONE = new ProtobufTypes(null, null);

    public ProtobufTypes withKey(byte[] descriptorSet, @Nullable String name) {
        return new ProtobufTypes(only(key, descriptorSet, name, "key"), value);
    }

    public ProtobufTypes withValue(byte[] descriptorSet, @Nullable String name) {
        return new ProtobufTypes(key, only(value, descriptorSet, name, "value"));
    }

    private static MessageType only(
            @Nullable MessageType earlier,
            byte[] descriptorSet,
            @Nullable String name,
            String part) {
        if (earlier != null) {
            throw new InvalidRequestException(
                    "give --"
                            + part
                            + "-schema one descriptor set: the newest, which also reads older records.");
        }
        return ProtobufSchema.ofDescriptorSet(descriptorSet).named(name, "--" + part + "-message");
    }

    /** Refuses formats under which a message would be unused or unknown. */
    void check(Formats formats, boolean hasRegistry) {
        boolean mayBeKey =
                formats.key() == Formats.Key.PROTOBUF
                        || (formats.key() == Formats.Key.AUTO && key != null);
        check("key", key != null, mayBeKey, hasRegistry, formats.keySchemas().isEmpty());
        check(
                "value",
                value != null,
                formats.value() == Formats.Value.PROTOBUF,
                hasRegistry,
                formats.valueSchemas().isEmpty());
    }

    private static void check(
            String part,
            boolean isGiven,
            boolean isProtobuf,
            boolean hasRegistry,
            boolean lacksAvro) {
        if (isProtobuf ? !lacksAvro : isGiven) {
            throw new InvalidRequestException(
                    "--%1$s-schema and --%1$s-format must agree on either Avro or Protobuf."
                            .formatted(part));
        }
        if (isProtobuf && !isGiven && !hasRegistry) {
            throw new InvalidRequestException(
                    "Protobuf %1$ss need --schema-registry URL, or a descriptor set as --%1$s-schema FILE."
                            .formatted(part));
        }
    }
}
