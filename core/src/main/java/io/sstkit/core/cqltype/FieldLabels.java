package io.sstkit.core.cqltype;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.text.Identifiers;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.core.text.Utf8;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The field names of a user type as literals spell them, each with its colon. */
final class FieldLabels {
    private static final int MAX_KEPT_NAMES = 1_000;

    /** Matching is slow, and each record asks for the same names. */
    private final Map<String, Integer> positions = new ConcurrentHashMap<>();

    private final List<String> names;
    private final NameMatcher matcher;
    private final byte[][] cql;
    private final byte[][] json;

    FieldLabels(List<String> names) {
        this.names = names;
        matcher = new NameMatcher(names);
        cql = new byte[names.size()][];
        json = new byte[names.size()][];
        for (int i = 0; i < cql.length; i++) {
            String name = names.get(i);
            cql[i] = Utf8.encode(Identifiers.quoteIfNeeded(name) + ":");
            json[i] = Utf8.encode(Identifiers.toJson(name) + ":");
        }
    }

    byte[] label(int field, boolean inJson) {
        return inJson ? json[field] : cql[field];
    }

    /** The length of that field's label if the text starts with it, else 0. */
    int match(int field, byte[] text, int at, int end) {
        return startsWith(cql[field], text, at, end)
                ? cql[field].length
                : startsWith(json[field], text, at, end) ? json[field].length : 0;
    }

    private static boolean startsWith(byte[] label, byte[] text, int at, int end) {
        return Bytes.equal(label, 0, label.length, text, at, Math.min(label.length, end - at));
    }

    /** The field with that name, matched as a column's is; or -1. */
    int find(String given) {
        Integer known = positions.get(given);
        if (known != null) {
            return known;
        }
        String name = matcher.find(given);
        int found = names.indexOf(name == null ? given.toLowerCase(Locale.ROOT) : name);
        if (positions.size() < MAX_KEPT_NAMES) {
            positions.put(given, found);
        }
        return found;
    }
}
