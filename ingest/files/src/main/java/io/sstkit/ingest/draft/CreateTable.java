package io.sstkit.ingest.draft;

import static io.sstkit.core.text.Identifiers.quoteIfNeeded;

import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a CREATE TABLE with its columns in the order of the input, after its CREATE TYPEs. */
final class CreateTable {
    private static final int MAX_TYPE_NAME = 44;

    private final String table;
    private final String keyspace;
    private final String name;

    /** Takes the name as the user gave it: in CQL, with or without a keyspace. */
    CreateTable(String given) {
        TableSchema named;
        try {
            named = SchemaParser.parse("CREATE TABLE " + given + " (k int PRIMARY KEY)");
        } catch (InvalidRequestException e) {
            throw new InvalidRequestException(
                    "--table must be a name as in CQL, such as shop.orders; found '" + given + "'.",
                    e);
        }
        keyspace = given.contains(".") ? quoteIfNeeded(named.keyspace()) + "." : "";
        name = named.name();
        table = keyspace + quoteIfNeeded(name);
    }

    /** Takes the type of each field. Nested records get types that are named after their field. */
    String cql(Map<String, CqlType> fields, DraftKey key) {
        return cql(fields, key, "");
    }

    /** The same with a comment, which has no quotes, unless that is empty. */
    String cql(Map<String, CqlType> fields, DraftKey key, String comment) {
        Map<String, String> columns = ColumnNames.of(fields.keySet());
        UserTypes types = new UserTypes();
        List<String> lines = types.definitions(fields);
        lines.add(
                "PRIMARY KEY ("
                        + key.cql(
                                field -> quoteIfNeeded(Objects.requireNonNull(columns.get(field))))
                        + ")");
        return types.statements
                + statement(
                        "TABLE " + table,
                        lines,
                        comment.isEmpty() ? "" : " WITH comment = '" + comment + "'");
    }

    private static String statement(String subject, List<String> lines, String options) {
        return "CREATE "
                + subject
                + " (\n    "
                + String.join(",\n    ", lines)
                + "\n)"
                + options
                + ";\n";
    }

    private final class UserTypes {
        final StringBuilder statements = new StringBuilder();
        private final Map<CqlType, String> names = new HashMap<>();

        List<String> definitions(Map<String, CqlType> fields) {
            List<String> lines = new ArrayList<>();
            for (var named : ColumnNames.of(fields.keySet()).entrySet()) {
                String column = named.getValue();
                lines.add(
                        quoteIfNeeded(column)
                                + " "
                                + spell(
                                        Objects.requireNonNull(fields.get(named.getKey())),
                                        column));
            }
            return lines;
        }

        private String spell(CqlType type, String column) {
            List<String> parts =
                    type instanceof UserType
                            ? List.of()
                            : type.subtypes().stream().map(part -> spell(part, column)).toList();
            String bare =
                    type instanceof UserType user
                            ? define(user, column)
                            : type instanceof ListType || type instanceof MapType
                                    ? (type instanceof MapType ? "map<" : "list<")
                                            + String.join(", ", parts)
                                            + ">"
                                    : null;
            return bare == null
                    ? type.cqlName()
                    : type.isMultiCell() ? bare : "frozen<" + bare + ">";
        }

        private String define(UserType type, String column) {
            String known = names.get(type);
            if (known != null) {
                return known;
            }
            Map<String, CqlType> fields = new LinkedHashMap<>();
            for (int i = 0; i < type.fieldNames().size(); i++) {
                fields.put(type.fieldNames().get(i), type.fieldTypes().get(i));
            }
            List<String> lines = definitions(fields);
            String stem = (name + "_" + column).replaceAll("\\W", "_");
            stem = stem.substring(0, Math.min(stem.length(), MAX_TYPE_NAME));
            String fresh = Identifiers.quoteTypeName(stem);
            for (int number = 2; names.containsValue(fresh); number++) {
                fresh = Identifiers.quoteTypeName(stem + "_" + number);
            }
            names.put(type, fresh);
            statements.append(statement("TYPE " + keyspace + fresh, lines, "")).append('\n');
            return fresh;
        }
    }
}
