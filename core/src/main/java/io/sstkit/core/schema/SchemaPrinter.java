package io.sstkit.core.schema;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.ring.Replication;
import io.sstkit.core.schema.IndexDefinition.Target;
import io.sstkit.core.text.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Writes a table as the script that makes it, in the manner of a snapshot's schema.cql.
 *
 * <p>What the chosen release would refuse goes into a comment that only sstkit reads. Masks are the
 * exception: a release without them must refuse the table, or it would show the masked values.
 *
 * @param shared the keyspaces and types that the script has made so far
 */
record SchemaPrinter(
        TableSchema table, CassandraRelease release, StringBuilder out, Set<String> shared) {
    private static final String END = ";\n";

    static String print(TableSchema table, CassandraRelease release) {
        String heading = table.view() == null ? "" : Script.VIEW_HEADING + table.cqlName() + "\n";
        return heading + printAll(List.of(table), release, "");
    }

    /** Views come last, and bring their base tables. */
    static String printAll(List<TableSchema> tables, CassandraRelease release, String gap) {
        Map<String, TableSchema> bases = new LinkedHashMap<>();
        for (TableSchema table : tables) {
            View view = table.view();
            TableSchema base = view == null ? table : view.base();
            bases.putIfAbsent(base.cqlName(), base);
        }
        StringBuilder out = new StringBuilder();
        Set<String> shared = new HashSet<>();
        for (TableSchema base : bases.values()) {
            new SchemaPrinter(base, release, out.append(out.isEmpty() ? "" : gap), shared)
                    .printScript();
        }
        for (TableSchema table : tables) {
            View view = table.view();
            if (view != null) {
                new SchemaPrinter(table, release, out.append(gap), shared).printView(view);
            }
        }
        return out.toString();
    }

    private void printScript() {
        Replication replication = table.replication();
        if (replication != null && shared.add(table.keyspace())) {
            statement(
                    "CREATE KEYSPACE IF NOT EXISTS "
                            + CqlText.name(table.keyspace())
                            + " WITH replication = "
                            + replication.toCql());
        }
        List<Column> columns = definedColumns();
        Map<String, UserType> userTypes = new LinkedHashMap<>();
        for (Column column : columns) {
            collectUserTypes(column.type(), userTypes);
        }
        for (UserType type : userTypes.values()) {
            if (shared.add(table.keyspace() + "." + type.name())) {
                printType(type);
            }
        }
        printTable(columns);
        if (table.usesTablets()) {
            forSstkit(
                    "ALTER KEYSPACE "
                            + CqlText.name(table.keyspace())
                            + " WITH tablets = {'enabled': true}");
        }
        for (Column column : columns) {
            printDrop(column);
        }
        for (IndexDefinition index : table.indexes()) {
            printIndex(index);
        }
    }

    /**
     * All but those that compact storage adds, or that a visible column's name would clash with.
     */
    private List<Column> definedColumns() {
        List<Column> columns = new ArrayList<>();
        for (Column column : table.storedColumns()) {
            if (!column.isHidden()
                    || (!table.isCompactStorage() && table.column(column.name()) == null)) {
                columns.add(column);
            }
        }
        return columns;
    }

    /**
     * A type comes after those that it uses. Of two versions of one type, the one with more fields
     * is the newer.
     */
    private static void collectUserTypes(CqlType type, Map<String, UserType> found) {
        for (CqlType subtype : type.subtypes()) {
            collectUserTypes(subtype, found);
        }
        if (type instanceof UserType user) {
            UserType earlier = found.get(user.name());
            if (earlier == null || earlier.fieldNames().size() < user.fieldNames().size()) {
                found.remove(user.name());
                found.put(user.name(), user);
            }
        }
    }

    private void printType(UserType type) {
        StringJoiner fields = new StringJoiner(",\n    ", " (\n    ", "\n)");
        for (int i = 0; i < type.fieldNames().size(); i++) {
            fields.add(
                    CqlText.name(type.fieldNames().get(i))
                            + " "
                            + type.fieldTypes().get(i).freeze().cqlName());
        }
        statement(
                "CREATE TYPE IF NOT EXISTS "
                        + CqlText.name(table.keyspace())
                        + "."
                        + Identifiers.quoteTypeName(type.name())
                        + fields);
    }

    private void printTable(List<Column> columns) {
        StringJoiner lines = new StringJoiner(",\n    ", " (\n    ", "\n)");
        for (Column column : columns) {
            lines.add(definition(column));
        }
        lines.add(primaryKey());
        statement("CREATE TABLE IF NOT EXISTS " + table.cqlName() + lines + properties());
        printRefusedOptions("TABLE");
    }

    private void printView(View view) {
        statement(
                "CREATE MATERIALIZED VIEW IF NOT EXISTS "
                        + table.cqlName()
                        + " AS\n    SELECT "
                        + Column.names(table.selectAllColumns())
                        + "\n    FROM "
                        + view.base().cqlName()
                        + "\n    WHERE "
                        + view.where()
                        + "\n    "
                        + primaryKey()
                        + properties());
        printRefusedOptions("MATERIALIZED VIEW");
    }

    private void printRefusedOptions(String kind) {
        Map<String, String> refused = table.options().kept();
        refused.entrySet().removeAll(ReleaseOptions.accepted(release, table.options()).entrySet());
        if (table.usesTablets() && !table.options().keepsTombstones()) {
            // With tablets, a table that gives no mode would be read as "repair".
            refused.put(TableOptions.TOMBSTONE_GC, "{'mode': 'timeout'}");
        }
        StringJoiner options = new StringJoiner(" AND ");
        for (Map.Entry<String, String> option : refused.entrySet()) {
            options.add(option.getKey() + " = " + option.getValue());
        }
        if (!refused.isEmpty()) {
            forSstkit("ALTER " + kind + " " + table.cqlName() + " WITH " + options);
        }
    }

    /** A column that only the files know is dropped at the lowest time, which discards no cell. */
    private void printDrop(Column column) {
        if (column.isHidden() || column.wasDropped()) {
            String alter = "ALTER TABLE " + table.cqlName();
            statement(alter + " DROP " + column + " USING TIMESTAMP " + column.droppedAt());
            if (!column.isHidden()) {
                statement(alter + " ADD " + definition(column));
            }
        }
    }

    private void printIndex(IndexDefinition index) {
        String column = CqlText.name(index.column());
        String using =
                index.kind() == IndexDefinition.Kind.SAI
                        ? "StorageAttachedIndex"
                        : index.customClass();
        String cql =
                (using == null ? "CREATE" : "CREATE CUSTOM")
                        + " INDEX IF NOT EXISTS "
                        + CqlText.name(index.name())
                        + " ON "
                        + table.cqlName()
                        + " ("
                        + (index.target() == Target.SIMPLE
                                ? column
                                : index.target() + "(" + column + ")")
                        + ")"
                        + (using == null ? "" : " USING " + CqlText.string(using))
                        + (index.options().isEmpty()
                                ? ""
                                : " WITH OPTIONS = " + CqlText.map(index.options()));
        // Files for 4.0 are also what 5.0 writes by default, so their script keeps such an index.
        if (index.kind() == IndexDefinition.Kind.SAI && release == CassandraRelease.V3_0) {
            forSstkit(cql);
        } else {
            statement(cql);
        }
    }

    private String definition(Column column) {
        boolean declaredStatic = column.isStatic() && !table.isStaticCompact();
        String mask = table.maskOf(column.name());
        return column.cqlName()
                + " "
                + column.type().cqlName()
                + (declaredStatic ? " STATIC" : "")
                + (mask == null ? "" : " MASKED WITH " + mask);
    }

    private String primaryKey() {
        String key = Column.names(table.partitionKey());
        return "PRIMARY KEY ("
                + (table.partitionKey().size() == 1 ? key : "(" + key + ")")
                + (declaredClustering().isEmpty() ? "" : ", " + Column.names(declaredClustering()))
                + ")";
    }

    private String properties() {
        StringJoiner properties = new StringJoiner("\n    AND ", " WITH ", "").setEmptyValue("");
        if (table.isCompactStorage()) {
            properties.add("COMPACT STORAGE");
        }
        if (!declaredClustering().isEmpty()) {
            StringJoiner order = new StringJoiner(", ", "CLUSTERING ORDER BY (", ")");
            for (Column column : declaredClustering()) {
                order.add(column.cqlName() + (column.isDescending() ? " DESC" : " ASC"));
            }
            properties.add(order.toString());
        }
        for (Map.Entry<String, String> option :
                ReleaseOptions.accepted(release, table.options()).entrySet()) {
            properties.add(option.getKey() + " = " + option.getValue());
        }
        return properties.toString();
    }

    private List<Column> declaredClustering() {
        return table.isStaticCompact() ? List.of() : table.clustering();
    }

    private void statement(String cql) {
        out.append(cql).append(END);
    }

    /** The comment goes before the last semicolon, as Cassandra refuses a comment on its own. */
    private void forSstkit(String statement) {
        out.insert(out.length() - END.length(), "\n" + CqlText.sstkitComment(statement));
    }
}
