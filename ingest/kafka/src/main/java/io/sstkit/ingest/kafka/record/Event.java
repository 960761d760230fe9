package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one of Debezium's events, whether it is an envelope or has been flattened.
 *
 * @param op null if a flattened event does not say
 * @param old the row as it was
 * @param after null in a deletion
 * @param source says where the event comes from
 * @param isFlattened if so, all of those parts are one struct
 */
record Event(
        @Nullable String op,
        @Nullable Filler old,
        @Nullable Struct after,
        @Nullable Struct source,
        boolean isFlattened) {
    /** The fields that ExtractNewRecordState can add to a row. */
    static final String DELETED = "__deleted";

    static final String OP = "__op";

    /** With add.fields=before.NAME, it stands before a field's name, for that field's old value. */
    static final String BEFORE = "__before_";

    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    static Event of(Struct value, Message message) {
        boolean hasRow =
                value.indexOf("before") != Struct.NONE || value.indexOf("after") != Struct.NONE;
        if (hasRow && value.indexOf("op") != Struct.NONE) {
            Struct before = value.struct(value.indexOf("before"));
            return new Event(
                    textOf(value, "op"),
                    before == null ? null : new Filler(before, ""),
                    value.struct(value.indexOf("after")),
                    value.struct(value.indexOf("source")),
                    false);
        }
        String op = opOfFlattened(value, message);
        return isDeleted(value, op)
                ? new Event("d", new Filler(value, ""), null, value, true)
                : new Event(op, new Filler(value, BEFORE), value, value, true);
    }

    /** What a flattened event says of its kind, in a field or a header. */
    static @Nullable String opOfFlattened(Struct row, Message message) {
        String op = textOf(row, OP);
        Header header = op == null ? message.lastHeader(OP) : null;
        return header == null || header.value() == null ? op : new String(header.value(), UTF_8);
    }

    static boolean isDeleted(Struct flattened, @Nullable String op) {
        return "d".equals(op) || "true".equals(textOf(flattened, DELETED));
    }

    /** Whether flattening has added this field, which is then no column of the source. */
    static boolean isAdded(String field) {
        return field.startsWith("__");
    }

    /** Whether it is an insert, or a row of a snapshot. */
    boolean isNewRow() {
        return "c".equals(op) || "r".equals(op);
    }

    /** A field of {@code source}, which add.fields can name in two ways. */
    @Nullable String about(String field) {
        if (!isFlattened) {
            return textOf(source, field);
        }
        String text = textOf(source, "__source_" + field);
        return text != null ? text : textOf(source, "__" + field);
    }

    /** The same for a number; 0 if there is none. */
    long number(String field) {
        String text = about(field);
        return text != null && NUMBER.matcher(text).matches() ? Long.parseLong(text) : 0;
    }

    static @Nullable String textOf(@Nullable Struct row, String field) {
        return row == null ? null : row.text(row.indexOf(field));
    }
}
