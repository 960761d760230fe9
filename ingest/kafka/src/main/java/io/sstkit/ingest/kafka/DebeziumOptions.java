package io.sstkit.ingest.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What Debezium's records do not say about their source. Immutable: each method returns a changed
 * copy.
 */
public final class DebeziumOptions {
    /** Says nothing, so that a record which has two readings is a bad one. */
    public static final DebeziumOptions NONE =
            new DebeziumOptions(Map.of(), Set.of(), Set.of(), false);

    final Map<String, String> fieldTypes;
    final Set<String> immutableFields;
    final Set<String> realNulls;
    final boolean wholeOldRows;

    private DebeziumOptions(
            Map<String, String> fieldTypes,
            Set<String> immutableFields,
            Set<String> realNulls,
            boolean wholeOldRows) {
        this.fieldTypes = fieldTypes;
        this.immutableFields = immutableFields;
        this.realNulls = realNulls;
        this.wholeOldRows = wholeOldRows;
    }

    /** What a field is that no schema explains, such as {@code decimal(2)} or {@code time(us)}. */
    public DebeziumOptions fieldType(String field, String type) {
        Map<String, String> more = new HashMap<>(fieldTypes);
        more.put(field, type);
        return new DebeziumOptions(more, immutableFields, realNulls, wholeOldRows);
    }

    /** The fields that no update changes, so that their old values are not needed. */
    public DebeziumOptions immutableFields(List<String> fields) {
        return new DebeziumOptions(fieldTypes, Set.copyOf(fields), realNulls, wholeOldRows);
    }

    /** The fields whose null never stands for a large value that Debezium has withheld. */
    public DebeziumOptions realNulls(List<String> fields) {
        return new DebeziumOptions(fieldTypes, immutableFields, Set.copyOf(fields), wholeOldRows);
    }

    /** Whether the source has logged every old row whole, so that none has filler. */
    public DebeziumOptions wholeOldRows(boolean logged) {
        return new DebeziumOptions(fieldTypes, immutableFields, realNulls, logged);
    }
}
