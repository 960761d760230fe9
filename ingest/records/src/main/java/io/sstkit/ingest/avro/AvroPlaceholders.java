package io.sstkit.ingest.avro;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.ingest.mapping.UnavailableValue;
import org.apache.avro.Schema;

/**
 * Finds a {@link UnavailableValue} before it is converted. Afterwards it may be unrecognisable: as
 * microseconds, all its numbers become the same timestamp.
 */
final class AvroPlaceholders {
    private AvroPlaceholders() {}

    /** False where the placeholder cannot occur, or is still itself after the conversion. */
    static boolean mayGetLost(Schema schema, CqlType column) {
        return switch (schema.getType()) {
            case UNION -> schema.getTypes().stream().anyMatch(branch -> mayGetLost(branch, column));
            case STRING, BYTES ->
                    ValueKind.of(column) != ValueKind.TEXT || AvroConnectTypes.of(schema) != null;
            case ARRAY -> true;
            default -> false;
        };
    }

    /** Passes over the next value if it is the placeholder, and returns whether it was. */
    static boolean skip(UnavailableValue placeholder, Schema schema, AvroInput in) {
        int start = in.position();
        Schema branch = in.readBranch(schema);
        boolean found =
                switch (branch.getType()) {
                    case STRING, BYTES -> {
                        long length = in.readLong();
                        yield placeholder.isText(in.array(), in.take(length), (int) length);
                    }
                    case ARRAY -> hasNumbers(placeholder.word(), branch.getElementType(), in);
                    default -> false;
                };
        if (!found) {
            in.seek(start);
        }
        return found;
    }

    private static boolean hasNumbers(byte[] numbers, Schema item, AvroInput in) {
        int found = 0;
        for (long count = in.readItemCount(); count > 0; count = in.readItemCount()) {
            for (long i = 0; i < count; i++) {
                Schema.Type type = in.readBranch(item).getType();
                if ((type != Schema.Type.INT && type != Schema.Type.LONG)
                        || found == numbers.length
                        || in.readLong() != numbers[found++]) {
                    return false;
                }
            }
        }
        return found == numbers.length;
    }
}
