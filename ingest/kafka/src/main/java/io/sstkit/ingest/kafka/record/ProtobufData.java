package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.kafka.registry.RegisteredSchema;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.protobuf.MessageType;
import io.sstkit.ingest.protobuf.ProtobufPlan;
import io.sstkit.ingest.protobuf.ProtobufSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decodes Protobuf payloads into one destination, with a plan for each message type.
 *
 * <pre>
 * framed    the registry's prefix, as in {@link Framing} | message indexes | data
 * indexes   their count, then each; all zigzag varints. A count of 0 stands for the indexes [0]
 * bare      data, which never starts with 0 or 1, since no field has the number 0
 * </pre>
 *
 * The prefix and the indexes may stand in a header instead.
 */
final class ProtobufData implements PayloadDecoder {
    /** A schema, and the plans for those of its messages that have been met. */
    private record Plans(
            Function<List<Integer>, MessageType> types, PrefixCache<ProtobufPlan> byIndexes) {}

    private final Destination destination;
    private final WriterSchemas schemas;
    private final @Nullable MessageType given;

    /** Empty for a schema of another format. */
    private final PrefixCache<Optional<Plans>> byPrefix = new PrefixCache<>();

    private @Nullable ProtobufPlan bare;

    /** The header or the payload, whichever has the prefix, and the part that is yet to be read. */
    private byte[] frame = {};

    private int position;
    private int end;

    /** If a message type is given, the registry is not asked. */
    ProtobufData(Destination destination, WriterSchemas schemas, @Nullable MessageType given) {
        this.destination = destination;
        this.schemas = schemas;
        this.given = given;
    }

    /** Whether the user or the registry says that the payload is Protobuf. */
    boolean recognizes(Payload payload) {
        return given != null
                || (schemas.hasRegistry() && !payload.isNull() && open(payload) != null);
    }

    /** This decoder for the payloads that it recognizes, and the other for the rest. */
    PayloadDecoder orElse(PayloadDecoder other) {
        return (payload, draft) -> (recognizes(payload) ? this : other).decode(payload, draft);
    }

    @Override
    public void decode(Payload payload, MutationBuilder draft) {
        Plans plans = open(payload);
        int start = payload.offset;
        ProtobufPlan plan;
        if (plans != null) {
            plan = readIndexes(plans);
            start = frame == payload.bytes ? position : start;
        } else if (given != null) {
            bare = plan = bare == null ? compile(given) : bare;
        } else {
            throw new MalformedValueException(
                    "expected the prefix or header of a Protobuf schema in the registry. If the "
                            + payload.name
                            + " is bare Protobuf, give --"
                            + payload.name
                            + "-schema");
        }
        plan.decode(payload.bytes, start, payload.offset + payload.length - start, draft);
    }

    /** Passes over the prefix. Null if there is none, or if its schema is of another format. */
    private @Nullable Plans open(Payload payload) {
        byte[] header = payload.schemaHeader();
        frame = header == null ? payload.bytes : header;
        int start = header == null ? payload.offset : 0;
        end = header == null ? start + payload.length : header.length;
        int length = Framing.registryPrefix(frame, start, end - start);
        position = start + length;
        if (length == 0) {
            return null;
        }
        Optional<Plans> plans = byPrefix.get(frame, start, length);
        return (plans != null
                        ? plans
                        : byPrefix.put(frame, start, length, lookUp(payload.name, start, length)))
                .orElse(null);
    }

    private Optional<Plans> lookUp(String part, int start, int length) {
        MessageType type = given;
        if (type != null) {
            return Optional.of(new Plans(indexes -> requireAt(indexes, type), new PrefixCache<>()));
        }
        RegisteredSchema schema = schemas.registered(part, frame, start, length);
        if (!schema.type().equals(RegisteredSchema.PROTOBUF)) {
            return Optional.empty();
        }
        return Optional.of(
                new Plans(
                        ProtobufSchema.ofRegistry(schema.text(), schema.imports())::at,
                        new PrefixCache<>()));
    }

    private static MessageType requireAt(List<Integer> indexes, MessageType type) {
        if (!indexes.equals(type.indexes())) {
            throw new MalformedValueException(
                    "it is the message at the indexes "
                            + indexes
                            + " of its schema, but "
                            + type.name()
                            + " is at "
                            + type.indexes()
                            + ". For a topic with several types, give --schema-registry and no descriptor set");
        }
        return type;
    }

    private ProtobufPlan readIndexes(Plans plans) {
        int start = position;
        for (int count = readIndex(); count > 0; count--) {
            readIndex();
        }
        ProtobufPlan plan = plans.byIndexes.get(frame, start, position - start);
        if (plan != null) {
            return plan;
        }
        position = start;
        List<Integer> indexes = new ArrayList<>();
        for (int count = readIndex(); count > 0; count--) {
            indexes.add(readIndex());
        }
        MessageType type = plans.types.apply(indexes.isEmpty() ? List.of(0) : indexes);
        return plans.byIndexes.put(frame, start, position - start, compile(type));
    }

    private int readIndex() {
        int zigzag = 0;
        for (int shift = 0; position < end && shift < Integer.SIZE; shift += 7) {
            byte next = frame[position++];
            zigzag |= (next & 0x7F) << shift;
            if ((zigzag & 1) != 0) {
                break;
            }
            if (next >= 0) {
                return zigzag >>> 1;
            }
        }
        throw new MalformedValueException(
                "expected Protobuf's message indexes after the schema's id");
    }

    private ProtobufPlan compile(MessageType type) {
        FieldBinder fields = destination.fields();
        return fields == null || type.isScalar()
                ? new ProtobufPlan(
                        type, destination.requireScalar(), destination.positions(), false)
                : new ProtobufPlan(type, destination.whole(), fields, true);
    }
}
