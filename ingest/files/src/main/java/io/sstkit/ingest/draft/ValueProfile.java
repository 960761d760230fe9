package io.sstkit.ingest.draft;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.cqltype.Types;
import io.sstkit.ingest.input.DeclaredField;
import io.sstkit.ingest.json.JsonVisitor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has stood at one place in the records: scalars, arrays or objects. For one thread. */
class ValueProfile implements JsonVisitor {
    /** Objects with more names than this between them are maps. */
    private static final int MAX_STRUCT_FIELDS = 64;

    /** What the profiles of one thread share. */
    static final class Context {
        /** Beyond so many places, new names are taken for the keys of maps. */
        private static final int MAX_PLACES = 20_000;

        final TextOptions text;
        final boolean hasLocale;

        /** Grows along the input, so that fields keep their order whichever thread meets them. */
        long position;

        /** Roughly what the record at hand takes in an SSTable. */
        long recordSize;

        private int places;

        Context(TextOptions text) {
            this.text = text;
            hasLocale = ScalarProfile.hasLocale(text);
        }
    }

    final Context context;
    final ScalarProfile scalars;
    long firstSeen;
    boolean hasEmpty;
    private final int depth;
    private boolean hasNull;
    private boolean isTooDeep;
    private @Nullable ValueProfile elements;
    private @Nullable Map<String, ValueProfile> fields;

    /** The values of all the names that found no room among the fields. */
    private @Nullable ValueProfile rest;

    ValueProfile(Context context, int depth) {
        this.context = context;
        this.depth = depth;
        scalars = new ScalarProfile(context.text, context.hasLocale);
        firstSeen = context.position++;
        context.places++;
    }

    @Override
    public void string(byte[] utf8, int offset, int length) {
        scalars.addString(utf8, offset, length);
    }

    @Override
    public void literal(byte[] ascii, int offset, int length) {
        scalars.addField(ascii, offset, length);
    }

    @Override
    public void nothing() {
        hasNull = true;
    }

    @Override
    public ValueProfile array() {
        if (elements == null) {
            elements = child();
        }
        return elements;
    }

    @Override
    public void object() {
        if (fields == null) {
            fields = new HashMap<>();
        }
    }

    @Override
    public ValueProfile field(String name) {
        ValueProfile field = fields == null ? null : fields.get(name);
        if (field != null) {
            return field;
        }
        if (fields == null
                || fields.size() == MAX_STRUCT_FIELDS
                || context.places > Context.MAX_PLACES) {
            return rest();
        }
        field = child();
        fields.put(name, field);
        return field;
    }

    private ValueProfile rest() {
        if (rest == null) {
            rest = child();
        }
        return rest;
    }

    /**
     * At the depth limit, this profile also takes all that is nested deeper, and then gives no
     * type.
     */
    private ValueProfile child() {
        isTooDeep = depth == DeclaredField.MAX_DEPTH;
        return isTooDeep ? this : new ValueProfile(context, depth + 1);
    }

    @Override
    public void end(byte[] json, int offset, int length, int items) {
        hasEmpty |= items == 0;
    }

    final void merge(ValueProfile other) {
        firstSeen = Math.min(firstSeen, other.firstSeen);
        hasEmpty |= other.hasEmpty;
        hasNull |= other.hasNull;
        isTooDeep |= other.isTooDeep;
        scalars.merge(other.scalars);
        if (isTooDeep) {
            return;
        }
        if (other.elements != null) {
            array().merge(other.elements);
        }
        if (other.fields != null) {
            object();
            other.fields.forEach((name, field) -> field(name).merge(field));
        }
        if (other.rest != null) {
            rest().merge(other.rest);
        }
    }

    /** Frozen; null if the values are so mixed that only their JSON text keeps them. */
    final @Nullable CqlType type() {
        CqlType scalar = scalars.type();
        int shapes =
                (scalar == null ? 0 : 1) + (elements == null ? 0 : 1) + (fields == null ? 0 : 1);
        if (shapes > 1 || isTooDeep) {
            return null;
        }
        if (elements != null) {
            CqlType element = elements.elementType();
            return element == null ? null : new ListType(element, true);
        }
        return fields != null ? objectType(fields) : scalar == null ? Types.TEXT : scalar;
    }

    /** No CQL collection holds a null. */
    private @Nullable CqlType elementType() {
        return hasNull ? null : type();
    }

    private @Nullable CqlType objectType(Map<String, ValueProfile> named) {
        if (rest != null
                || named.isEmpty()
                || !named.keySet().stream().allMatch(name -> name.matches("[\\p{L}_$@][^\"]*"))) {
            ValueProfile all = new ValueProfile(new Context(context.text), depth + 1);
            named.values().forEach(all::merge);
            if (rest != null) {
                all.merge(rest);
            }
            CqlType value = all.elementType();
            return value == null ? null : new MapType(Types.TEXT, value, true);
        }
        List<String> names = inOrder(named);
        List<CqlType> types = new ArrayList<>();
        for (String name : names) {
            CqlType type = field(name).type();
            if (type == null) {
                return null;
            }
            types.add(type);
        }
        return DeclaredField.struct(names, types);
    }

    /** The names in the order in which the input first has them. */
    static List<String> inOrder(Map<String, ? extends ValueProfile> named) {
        return named.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> entry.getValue().firstSeen))
                .map(Map.Entry::getKey)
                .toList();
    }
}
