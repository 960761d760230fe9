package io.sstkit.table.catalog;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.table.CopyLocation;
import io.sstkit.table.SourceOptions;
import io.sstkit.table.node.NodeRing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The tables in one node's data directories, live or as a snapshot has them. A folder that sstkit
 * wrote is read as a node without system tables.
 */
final class NodeData implements ReplicaTables {
    private final NodeDisks node;
    private final SourceOptions options;
    private final List<TableFolder> folders = new ArrayList<>();

    /** For each table, its folders by name. A name with another id is another table's. */
    private final Map<TableName, SortedMap<String, List<Folder>>> candidates = new HashMap<>();

    private final Set<TableName> withoutFolder = new HashSet<>();

    /** Takes the keyspaces that pass the test. */
    NodeData(NodeDisks node, Predicate<String> keyspaces, SourceOptions options) {
        this.node = node;
        this.options = options;
        Map<TableName, String> live = liveFolderNames();
        for (Disk disk : node.disks) {
            for (String keyspace : disk.keyspaces().stream().filter(keyspaces).toList()) {
                for (String name : disk.folderNames(keyspace)) {
                    add(keyspace, name, disk.folder.child(keyspace).child(name), live);
                }
            }
        }
        if (options.snapshot() == null) {
            live.forEach(
                    (table, name) -> {
                        if (keyspaces.test(table.keyspace()) && !candidates.containsKey(table)) {
                            Folder absent = node.first().folder.child(table.keyspace()).child(name);
                            withoutFolder.add(table);
                            addCandidate(table, name, new DiskUnion(List.of(absent)));
                        }
                    });
        }
    }

    /** The name of the folder of each table in the node's schema. Empty if it has none here. */
    private Map<TableName, String> liveFolderNames() {
        try {
            return node.schemas().folderNames();
        } catch (InterruptedWorkException interrupted) {
            throw interrupted;
        } catch (SstkitException unreadable) {
            // Opening a table says so, unless the user's schema takes its place.
            return Map.of();
        }
    }

    private void add(String keyspace, String name, Folder folder, Map<TableName, String> live) {
        TableName table = new TableName(keyspace, TableName.withoutId(name));
        boolean hasId = !name.equals(table.table());
        if (!hasId
                && !live.containsKey(table)
                && !TableFolder.isTableDirectory(name, SourceLayout.listIfAllowed(folder))) {
            return;
        }
        // Not every release keeps its own tables in system_schema.
        boolean judged = live.containsKey(table) || !(live.isEmpty() || Catalog.isSystem(keyspace));
        boolean dropped = hasId && judged && !name.equals(live.get(table));
        folders.add(new TableFolder(table, folder, dropped));
        if (options.snapshot() == null) {
            if (!dropped) {
                addCandidate(table, name, folder);
            }
            return;
        }
        Folder snapshots = folder.child(TableFolder.SNAPSHOTS);
        if (snapshots.list().folders().contains(options.snapshot())) {
            addCandidate(table, name, snapshots.child(options.snapshot()));
        }
    }

    private void addCandidate(TableName table, String name, Folder folder) {
        candidates
                .computeIfAbsent(table, key -> new TreeMap<>())
                .computeIfAbsent(name, key -> new ArrayList<>())
                .add(folder);
    }

    @Override
    public Set<TableName> tables() {
        return candidates.keySet();
    }

    @Override
    public List<TableFolder> folders() {
        return folders;
    }

    @Override
    public CopyLocation copyOf(TableName table) {
        List<Folder> all = new ArrayList<>();
        Objects.requireNonNull(candidates.get(table))
                .values()
                .forEach(disks -> all.add(DiskUnion.of(disks)));
        Folder folder = all.size() == 1 ? all.get(0) : onlyOneWithData(table, all);
        if (options.snapshot() == null && node.disks.stream().noneMatch(Disk::isSystemDisk)) {
            refuseSnapshotsAlone(table, folder);
        }
        return new CopyLocation(folder, null, node.first().label, node);
    }

    /** Table ids have no order, so only the schema could tell which of two is the newer. */
    static Folder onlyOneWithData(TableName table, List<Folder> all) {
        List<Folder> filled = all.stream().filter(Component::hasDataIn).toList();
        if (filled.size() > 1) {
            throw new InvalidRequestException(
                    "The table %s was dropped and made again, and nothing says which of these is meant:\n%s\nGive one of those folders."
                            .formatted(
                                    table.qualified(),
                                    Catalog.lines(filled.stream().map(Folder::location).toList())));
        }
        return filled.isEmpty() ? all.get(0) : filled.get(0);
    }

    /** In a copy of a node's snapshot folders, every live table would pass for an empty one. */
    private void refuseSnapshotsAlone(TableName table, Folder folder) {
        List<TableFolder> own = folders.stream().filter(it -> it.name().equals(table)).toList();
        if (!Component.hasDataIn(folder) && !Catalog.tagsOf(own).isEmpty()) {
            throw new InvalidRequestException(
                    "%s holds only snapshots of %s:\n%s\nName one with --snapshot."
                            .formatted(
                                    node.first().folder.location(),
                                    table.qualified(),
                                    Catalog.lines(Catalog.tagsOf(own))));
        }
    }

    @Override
    public NodeRing ring() {
        return node.ring();
    }

    @Override
    public List<String> warnings() {
        return options.snapshot() == null ? node.commitLogWarning().stream().toList() : List.of();
    }

    @Override
    public String location() {
        return node.first().folder.location();
    }

    @Override
    public boolean holds(TableName table) {
        return candidates.containsKey(table) && !withoutFolder.contains(table);
    }
}
