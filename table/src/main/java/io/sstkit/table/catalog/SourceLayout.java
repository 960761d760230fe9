package io.sstkit.table.catalog;

import static io.sstkit.table.catalog.TableFolder.isTableDirectory;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.StorageException;
import io.sstkit.table.CopyLocation;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts what the user has named by what it is. It costs a plain table directory one listing. */
final class SourceLayout {
    final List<CopyLocation> tableDirectories = new ArrayList<>();
    final List<Disk> disks = new ArrayList<>();
    final List<BackupNode> backupNodes = new ArrayList<>();

    /** Whether a source stands for all nodes of a backup, and not for some that the user chose. */
    boolean hasWholeBackup;

    /** For the disks that are given only as the folders of some keyspaces, those keyspaces. */
    private final Map<Disk, Set<String>> keyspaces = new HashMap<>();

    /**
     * A node's folder in a Medusa bucket.
     *
     * @param backup the one that the source lies in, if any
     * @param within the keyspace and then the table that the source is the folder of, if any
     */
    record BackupNode(
            Folder folder, @Nullable String backup, List<String> within, @Nullable String label) {
        String name() {
            return folder.name();
        }

        boolean covers(TableName table) {
            return List.of(table.keyspace(), table.table())
                    .subList(0, within.size())
                    .equals(within);
        }
    }

    SourceLayout(List<CopyLocation> sources) {
        for (CopyLocation source : sources) {
            add(source);
        }
    }

    private void add(CopyLocation source) {
        Folder folder = source.folder();
        if (source.file() != null) {
            tableDirectories.add(source);
            return;
        }
        Listing listing = folder.list();
        boolean table = isTableDirectory(folder.name(), listing);
        if (!listing.folders().contains(".sstkit") && addInsideBackup(source, table)) {
            return;
        }
        List<Folder> children = new ArrayList<>();
        if (!table && !listing.folders().stream().allMatch(TableName::belongsToTable)) {
            listing.folders().forEach(name -> children.add(folder.child(name)));
        }
        if (children.isEmpty() || !addContainer(source, children)) {
            tableDirectories.add(source);
        }
    }

    /** Read as a plain folder, a part of a backup would mix moments or hide a missing file. */
    private boolean addInsideBackup(CopyLocation source, boolean table) {
        List<String> within = new ArrayList<>();
        Folder folder = source.folder();
        while (!(folder.name().equals(NodeBackup.DATA) && (within.size() == 2 || !table))) {
            if (within.size() == 2) {
                return false;
            }
            within.add(0, TableName.withoutId(folder));
            folder = folder.parentOrSelf();
        }
        Folder above = folder.parentOrSelf();
        if (isSurelyBackup(above)) {
            return backupNodes.add(
                    new BackupNode(above.parentOrSelf(), above.name(), within, source.label()));
        }
        return listIfAllowed(above).folders().stream()
                        .map(above::child)
                        .anyMatch(SourceLayout::isSurelyBackup)
                && backupNodes.add(new BackupNode(above, null, within, source.label()));
    }

    private boolean addContainer(CopyLocation source, List<Folder> children) {
        Folder folder = source.folder();
        String label = source.label();
        Disk disk = new Disk(folder, label);
        if (disk.isOfNode()) {
            return disks.add(disk);
        }
        if (isBackup(folder)) {
            return backupNodes.add(
                    new BackupNode(folder.parentOrSelf(), folder.name(), List.of(), label));
        }
        if (isBackupNode(folder)) {
            return backupNodes.add(new BackupNode(folder, null, List.of(), label));
        }
        List<Folder> nodes = children.stream().filter(SourceLayout::isBackupNode).toList();
        if (!nodes.isEmpty()) {
            children.stream()
                    .filter(it -> !nodes.contains(it))
                    .forEach(SourceLayout::requireReadable);
            hasWholeBackup = true;
            for (Folder node : nodes) {
                String name = label == null ? null : label + "/" + node.name();
                backupNodes.add(new BackupNode(node, null, List.of(), name));
            }
            return true;
        }
        if (children.stream().anyMatch(SourceLayout::holdsTables)) {
            return disks.add(disk);
        }
        return holdsTables(folder) ? addKeyspace(folder, label) : addBelow(source, children);
    }

