package io.sstkit.table.directory;

import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whom a table directory belongs to, as far as its place and contents tell. */
public enum DirectoryKind {
    /** Nobody's but the user's. */
    PLAIN,
    /** The incremental backups of a table, outside a data directory. */
    BACKUPS,
    /** In the data directory of a Cassandra node, which may be running. */
    NODE_DATA,
    /** A Cassandra snapshot, a copy of one, or a folder inside either. */
    SNAPSHOT;

    /** The most guarded kind that any of the links on the way to the folder shows. */
    public static DirectoryKind of(Folder table) {
        DirectoryKind strictest = PLAIN;
        for (Folder route : table.routes()) {
            DirectoryKind kind = ofRoute(route);
            strictest = kind.compareTo(strictest) > 0 ? kind : strictest;
        }
        return strictest;
    }

    private static DirectoryKind ofRoute(Folder table) {
        // A keyspace of ours may well be called "snapshots", and a table "backups".
        boolean foreign = !table.exists(Layout.PRIVATE) && !table.list().files().isEmpty();
        if (table.exists("manifest.json")
                || (foreign && table.parentOrSelf().name().equals("snapshots"))) {
            return SNAPSHOT;
        }
        for (Folder folder : withAncestors(table)) {
            if (isSnapshot(folder)) {
                return SNAPSHOT;
            }
        }
        if (dataDirectoryOf(table).isPresent()) {
            return NODE_DATA;
        }
        return foreign && table.name().equals("backups") ? BACKUPS : PLAIN;
    }

    private static boolean isSnapshot(Folder folder) {
        if (folder.parentOrSelf().name().equals("snapshots")
                && hasTableId(folder.parentOrSelf().parentOrSelf())) {
            return true;
        }
        // Many other programs call a file manifest.json too.
        return folder.exists("manifest.json") && Component.hasDataIn(folder);
    }

    /**
     * The {@code <data>} of a route that is, or is inside, a node's {@code <data>/<ks>/<table>}.
     */
    static Optional<Folder> dataDirectoryOf(Folder route) {
        List<Folder> folders = withAncestors(route);
        for (int i = 0; i + 2 < folders.size(); i++) {
            Folder data = folders.get(i + 2);
            boolean hasId = hasTableId(folders.get(i));
            if (((i == 0 || hasId) && data.exists("system_schema"))
                    || (hasId && data.exists("system"))) {
                return Optional.of(data);
            }
        }
        return Optional.empty();
    }

    /** The folder, its parent, and so on up to the root. */
    static List<Folder> withAncestors(Folder folder) {
        List<Folder> folders = new ArrayList<>();
        for (Folder next = folder; next != null; next = next.parent().orElse(null)) {
            folders.add(next);
        }
        return folders;
    }

    static boolean hasTableId(Folder table) {
        return TableName.hasId(table.name());
    }
}
