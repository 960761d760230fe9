package io.sstkit.ingest.avro;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.CqlType.Kind;
import io.sstkit.core.cqltype.Elements;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.FieldTarget;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.UnavailableValue;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for an Avro type that has a like CQL type. The pair is matched once, so a value
 * only changes its encoding. Immutable.
 *
 * <p>It takes only ordinary, valid values. A null, a placeholder or an error is left to {@link
 * AvroValues}, which reads the value again and has the rules and the messages.
 */
final class DirectValue {
    private static final int NO_UNION = -1;

    private enum Conversion {
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        DATE,
        STRING,
        COLLECTION
    }

    private final Conversion conversion;
    private final CqlType type;
    private final TextOptions options;

    /** Of a union, the one branch that is read directly. */
    private final int branch;

    /** Of a collection: its element, or its key and value. */
    private final DirectValue[] parts;

    private DirectValue(
            Conversion conversion,
            CqlType type,
            TextOptions options,
            int branch,
            DirectValue... parts) {
        this.conversion = conversion;
        this.type = type;
        this.options = options;
        this.branch = branch;
        this.parts = parts;
    }

    /** Null if the types are not alike. */
    static @Nullable DirectValue of(Schema schema, CqlType type, TextOptions options) {
        if (!schema.isUnion()) {
            return of(schema, type, options, NO_UNION);
        }
        List<Schema> branches = schema.getTypes();
        for (int branch = 0; branch < branches.size(); branch++) {
            DirectValue value = of(branches.get(branch), type, options, branch);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    private static @Nullable DirectValue of(
            Schema schema, CqlType type, TextOptions options, int branch) {
        if (AvroConnectTypes.of(schema) != null) {
            return null;
        }
        Kind kind = type.kind();
        if (schema.getType() == Schema.Type.ARRAY && (kind == Kind.LIST || kind == Kind.SET)) {
            return collection(type, options, branch, schema.getElementType());
        }
        if (schema.getType() == Schema.Type.MAP && kind == Kind.MAP) {
            Schema keys = Schema.create(Schema.Type.STRING);
            return collection(type, options, branch, keys, schema.getValueType());
        }
        Conversion conversion = conversionOf(schema, kind);
        return conversion == null ? null : new DirectValue(conversion, type, options, branch);
    }

    private static @Nullable DirectValue collection(
            CqlType type, TextOptions options, int branch, Schema... items) {
        DirectValue[] parts = new DirectValue[items.length];
        for (int i = 0; i < parts.length; i++) {
            CqlType element = type.subtypes().get(i);
            DirectValue part = of(items[i], element, options);
            // Once it is converted, an array of times no longer shows that it was a placeholder.
            if (part == null || element.kind() == Kind.TIMESTAMP || element.kind() == Kind.DATE) {
                return null;
            }
            parts[i] = part;
        }
        return new DirectValue(Conversion.COLLECTION, type, options, branch, parts);
    }

    private static @Nullable Conversion conversionOf(Schema schema, Kind kind) {
        return switch (schema.getType()) {
            case BOOLEAN -> kind == Kind.BOOLEAN ? Conversion.BOOLEAN : null;
            case FLOAT -> kind == Kind.FLOAT ? Conversion.FLOAT : null;
            case DOUBLE -> kind == Kind.DOUBLE ? Conversion.DOUBLE : null;
            case STRING -> Conversion.STRING;
            case INT, LONG -> ofWholeNumber(LogicalTime.logicalName(schema), kind);
            default -> null;
        };
    }

    private static @Nullable Conversion ofWholeNumber(String logicalType, Kind kind) {
        return switch (kind) {
            case INT -> Conversion.INT;
            case BIGINT -> Conversion.LONG;
            case DATE -> logicalType.equals("date") ? Conversion.DATE : null;
            case TIMESTAMP -> logicalType.equals("timestamp-millis") ? Conversion.LONG : null;
            default -> null;
        };
    }

    /** Gives the next value to the target; or returns false, with all as it was. */
    boolean put(AvroInput in, FieldTarget target, MutationBuilder draft) {
        int position = in.position();
        ByteWriter values = draft.values();
        int start = values.size();
        try {
            if (target.isNeeded(draft) && read(in, draft.placeholder(), values)) {
                target.put(start, draft);
                return true;
            }
        } catch (MalformedValueException invalid) {
            // Reading it again the long way throws the same, with its place and reason.
        }
        in.seek(position);
        values.setSize(start);
        return false;
    }

    private boolean read(AvroInput in, @Nullable UnavailableValue placeholder, ByteWriter out) {
        if (branch != NO_UNION && in.readLong() != branch) {
            return false;
        }
        switch (conversion) {
            case BOOLEAN -> out.writeByte(in.array()[in.take(1)] != 0 ? 1 : 0);
            case FLOAT -> out.writeInt(Float.floatToIntBits(in.readFloat()));
            case DOUBLE -> out.writeLong(Double.doubleToLongBits(in.readDouble()));
            case LONG -> out.writeLong(in.readLong());
            case INT, DATE -> {
                // CQL counts days from 2^31.
                long number = in.readLong();
                out.writeInt(
                        (int) number ^ (conversion == Conversion.DATE ? Integer.MIN_VALUE : 0));
                return number == (int) number;
            }
            case STRING -> {
                return readString(in, placeholder, out);
            }
            case COLLECTION -> {
                return readCollection(in, out);
            }
        }
        return true;
    }

    private boolean readString(
            AvroInput in, @Nullable UnavailableValue placeholder, ByteWriter out) {
        long length = in.readLong();
        int start = in.take(length);
        if (type.kind() != Kind.TEXT
                && (length == 0
                        || (placeholder != null
                                && placeholder.isText(in.array(), start, (int) length)))) {
            return false;
        }
        type.parse(in.array(), start, (int) length, options, out);
        return true;
    }

    private boolean readCollection(AvroInput in, ByteWriter out) {
        CollectionType collection = (CollectionType) type;
        int begun = collection.beginValue(out);
        for (long count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (long slot = 0; slot < count * parts.length; slot++) {
                int element = Elements.begin(out);
                if (!parts[(int) slot & (parts.length - 1)].read(in, null, out)) {
                    return false;
                }
                Elements.end(element, out);
            }
        }
        collection.endValue(begun, out);
        return true;
    }
}
