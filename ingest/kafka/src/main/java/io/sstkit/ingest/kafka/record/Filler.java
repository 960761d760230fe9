package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Tells the old values in an event from filler.
 *
 * <p>Unless a table has REPLICA IDENTITY FULL, PostgreSQL logs only the key of an old row. Debezium
 * fills in each other column with its default, if it has one. Otherwise it sends null, or for a NOT
 * NULL column the zero of its type. Nothing in the event says that it has done so.
 *
 * @param row holds the old values
 * @param prefix stands before their names there
 */
record Filler(Struct row, String prefix) {
    /** The zero of each type, in all the ways that Debezium spells it in JSON and Avro. */
    private static final Pattern ZERO =
            Pattern.compile(
                    String.join(
                            "|",
                            // Nothing, false, and an empty array or map
                            "|false|\\[]|\\{}",
                            // Numbers, times and intervals
                            "(0|1970-01-01)[0.:TZ+-]*|0E-\\d+|P0Y0M0DT0H0M0S",
                            // Bytes in Base64, and a decimal of any scale
                            "(AAAA)*+(AA==|AAA=)?",
                            "\\{\"scale\": ?0, ?\"value\": ?\"(AA==|\\\\u0000)\"}",
                            // The point (0, 0), and an empty geometry
                            "\\{\"x\": ?0\\.0, ?\"y\": ?0\\.0,.*",
                            "\\{\"wkb\": ?\"(AQcA{9}|\\\\u0001\\\\u0007(\\\\u0000){7})\".*"));

    private static final String CONNECTOR_HEADER = "__debezium.context.connectorName";

    /** Whether the event is from MySQL or MariaDB, whose connectors insist on whole rows. */
    static boolean isNeverSent(@Nullable Struct envelope, Message message) {
        Struct source = envelope == null ? null : envelope.struct(envelope.indexOf("source"));
        String connector = source == null ? null : source.text(source.indexOf("connector"));
        Header header = message.lastHeader(CONNECTOR_HEADER);
        if (connector == null && header != null && header.value() != null) {
            connector = new String(header.value(), UTF_8);
        }
        return "mysql".equals(connector) || "mariadb".equals(connector);
    }

    boolean hasSchema() {
        return row.schema() != null;
    }

    boolean hasAnyValue() {
        return fieldsBeside(null).stream().anyMatch(name -> text(name) != null);
    }

    boolean has(String field) {
        return row.indexOf(prefix + field) != Struct.NONE;
    }

    /** The old value of a field; null if it is null or not there. */
    @Nullable String text(String field) {
        return row.text(row.indexOf(prefix + field));
    }

    /**
     * Whether the event alone shows that a field's old value is the row's own. Without a schema it
     * cannot, since any value may be a default.
     *
     * @param key the message's key, if it has fields
     */
    boolean isReal(String field, @Nullable Struct key) {
        return hasSchema() && (!looksLikeFiller(field) || hasOptionalValue(key));
    }

    /** Whether the old value is null, or the zero or default that is known to stand in for one. */
    boolean looksLikeFiller(String field) {
        String text = text(field);
        int declared = row.indexOf(field);
        return text == null
                || declared == Struct.NONE
                || row.isDefaultOf(declared, row.indexOf(prefix + field))
                || (!row.isOptional(declared) && ZERO.matcher(text).matches());
    }

    /**
     * A table without a key can only be changed if its old rows are logged. The message's key may
     * have been taken off on the way, though, so a blank in a whole old row stays in doubt.
     */
    boolean isRealWithoutKey(String field) {
        return prefix.isEmpty() ? !looksLikeFiller(field) : text(field) != null;
    }

    /** The fields of the key that look like filler. */
    List<String> blanksOf(Struct key) {
        return key.names().stream()
                .filter(name -> text(name) != null && looksLikeFiller(name))
                .toList();
    }

    /** The fields outside the key whose old values do not look like filler. */
    List<String> valuesBeside(@Nullable Struct key) {
        return fieldsBeside(key).stream().filter(name -> !looksLikeFiller(name)).toList();
    }

    List<String> fieldsBeside(@Nullable Struct key) {
        return row.names().stream()
                .filter(name -> !Event.isAdded(name))
                .filter(name -> key == null || key.indexOf(name) == Struct.NONE)
                .toList();
    }

    /**
     * A value in an optional column proves that the whole row was logged. One in another column
     * does not, since that column may be in the index of REPLICA IDENTITY USING INDEX.
     */
    private boolean hasOptionalValue(@Nullable Struct key) {
        return valuesBeside(key).stream().anyMatch(name -> row.isOptional(row.indexOf(name)));
    }
}
