package io.sstkit.ingest.kafka.record;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ValueKind;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which types Debezium has a placeholder for, to send in place of a large, unchanged value.
 *
 * <p>It has one for texts, bytes and a few arrays, and sends null for other types. An event does
 * not always show which it is: text[] has one and citext[] does not, and both are declared as
 * arrays of strings.
 */
final class Placeholders {
    /** The elements of the arrays that mostly have one, in a schema and in a column. */
    private static final Pattern USUAL_ELEMENTS =
            Pattern.compile(
                    "string|bytes|int|int32|long|int64|io\\.debezium\\..*\\.(Json|Uuid|Date)");

    private static final Set<ValueKind> USUAL_KINDS =
            Set.of(ValueKind.TEXT, ValueKind.BYTES, ValueKind.UUID);

    private Placeholders() {}

    /** False for a text, or for bytes that are not declared to be a bit string. */
    static boolean mayLack(Struct value) {
        return value.isNested() || value.connectName().endsWith(".Bits");
    }

    /** Whether the schema declares an array that has none. */
    static boolean isLacking(Struct row, int index) {
        String type = row.elementType(index);
        return type != null && !USUAL_ELEMENTS.matcher(type).matches();
    }

    /** Without a schema: whether what goes into this column may well be such an array. */
    static boolean isLacking(CqlType column) {
        return ValueKind.of(column) == ValueKind.LIST
                && !USUAL_KINDS.contains(ValueKind.of(column.subtypes().get(0)));
    }

    /** Whether the field is an array of strings or integers, which nearly always has one. */
    static boolean isLikely(Struct row, int index) {
        if (row.schema() != null) {
            return row.elementType(index) != null && !isLacking(row, index);
        }
        String text = String.valueOf(row.text(index));
        return text.startsWith("[\"") || (text.startsWith("[") && !text.contains("."));
    }
}
