package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ValueKind;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.Mapping;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

    /** The elements that show, without a schema, that their array has a placeholder. */
    private static final Set<ValueKind> TAKES_PLACEHOLDER =
            Set.of(ValueKind.TEXT, ValueKind.BYTES, ValueKind.UUID);

    /** PostgreSQL's default toast_tuple_target of 2,032 bytes, less a row's header. */
    private static final int ROW_BYTES = 2_000;

    private static final int ARRAY_HEADER_BYTES = 24;
    private static final int UNSEEN_COLUMNS = 2;

    private final @Nullable FieldBinder mapping;
    private final OldValues oldValues;

    /** The fields to check, by the types of their columns and by the last schema. */
    private final List<String> byColumn;

    private List<String> bySchema = List.of();
    private @Nullable Object lastSchema;

    WithheldValues(@Nullable FieldBinder mapping, OldValues oldValues) {
        this.mapping = mapping;
        this.oldValues = oldValues;
        byColumn = mapping == null ? List.of() : fieldsOfArrayColumns(mapping);
    }

    private static List<String> fieldsOfArrayColumns(FieldBinder mapping) {
        Stream<String> named =
                mapping.mapping().rules().stream()
                        .flatMap(
                                rule ->
                                        rule.source() instanceof Mapping.Named field
                                                ? Stream.of(field.name())
                                                : Stream.empty());
        return Stream.concat(mapping.fillable().stream(), named)
                .filter(
                        name ->
                                Arrays.stream(bindingOf(mapping, name).targets())
                                        .anyMatch(target -> mayLackPlaceholder(target.type())))
                .toList();
    }

    private static FieldBinding bindingOf(@Nullable FieldBinder mapping, String field) {
        FieldBinding binding = mapping == null ? null : mapping.find(field, -1);
        return binding == null ? FieldBinding.NONE : binding;
    }

    private static boolean mayLackPlaceholder(CqlType column) {
        return ValueKind.of(column) == ValueKind.LIST
                && !TAKES_PLACEHOLDER.contains(ValueKind.of(column.subtypes().get(0)));
    }

    private static boolean lacksPlaceholder(Struct row, String field) {
        String type = row.elementType(row.indexOf(field));
        return type != null && !HAS_PLACEHOLDER.matcher(type).matches();
    }

    /** Checks the nulls of an updated row, or of one that is deleted to be given a new key. */
    void check(@Nullable Struct envelope, @Nullable Struct before, Struct row, Message event) {
        if (row.schema() != null && row.schema() != lastSchema) {
            lastSchema = row.schema();
            bySchema =
                    row.names().stream()
                            .filter(name -> lacksPlaceholder(row, name))
                            .filter(name -> !bindingOf(mapping, name).isDropped())
                            .toList();
        }
        List<String> arrays = row.schema() == null ? byColumn : bySchema;
        for (int i = 0; i < arrays.size(); i++) {
            int index = row.find(arrays.get(i));
            if (index != Struct.NONE && row.struct(index) == null) {
                String field = row.name(index);
                boolean isFlat = envelope == null && before == null;
                if (!showsOldValue(isFlat ? row : before, isFlat ? Changes.BEFORE : "", field)) {
                    requireInline(field, envelope, event);
                }
            }
        }
    }

    /** The same where the old key's deletion has no row. */
    void checkRekeyed(Message tombstone) {
        byColumn.forEach(field -> requireInline(field, null, tombstone));
    }

    private void requireInline(String field, @Nullable Struct envelope, Message event) {
        if (!oldValues.wasInline(field, envelope, event)) {
            throw new MalformedValueException(
                    "the null in "
                            + field
                            + " may stand for a large, unchanged (TOASTed) array, which would be lost. "
                            + Changes.WHOLE_ROWS
                            + (envelope == null
                                    ? ", give ExtractNewRecordState add.fields=op,lsn,before."
                                            + field
                                    : "")
                            + ", and have the connector take a new snapshot."
                            + " If the source did log whole rows when this was written, give --whole-old-rows");
        }
    }

    /** Debezium takes an unchanged value from the old row, if the source has logged it there. */
    static boolean showsOldValue(@Nullable Struct before, String prefix, String field) {
        Filler old = before == null ? null : new Filler(before, prefix);
        return old != null && (!old.looksLikeFiller(field) || old.isReal(field, null));
    }

    /**
     * Whether the next update may withhold an array that is not null in this row.
     *
     * <p>PostgreSQL moves values out of line, the largest first, only while the row is too long. So
     * when an array's turn comes, no other value is larger. It stays in line if the row fits with
     * every value cut to the array's size.
     *
     * <p>That assumes the default toast_tuple_target and storage modes. Also, a value stays out of
     * line after its row has shrunk, which a snapshot does not show, and a connector may leave
     * columns out. For both, this leaves room for two more values of the array's size.
     */
    static boolean mayBeOutOfLine(Struct row, String field) {
        if (row.schema() != null && !lacksPlaceholder(row, field)) {
            return false;
        }
        long array = storedSize(row.text(row.indexOf(field)));
        long total = UNSEEN_COLUMNS * array;
        for (int i = 0; i < row.size() && total <= ROW_BYTES; i++) {
            // Flattening adds the fields that start with two underscores.
            total += row.name(i).startsWith("__") ? 0 : Math.min(array, storedSize(row.text(i)));
        }
        return total > ROW_BYTES;
    }

    /** A generous estimate of the bytes that a value takes in PostgreSQL, with its padding. */
    private static long storedSize(@Nullable String text) {
        if (text == null) {
            return 0;
        }
        long length = text.getBytes(UTF_8).length;
        if (!text.startsWith("[")) {
            return length + Long.BYTES;
        }
        long elements = 1 + text.chars().filter(c -> c == ',').count();
        // Decimals and times come in quotes. Whatever does not has at most eight bytes.
        return ARRAY_HEADER_BYTES
                + (text.contains("\"")
                        ? Math.max(2 * Long.BYTES * elements, length)
                        : Long.BYTES * elements);
    }
}
