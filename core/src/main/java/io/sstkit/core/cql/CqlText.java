package io.sstkit.core.cql;

import io.sstkit.core.text.Identifiers;
import java.util.Map;
import java.util.StringJoiner;

/** Spells names and strings so that CQL reads them back unchanged. */
public final class CqlText {
    private CqlText() {}

    /** A name, in double quotes if it needs them. */
    public static String name(String name) {
        return Identifiers.quoteIfNeeded(name);
    }

    public static String string(String text) {
        return '\'' + text.replace("'", "''") + '\'';
    }

    /** A map of strings to strings, as options are written. */
    public static String map(Map<String, String> entries) {
        StringJoiner cql = new StringJoiner(", ", "{", "}");
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            cql.add(string(entry.getKey()) + ": " + string(entry.getValue()));
        }
        return cql.toString();
    }
}
