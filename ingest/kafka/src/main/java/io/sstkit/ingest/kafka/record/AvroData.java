package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.avro.AvroConnectTypes;
import io.sstkit.ingest.avro.AvroInput;
import io.sstkit.ingest.avro.AvroPlan;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.MutationBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Decodes Avro data of any writer's schema into one destination, with a plan for each schema. */
final class AvroData {
    private static final int MAX_PLANS = 1_000;

    /** Reads data that is all that the input has left. */
    private interface Plan {
        void run(AvroInput in, MutationBuilder draft);
    }

    private final Destination destination;
    private final @Nullable Schema reader;
    private final Map<String, String> fieldTypes;
    private final IdentityHashMap<Schema, Plan> plans = new IdentityHashMap<>();
    private @Nullable Schema lastSchema;
    private Plan lastPlan = (in, draft) -> {};

    AvroData(Destination destination, Optional<Schema> reader, SourceFacts facts) {
        this.fieldTypes = facts.fieldTypes();
        this.destination = destination;
        this.reader = reader.orElse(null);
    }

    /** A decoder of whole payloads. */
    PayloadDecoder framedBy(Framing framing) {
        return (payload, draft) ->
                decodePayload(framing, framing.open(payload), framing.data, draft);
    }

    /** Decodes the data of the payload that the framing has opened last. */
    void decodePayload(Framing framing, Schema schema, AvroInput data, MutationBuilder draft) {
        try {
            if (schema.getType() == Schema.Type.BYTES && framing.isFromRegistry()) {
                decodeRawBytes(schema, data, draft);
            } else {
                decode(schema, data, draft);
            }
        } catch (MalformedValueException e) {
            throw framing.explain(e);
        }
    }

    /** The registry's serializer leaves the length out when the whole payload is of type bytes. */
    private void decodeRawBytes(Schema schema, AvroInput raw, MutationBuilder draft) {
        byte[] bytes =
                encode(
                        Schema.create(Schema.Type.BYTES),
                        ByteBuffer.wrap(raw.array(), raw.position(), raw.remaining()));
        decode(schema, raw.wrap(bytes, 0, bytes.length), draft);
    }

    void decode(Schema writer, AvroInput in, MutationBuilder draft) {
        Schema schema = in.readBranch(writer);
        if (schema != lastSchema) {
            if (plans.size() == MAX_PLANS) {
                plans.clear();
            }
            lastPlan = plans.computeIfAbsent(schema, this::compile);
            lastSchema = schema;
        }
        lastPlan.run(in, draft);
    }

    private Plan compile(Schema writer) {
        if (writer.isNullable()) {
            throw new MalformedValueException(
                    "expected data, found an Avro null. A deletion has no value at all");
        }
        FieldBinder fields = destination.fields();
        if (writer.getType() != Schema.Type.RECORD || fields == null) {
            return AvroPlan.ofValue(writer, destination.requireScalar(), destination.positions())
                    ::decodeAll;
        }
        Plan byField = byField(writer, fields);
        if (destination.whole().isDropped()) {
            return byField;
        }
        AvroPlan whole = AvroPlan.ofValue(writer, destination.whole(), fields);
        return (in, draft) -> {
            int start = in.position();
            whole.decode(in, draft);
            in.seek(start);
            byField.run(in, draft);
        };
    }

    private Plan byField(Schema writer, FieldBinder binder) {
        Schema renamed = reader == null ? writer : Schema.applyAliases(writer, reader);
        AvroPlan written = AvroPlan.ofRecord(AvroConnectTypes.declare(renamed, fieldTypes), binder);
        List<Schema.Field> added = new ArrayList<>();
        for (Schema.Field field : reader == null ? List.<Schema.Field>of() : reader.getFields()) {
            if (renamed.getField(field.name()) == null && field.hasDefaultValue()) {
                added.add(new Schema.Field(field, field.schema()));
            }
        }
        Schema additions = Schema.createRecord("Defaults", null, "io.sstkit", false, added);
        AvroPlan defaults = AvroPlan.ofRecord(additions, binder);
        byte[] defaultBytes = added.isEmpty() ? new byte[0] : defaultsOf(additions);
        return (in, draft) -> {
            binder.presumeAbsent(draft);
            written.decodeAll(in, draft);
            if (defaultBytes.length > 0) {
                defaults.decodeAll(in.wrap(defaultBytes, 0, defaultBytes.length), draft);
            }
        };
    }

    private static byte[] defaultsOf(Schema record) {
        try {
            return encode(record, new GenericRecordBuilder(record).build());
        } catch (AvroRuntimeException e) {
            throw new InvalidRequestException(
                    "the reader's schema has a default that does not fit its field: "
                            + e.getMessage(),
                    e);
        }
    }

    private static byte[] encode(Schema schema, Object datum) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(schema)
                    .write(datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
