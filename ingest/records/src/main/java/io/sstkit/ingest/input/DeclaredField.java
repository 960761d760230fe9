package io.sstkit.ingest.input;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.UserType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as an input's own schema or header gives it.
 *
 * @param type the nearest CQL type, frozen; text if there is none, as for a union; null if only the
 *     values can tell
 * @param isFinerThanMillis whether it is, or holds, a timestamp with more digits than CQL's
 */
public record DeclaredField(String name, @Nullable CqlType type, boolean isFinerThanMillis) {
    /** Records that nest more deeply than this are kept as JSON text. */
    public static final int MAX_DEPTH = 8;

    /** A field of which only the name is known. */
    public static DeclaredField untyped(String name) {
        return new DeclaredField(name, null, false);
    }

    /** The type of a nested record. Whoever prints it gives it a name. */
    public static CqlType struct(List<String> names, List<CqlType> types) {
        return new UserType("", "struct", names, types, true);
    }

    /** The column for a field that a header leaves unnamed. As in pandas, positions start at 0. */
    public static String unnamed(int position) {
        return "unnamed_" + position;
    }
}
