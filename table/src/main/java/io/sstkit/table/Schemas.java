package io.sstkit.table;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaParser;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.format.sstable.TableName;
import io.sstkit.storage.Folder;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.table.SourceOptions.Script;
import io.sstkit.table.directory.DirectoryKind;
import io.sstkit.table.directory.DirectorySnapshot;
import io.sstkit.table.node.NodeSchemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Settles one schema from all that the user and the folders say. Nothing is read until it is asked
 * for, so that the files can be dumped as they are even if their schema.cql is broken.
 *
 * <p>Invariant: no drop time is forgotten. Plain DESCRIBE omits them, and without them a column
 * that was dropped and added again would get its old values back.
 */
final class Schemas {
    private final SourceOptions options;

    private final Map<DirectorySnapshot, Optional<TableSchema>> own = new HashMap<>();
    private final Map<DirectorySnapshot, CopyOrigin> origins = new LinkedHashMap<>();
    private @Nullable TableSchema given;
    private @Nullable TableSchema declared;

    Schemas(SourceOptions options) {
        this.options = options;
        this.given = options.schema();
    }

    void add(DirectorySnapshot folder, CopyOrigin origin) {
        origins.put(folder, origin);
    }

    boolean isStoredFor(DirectorySnapshot folder) {
        return folder.schema().isPresent() || ownOf(folder).isPresent();
    }

    synchronized @Nullable TableSchema declared() {
        if (declared == null) {
            TableSchema stored = stored();
            TableSchema user = given();
            declared =
                    user == null || stored == null
                            ? (user == null ? stored : user)
                            : SchemaUnion.withDrops(user, stored);
        }
        return declared;
    }

    synchronized @Nullable TableSchema stored() {
        List<SchemaUnion.Part> parts = new ArrayList<>();
        for (DirectorySnapshot folder : origins.keySet()) {
            String location = folder.folder().location();
            ownOf(folder).ifPresent(schema -> parts.add(new SchemaUnion.Part(location, schema)));
        }
        return parts.isEmpty() ? null : SchemaUnion.of(parts, options.hasSchema());
    }

    private @Nullable TableSchema given() {
        if (given == null && options.script() != null) {
            Folder first = origins.keySet().iterator().next().folder();
            given = parse(options.script(), first, options.table());
        }
        return given;
    }

    synchronized Optional<TableSchema> ownOf(DirectorySnapshot folder) {
        return own.computeIfAbsent(folder, unread -> Optional.ofNullable(read(unread)));
    }

    /**
     * A node's own schema is the latest word on its table. Only a snapshot's schema.cql outranks
     * it, because a snapshot shows the table as it was, with any column that has been dropped
     * since.
     */
    private @Nullable TableSchema read(DirectorySnapshot folder) {
        TableSchema file = schemaFileOf(folder);
        CopyOrigin origin = origins.getOrDefault(folder, CopyOrigin.NONE);
        TableSchema ofNode;
        try {
            // Telling a snapshot takes several requests on S3, and matters only beside a node.
            if (origin.equals(CopyOrigin.NONE) && origin.nodeOf(folder.folder()).isEmpty()) {
                return file;
            }
            if (file != null && DirectoryKind.of(folder.folder()) == DirectoryKind.SNAPSHOT) {
                return withKeyspace(file, origin.nodeOf(folder.folder()).orElse(null));
            }
            ofNode = origin.schemaOf(folder.folder()).orElse(null);
        } catch (InterruptedWorkException interrupted) {
            throw interrupted;
        } catch (SstkitException unreadable) {
            // The node's damaged schema tables must still open, so that they can be verified.
            boolean isSchemaTable =
                    TableName.of(folder.folder()).keyspace().equals("system_schema");
            if (file == null && !options.hasSchema() && !isSchemaTable) {
                throw new SstkitException(
                        "The schema of the node that holds "
                                + folder.folder().location()
                                + " cannot be read, so dropped values could pass for live ones: "
                                + unreadable.getMessage()
                                + "\nGive the table's schema with --schema, as cqlsh prints it for DESCRIBE TABLE ... WITH INTERNALS.",
                        unreadable);
            }
            return file;
        }
        if (ofNode == null || file == null) {
            return file == null ? ofNode : file;
        }
        return SchemaUnion.withDrops(ofNode, file);
    }

    /** A snapshot's schema.cql has no keyspace. The node knows it, even for a dropped table. */
    private static TableSchema withKeyspace(TableSchema snapshot, @Nullable NodeSchemas node) {
        if (node == null || snapshot.replication() != null) {
            return snapshot;
        }
        return node.replicationOf(snapshot.keyspace())
                .map(replication -> snapshot.toBuilder().replication(replication).build())
                .orElse(snapshot);
    }

    private @Nullable TableSchema schemaFileOf(DirectorySnapshot folder) {
        String cql = folder.schema().orElse(null);
        if (cql == null) {
            return null;
        }
        TableSchema user = given();
        try {
            String table = user == null ? options.table() : null;
            return parse(new Script(folder.schemaLocation(), cql), folder.folder(), table);
        } catch (InvalidRequestException unusable) {
            // That is one reason to give a schema, but the file may hold the only drop times.
            if (user == null) {
                throw unusable;
            }
            if (cql.toUpperCase(Locale.ROOT).contains("USING TIMESTAMP") && !hasDrops(user)) {
                throw new InvalidRequestException(
                        unusable.getMessage()
                                + "\nThat file records dropped columns and the schema given does"
                                + " not, so dropped values could come back. Mend the file, or"
                                + " copy its ALTER TABLE statements into the schema.",
                        unusable);
            }
            return null;
        }
    }

    private static boolean hasDrops(TableSchema schema) {
        return schema.storedColumns().stream().anyMatch(Column::wasDropped);
    }

    private static TableSchema parse(Script script, Folder folder, @Nullable String table) {
        TableName name = TableName.of(folder);
        return table != null
                ? SchemaParser.parse(script.origin(), script.cql(), name.keyspace(), table)
                : SchemaParser.parseForDirectory(
                        script.origin(), script.cql(), name.keyspace(), name.table());
    }
}
