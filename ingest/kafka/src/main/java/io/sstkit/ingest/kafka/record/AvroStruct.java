package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.avro.AvroInput;
import io.sstkit.ingest.mapping.MutationBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** An Avro value with its writer's schema. Its fields are found when they are first read. */
final class AvroStruct implements Struct {
    private final AvroInput in = new AvroInput();
    private Schema schema = Schema.create(Schema.Type.NULL);
    private byte[] bytes = {};
    private int start;
    private int end;

    /** Of a whole payload. */
    private @Nullable Framing framing;

    /** Where each field starts, and then where the last one ends. */
    private int[] starts = {};

    private @Nullable AvroStruct[] children = {};
    private boolean hasStarts;

    static Struct.Reader readerOf(Framing framing) {
        AvroStruct whole = new AvroStruct();
        whole.framing = framing;
        return payload -> whole.set(framing.open(payload), framing.data);
    }

    private AvroStruct set(Schema type, AvroInput data) {
        schema = type;
        bytes = data.array();
        start = data.position();
        end = start + data.remaining();
        hasStarts = false;
        return this;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public String connectName() {
        return Objects.requireNonNullElse(schema.getProp("connect.name"), "");
    }

    @Override
    public boolean mayBeEvent() {
        return true;
    }

    @Override
    public boolean isNull() {
        return false;
    }

    @Override
    public boolean isNested() {
        Schema.Type type = schema.getType();
        return type == Schema.Type.RECORD || type == Schema.Type.ARRAY || type == Schema.Type.MAP;
    }

    @Override
    public int length() {
        return end - start;
    }

    @Override
    public int length(int index) {
        return seek(index) == null ? 0 : in.remaining();
    }

    private List<Schema.Field> fields() {
        return schema.getType() == Schema.Type.RECORD ? schema.getFields() : List.of();
    }

    @Override
    public int size() {
        return fields().size();
    }

    @Override
    public String name(int index) {
        return fields().get(index).name();
    }

    @Override
    public int indexOf(String name) {
        Schema.Field field = fields().isEmpty() ? null : schema.getField(name);
        return field == null ? NONE : field.pos();
    }

    /** Points the input at a field's value, and returns its schema; null if it has no value. */
    private @Nullable Schema seek(int index) {
        if (index == NONE) {
            return null;
        }
        List<Schema.Field> fields = fields();
        if (!hasStarts) {
            if (starts.length <= fields.size()) {
                starts = new int[fields.size() + 1];
                children = new AvroStruct[fields.size()];
            }
            in.wrap(bytes, start, end - start);
            starts[0] = start;
            for (int i = 0; i < fields.size(); i++) {
                in.skip(fields.get(i).schema());
                starts[i + 1] = in.position();
            }
            hasStarts = true;
        }
        in.wrap(bytes, starts[index], starts[index + 1] - starts[index]);
        Schema branch = in.readBranch(fields.get(index).schema());
        return branch.isNullable() ? null : branch;
    }

    @Override
    public @Nullable Struct struct(int index) {
        Schema type = seek(index);
        if (type == null) {
            return null;
        }
        AvroStruct child = children[index];
        if (child == null) {
            child = new AvroStruct();
            children[index] = child;
        }
        return child.set(type, in);
    }

    @Override
    public @Nullable String text(int index) {
        Schema type = seek(index);
        if (type == null) {
            return null;
        }
        return switch (type.getType()) {
            case STRING -> in.readString();
            case BYTES -> {
                int from = in.take(in.readLong());
                yield Base64.getEncoder()
                        .encodeToString(Arrays.copyOfRange(bytes, from, in.position()));
            }
            case ARRAY -> GenericData.get().toString(read(type));
            default -> String.valueOf(read(type));
        };
    }

    private Object read(Schema type) {
        try {
            return new GenericDatumReader<>(type)
                    .read(
                            null,
                            DecoderFactory.get()
                                    .binaryDecoder(bytes, in.position(), in.remaining(), null));
        } catch (IOException | AvroRuntimeException e) {
            throw new MalformedValueException("invalid Avro: " + e.getMessage(), e);
        }
    }

    @Override
    public boolean isOptional(int index) {
        return fields().get(index).schema().isNullable();
    }

    @Override
    public @Nullable String elementType(int index) {
        Schema array = withoutNull(fields().get(index).schema());
        if (array.getType() != Schema.Type.ARRAY) {
            return null;
        }
        Schema element = withoutNull(array.getElementType());
        return Stream.of(element.getProp("connect.name"), element.getProp("connect.type"))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(element.getName());
    }

    private static Schema withoutNull(Schema type) {
        return type.isUnion()
                ? type.getTypes().stream().filter(it -> !it.isNullable()).findFirst().orElse(type)
                : type;
    }

    @Override
    public boolean isDefaultOf(int declared, int index) {
        Schema.Field field = fields().get(declared);
        Schema type = seek(index);
        return type != null
                && field.hasDefaultValue()
                && read(type).equals(GenericData.get().getDefaultValue(field));
    }

    @Override
    public void decode(StructDecoder decoder, MutationBuilder draft) {
        in.wrap(bytes, start, end - start);
        if (framing == null) {
            decoder.avro().decode(schema, in, draft);
        } else {
            decoder.avro().decodePayload(framing, schema, in, draft);
        }
    }
}
