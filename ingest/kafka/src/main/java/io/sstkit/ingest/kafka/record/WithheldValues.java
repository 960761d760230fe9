package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a null that may stand for a large (TOASTed) value which an update left as it was.
 * Debezium has a placeholder for arrays of some types, and sends null for the others. For one
 * thread.
 */
final class WithheldValues {
    private static final Pattern HAS_PLACEHOLDER =
            Pattern.compile(
                    "string|bytes|int|int32|long|int64|io\\.debezium\\..*\\.(Json|Uuid|Date)");

    private final @Nullable FieldBinder mapping;
    private final OldValues oldValues;
    private @Nullable Object lastSchema;
    private List<String> arrays = List.of();

    WithheldValues(@Nullable FieldBinder mapping, OldValues oldValues) {
        this.mapping = mapping;
        this.oldValues = oldValues;
    }

    void check(Struct envelope, @Nullable Struct before, Struct after, Message update) {
        if (after.schema() != lastSchema) {
            lastSchema = after.schema();
            arrays = after.names().stream().filter(name -> mayBeWithheld(after, name)).toList();
        }
        for (int i = 0; i < arrays.size(); i++) {
            String field = arrays.get(i);
            if (after.struct(after.indexOf(field)) == null
                    && (before == null || !new Filler(before, "").isReal(field, null))
                    && !oldValues.wasNull(field, envelope, update)) {
                throw new MalformedValueException(
                        "the null in "
                                + field
                                + " may stand for a large, unchanged (TOASTed) array, which would be lost. "
                                + Changes.WHOLE_ROWS
                                + ", and have the connector take a new snapshot."
                                + " If it did log them when this was written, give --whole-old-rows");
            }
        }
    }

    private boolean mayBeWithheld(Struct row, String name) {
        String type = row.elementType(row.indexOf(name));
        if (mapping == null || type == null || HAS_PLACEHOLDER.matcher(type).matches()) {
            return false;
        }
        FieldBinding binding = mapping.find(name, -1);
        return binding != null && !binding.isDropped();
    }
}
