package io.sstkit.core.cqltype;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Expected;
import io.sstkit.core.text.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * Types as Statistics.db names them: Cassandra's class names, with parameters in parentheses.
 *
 * <p>FrozenType marks only the outermost frozen level, and never stands around or inside a tuple. A
 * user type is {@code UserType(keyspace,hex name,hex field:type,...)}.
 */
public final class TypeNames {
    private static final String PACKAGE = "org.apache.cassandra.db.marshal.";
    private static final String REVERSED = "ReversedType";
    private static final String FROZEN = "FrozenType";

    /** A type and whether ReversedType stood around it. */
    public record Parsed(CqlType type, boolean descending) {}

    private final String text;
    private int at;
    private int depth;

    private TypeNames(String text) {
        this.text = text;
    }

    public static String format(CqlType type, boolean descending) {
        String name = name(type, false);
        return descending ? PACKAGE + REVERSED + "(" + name + ")" : name;
    }

    private static String name(CqlType type, boolean insideFrozen) {
        String className = PACKAGE + type.kind().className;
        if (type instanceof ScalarType) {
            return className;
        }
        boolean frozen = type instanceof MultiCellType && !type.isMultiCell();
        boolean inner = insideFrozen || frozen || type instanceof TupleType;
        StringJoiner name =
                new StringJoiner(type instanceof VectorType ? " , " : ",", className + "(", ")");
        if (type instanceof UserType user) {
            name.add(user.keyspace()).add(hex(user.name()));
        }
        for (int i = 0; i < type.subtypes().size(); i++) {
            String label = type instanceof UserType user ? hex(user.fieldNames().get(i)) + ":" : "";
            name.add(label + name(type.subtypes().get(i), inner));
        }
        if (type instanceof VectorType vector) {
            name.add(Integer.toString(vector.dimension()));
        }
        return frozen && !insideFrozen ? PACKAGE + FROZEN + "(" + name + ")" : name.toString();
    }

    private static String hex(String name) {
        return HexFormat.of().formatHex(Utf8.encode(name));
    }

    /** Reads a type name; the package may be left out. Throws {@link MalformedValueException}. */
    public static Parsed parse(String name) {
        TypeNames parser = new TypeNames(name);
        try {
            String outermost = parser.readClassName();
            boolean descending = outermost.equals(REVERSED);
            CqlType type = descending ? parser.parameters(1).get(0) : parser.type(outermost);
            if (!name.substring(parser.at).isBlank()) {
                throw parser.expected("the end");
            }
            return new Parsed(type, descending);
        } catch (InvalidRequestException | IllegalArgumentException e) {
            throw new MalformedValueException("expected a type name: " + e.getMessage(), e);
        }
    }

    private CqlType type() {
        // Each level of a type may bring a FrozenType with it.
        if (++depth > 2 * CqlType.MAX_DEPTH + 2) {
            throw expected("at most " + CqlType.MAX_DEPTH + " levels of nesting");
        }
        CqlType type = type(readClassName());
        depth--;
        return type;
    }

    private CqlType type(String className) {
        for (CqlType scalar : Types.SCALARS) {
            if (scalar.kind().className.equals(className)) {
                if (accept('(')) {
                    expect(')');
                }
                return scalar;
            }
        }
        return switch (className) {
            case FROZEN -> parameters(1).get(0).freeze();
            case "ListType" -> new ListType(parameters(1).get(0), false);
            case "SetType" -> new SetType(parameters(1).get(0), false);
            case "MapType" -> map(parameters(2));
            case "TupleType" -> new TupleType(parameters(1, Integer.MAX_VALUE));
            case "CompositeType" -> new CompositeType(parameters(1, Integer.MAX_VALUE));
            case "UserType" -> userType();
            case "VectorType" -> vector();
            default ->
                    throw Expected.but(
                            "one of Cassandra's CQL types",
                            className,
                            "custom types are not supported");
        };
    }

    private static CqlType map(List<CqlType> types) {
        return new MapType(types.get(0), types.get(1), false);
    }

    private List<CqlType> parameters(int count) {
        return parameters(count, count);
    }

    private List<CqlType> parameters(int least, int most) {
        expect('(');
        List<CqlType> types = new ArrayList<>();
        do {
            types.add(type());
        } while (types.size() < most && accept(','));
        if (types.size() < least) {
            throw expected("another type");
        }
        expect(')');
        return types;
    }

    private CqlType userType() {
        expect('(');
        String keyspace = word();
        expect(',');
        String name = hexWord();
        List<String> fieldNames = new ArrayList<>();
        List<CqlType> fieldTypes = new ArrayList<>();
        while (accept(',')) {
            fieldNames.add(hexWord());
            expect(':');
            fieldTypes.add(type());
        }
        expect(')');
        return new UserType(keyspace, name, fieldNames, fieldTypes, false);
    }

    private CqlType vector() {
        expect('(');
        CqlType element = type();
        expect(',');
        int dimension = Integer.parseInt(word());
        expect(')');
        return new VectorType(element, dimension);
    }

    private String readClassName() {
        String word = word();
        return word.startsWith(PACKAGE) ? word.substring(PACKAGE.length()) : word;
    }

    private String hexWord() {
        return new String(HexFormat.of().parseHex(word()), StandardCharsets.UTF_8);
    }

    private String word() {
        int start = at;
        while (at < text.length() && "(),:".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at).strip();
    }

    private boolean accept(char symbol) {
        while (text.startsWith(" ", at)) {
            at++;
        }
        boolean found = at < text.length() && text.charAt(at) == symbol;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char symbol) {
        if (!accept(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    private MalformedValueException expected(String what) {
        return Expected.but(what + " at character " + at + " of a type name", text.substring(at));
    }
}
