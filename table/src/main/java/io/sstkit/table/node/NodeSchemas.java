package io.sstkit.table.node;

import io.sstkit.core.ring.Replication;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.TableName;
import io.sstkit.storage.Folder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * The schema that a node keeps in its system_schema keyspace, from Cassandra 3.0 to 6.0. A node
 * flushes those tables at each change, so their SSTables are current.
 */
public final class NodeSchemas {
    private static final String STRATEGY_PACKAGE = "org.apache.cassandra.locator.";
    private static final String SYSTEM_SCHEMA = "system_schema";

    private final Function<String, List<Folder>> foldersOf;

    /**
     * The rows of each system table that has been needed so far, under each start of their keys.
     */
    private final Map<String, Map<List<String>, List<SystemRow>>> rowsByTable = new HashMap<>();

    /**
     * Takes the folders of each table of system_schema, on all disks or in a snapshot or backup.
     */
    public NodeSchemas(Function<String, List<Folder>> foldersOf) {
        this.foldersOf = foldersOf;
    }

    private static NodeSchemas in(Folder data) {
        Folder keyspace = data.child(SYSTEM_SCHEMA);
        List<String> names = keyspace.list().folders();
        return new NodeSchemas(
                table ->
                        names.stream()
                                .filter(name -> TableName.withoutId(name).equals(table))
                                .map(keyspace::child)
                                .toList());
    }

    /** The schema of the node that holds this table folder, or this snapshot or backups folder. */
    public static Optional<NodeSchemas> above(Folder table) {
        for (Folder route : table.routes()) {
            Optional<Folder> data = TableName.homeOf(route).parent().flatMap(Folder::parent);
            if (data.isPresent() && data.get().exists(SYSTEM_SCHEMA)) {
                return Optional.of(in(data.get()));
            }
        }
        return Optional.empty();
    }

    public List<String> keyspaces() {
        return rows("keyspaces").stream().map(SystemRow::name).sorted().toList();
    }

    /** Empty if the node has no such keyspace. */
    public Optional<Replication> replicationOf(String keyspace) {
        for (SystemRow row : rows("keyspaces", keyspace)) {
            Map<String, String> options = row.textMap("replication");
            options.replaceAll((key, value) -> value.replace(STRATEGY_PACKAGE, ""));
            return Optional.of(new Replication(options));
        }
        return Optional.empty();
    }

    /** The names of a keyspace's tables, and then those of its views. */
    public List<String> tables(String keyspace) {
        return definitions(keyspace).stream().map(SystemRow::name).toList();
    }

    /** For each table and view, the name of its folder, which ends in its id. */
    public Map<TableName, String> folderNames() {
        Map<TableName, String> names = new HashMap<>();
        for (SystemRow row : definitions()) {
            String id = row.get("id", UUID.class).toString().replace("-", "");
            names.put(new TableName(row.key().get(0), row.name()), row.name() + "-" + id);
        }
        return names;
    }

    /** The id of the table that now has this name. Folders with other ids are of dropped tables. */
    Optional<UUID> idOf(String keyspace, String table) {
        return definitions(keyspace, table).stream()
                .findFirst()
                .map(row -> row.get("id", UUID.class));
    }

    /** A table or view, with its types, dropped columns, masks, indexes and replication. */
    public Optional<TableSchema> table(String keyspace, String table) {
        if (definitions(keyspace, table).isEmpty()) {
            return Optional.empty();
        }
        String script = new SystemSchemaScript(this, keyspace).of(table);
        return Optional.of(
                SchemaParser.parseForDirectory(
                        "the node's system_schema", script, keyspace, table));
    }

    /** The table whose files this folder holds; empty if it has been dropped or was never here. */
    public Optional<TableSchema> tableIn(Folder folder) {
        for (Folder route : folder.routes()) {
            TableName name = TableName.of(route);
            Folder home = TableName.homeOf(route);
            Optional<UUID> id = idOf(name.keyspace(), name.table());
            // Tables from before Cassandra 2.1 have no id in the name of their folder.
            if (id.isPresent()
                    && (home.name().endsWith("-" + id.get().toString().replace("-", ""))
                            || !TableName.hasId(home.name()))) {
                return table(name.keyspace(), name.table());
            }
        }
        return Optional.empty();
    }

    private List<SystemRow> definitions(String... key) {
        List<SystemRow> definitions = new ArrayList<>(rows("tables", key));
        definitions.addAll(rows("views", key));
        return definitions;
    }

    /** The rows of a system table whose key starts with these values. */
    synchronized List<SystemRow> rows(String systemTable, String... key) {
        return rowsByTable
                .computeIfAbsent(systemTable, this::readRows)
                .getOrDefault(List.of(key), List.of());
    }

    private Map<List<String>, List<SystemRow>> readRows(String systemTable) {
        Map<List<String>, List<SystemRow>> byKey = new HashMap<>();
        for (SystemRow row : SystemRow.readAll(foldersOf.apply(systemTable))) {
            for (int length = 0; length <= row.key().size(); length++) {
                byKey.computeIfAbsent(row.key().subList(0, length), key -> new ArrayList<>())
                        .add(row);
            }
        }
        return byKey;
    }
}
