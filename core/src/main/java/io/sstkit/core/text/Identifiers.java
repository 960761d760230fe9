package io.sstkit.core.text;

import io.sstkit.core.bytes.ByteWriter;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** CQL names, in double quotes where they would not read back without. */
public final class Identifiers {
    private static final String RESERVED =
            " add allow alter and apply asc authorize batch begin by columnfamily create delete"
                    + " desc describe drop entries execute false from full grant if in index"
                    + " infinity insert into is keyspace limit materialized modify nan norecursive"
                    + " not null of on or order primary rename revoke schema select set table to"
                    + " token true truncate unlogged update use using view where with ";

    /** Free in Cassandra 5.0 but reserved in some earlier release, so quoted on the way out. */
    private static final String ONCE_RESERVED = " default mbean mbeans replace unset ";

    private static final String TYPE_WORDS =
            " ascii bigint blob boolean counter date decimal double duration empty float frozen"
                    + " inet int list map smallint text time timestamp timeuuid tinyint tuple uuid"
                    + " varchar varint vector ";

    private Identifiers() {}

    /** Whether this word, in any case, needs quotes to be a name in Cassandra 5.0. */
    public static boolean isReserved(String word) {
        return isAmong(RESERVED, word.toLowerCase(Locale.ROOT));
    }

    public static String quoteIfNeeded(String name) {
        boolean plain =
                !name.isEmpty() && !isAmong(RESERVED, name) && !isAmong(ONCE_RESERVED, name);
        for (int i = 0; i < name.length() && plain; i++) {
            char c = name.charAt(i);
            plain = (c >= 'a' && c <= 'z') || (i > 0 && (c == '_' || Ascii.isDigit(c)));
        }
        return plain ? name : quote(name);
    }

    /** A user type's name, which also needs quotes if a built-in type has it. */
    public static String quoteTypeName(String name) {
        return isAmong(TYPE_WORDS, name) ? quote(name) : quoteIfNeeded(name);
    }

    private static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static boolean isAmong(String words, String word) {
        return word.indexOf(' ') < 0 && words.contains(" " + word + " ");
    }

    /** A name as a JSON string. Cassandra keeps its case by putting quotes inside the string. */
    public static String toJson(String name) {
        String spelled = name.equals(name.toLowerCase(Locale.ROOT)) ? name : '"' + name + '"';
        byte[] key = spelled.getBytes(StandardCharsets.UTF_8);
        ByteWriter out = new ByteWriter();
        Quotes.writeJsonString(key, 0, key.length, out);
        return out.toString();
    }
}