    private boolean addKeyspace(Folder keyspace, @Nullable String label) {
        Disk above = new Disk(keyspace.parentOrSelf(), label);
        Disk disk =
                disks.stream()
                        .filter(keyspaces::containsKey)
                        .filter(above::isAt)
                        .findAny()
                        .orElse(above);
        if (!keyspaces.containsKey(disk)) {
            disks.add(disk);
        }
        keyspaces.computeIfAbsent(disk, key -> new HashSet<>()).add(keyspace.name());
        return true;
    }

    /** Takes one node from a folder such as /var/lib/cassandra, or one prefix from a bucket. */
    private boolean addBelow(CopyLocation source, List<Folder> children) {
        List<Disk> ofNodes = new ArrayList<>();
        List<Folder> prefixes = new ArrayList<>();
        List<Folder> others = new ArrayList<>();
        for (Folder child : children) {
            List<Folder> below = listIfAllowed(child).folders().stream().map(child::child).toList();
            Disk disk = new Disk(child, source.label());
            if (!below.isEmpty() && disk.isOfNode()) {
                ofNodes.add(disk);
            } else if (below.stream().anyMatch(SourceLayout::isBackupNode)) {
                prefixes.add(child);
            } else if (below.stream().anyMatch(SourceLayout::holdsTables)) {
                others.add(child);
            }
        }
        int found = NodeDisks.group(ofNodes, null).size() + prefixes.size();
        if (found > 1 || (found == 0 && !others.isEmpty())) {
            ofNodes.forEach(disk -> others.add(disk.folder));
            others.addAll(prefixes);
            throw new InvalidRequestException(
                    source.name()
                            + " is no source, but holds these:\n"
                            + Catalog.lines(others.stream().map(Folder::location).sorted().toList())
                            + "\nGive those that are meant.");
        }
        prefixes.forEach(prefix -> add(CopyLocation.of(prefix).labelled(source.label())));
        disks.addAll(ofNodes);
        return found == 1;
    }

    /** Whether the user has given a keyspace of this node. */
    boolean covers(NodeDisks node, String keyspace) {
        return node.disks.stream()
                .anyMatch(
                        disk -> keyspaces.getOrDefault(disk, Set.of(keyspace)).contains(keyspace));
    }

    private static boolean holdsTables(Folder keyspace) {
        return listIfAllowed(keyspace).folders().stream()
                .filter(name -> !name.startsWith("."))
                .anyMatch(name -> isTableDirectory(name, listIfAllowed(keyspace.child(name))));
    }

    private static boolean isBackup(Folder folder) {
        Listing meta = listIfAllowed(folder.child(NodeBackup.META));
        // A table of ours may be called "meta", and has a schema.cql too.
        return meta.folders().isEmpty()
                && Component.dataFilesIn(meta).isEmpty()
                && !Collections.disjoint(
                        meta.fileNames(),
                        List.of("schema.cql", "tokenmap.json", NodeBackup.MANIFEST));
    }

    /** Around a table directory, any project might have a file called meta/schema.cql. */
    private static boolean isSurelyBackup(Folder folder) {
        List<String> files = listIfAllowed(folder.child(NodeBackup.META)).fileNames();
        return files.contains("tokenmap.json")
                || files.containsAll(List.of("schema.cql", NodeBackup.MANIFEST));
    }

    private static boolean isBackupNode(Folder folder) {
        return listIfAllowed(folder).folders().stream()
                .anyMatch(name -> isBackup(folder.child(name)));
    }

    /**
     * A node whose folder cannot be read must not pass for something else that lies in the bucket.
     */
    private static void requireReadable(Folder other) {
        if (!Set.of("index", "lost+found").contains(other.name())) {
            other.children().forEach(backup -> backup.child(NodeBackup.META).list());
        }
    }

    /** For looking around: a folder that the user did not name need not be ours to read. */
    static Listing listIfAllowed(Folder folder) {
        try {
            return folder.list();
        } catch (StorageException e) {
            // A store that merely fails to answer has not said that nothing is there.
            if (e.getCause() instanceof FileSystemException || !folder.exists()) {
                return Listing.EMPTY;
            }
            throw e;
        }
    }

    static Folder descend(Folder folder, Collection<String> names) {
        Folder below = folder;
        for (String name : names) {
            below = below.child(name);
        }
        return below;
    }
}
