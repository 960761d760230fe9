package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.connect.ConnectType;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the source, where its records cannot.
 *
 * @param unavailableValue what Debezium sends for a large value that has not changed
 * @param fieldTypes by field name, as {@link ConnectType#parse} reads them
 * @param soleTimeUnit what --epoch-unit gives, if only one column is a time that it can be meant
 *     for
 * @param immutableFields those whose values no update changes
 * @param realNulls the fields whose null never stands for a large value
 * @param optionalFields those that the mapping names, and that some schemas lack
 * @param logsWholeRows whether the old row in an event never has filler
 */
public record SourceFacts(
        String unavailableValue,
        Map<String, String> fieldTypes,
        @Nullable TimeUnit soleTimeUnit,
        Set<String> immutableFields,
        Set<String> realNulls,
        Set<String> optionalFields,
        boolean logsWholeRows) {
    /** Debezium's default. */
    public static final String UNAVAILABLE_VALUE = "__debezium_unavailable_value";

    /** A word of digits, or the bytes or hex digits of a short one, could be an ordinary number. */
    public SourceFacts {
        if (!unavailableValue.matches("[A-Za-z_][\\w.-]{7,99}")) {
            throw new InvalidRequestException(
                    "--unavailable-value must be 8 to 100 ASCII letters, digits, dots, hyphens or"
                            + " underscores, and begin with a letter or underscore, so that no"
                            + " data is taken for it.\n"
                            + "Give the connector such an unavailable.value.placeholder.");
        }
        fieldTypes.values().forEach(ConnectType::parse);
        fieldTypes = Map.copyOf(fieldTypes);
        immutableFields = Set.copyOf(immutableFields);
        realNulls = Set.copyOf(realNulls);
        optionalFields = Set.copyOf(optionalFields);
    }
}
