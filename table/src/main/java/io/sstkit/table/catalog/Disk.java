package io.sstkit.table.catalog;

import io.sstkit.core.error.SstkitException;
import io.sstkit.core.schema.FolderNames;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.statistics.Statistics;
import io.sstkit.format.version.Component;
import io.sstkit.format.version.ComponentName;
import io.sstkit.storage.Folder;
import io.sstkit.storage.InterruptedWorkException;
import io.sstkit.table.node.NodeRing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One data directory, which holds {@code <keyspace>/<table>-<id>/}.
 *
 * <p>From Cassandra 4.0 on, only a node's first disk has its schema and system.local. That is its
 * <em>system disk</em>. Earlier releases spread those tables over all disks, like any other.
 */
final class Disk {
    /** As in /mnt/disk1/cassandra/data, where the disks differ three folders up. */
    private static final int SEARCH_DEPTH = 3;

    /** A folder with more children than this is no list of mounts, and is not searched. */
    private static final int MAX_NEIGHBOURS = 64;

    final Folder folder;
    final @Nullable String label;
    private final Map<String, List<String>> namesByKeyspace = new HashMap<>();
    private @Nullable List<String> keyspaces;
    private @Nullable Set<String> systemFiles;

    Disk(Folder folder, @Nullable String label) {
        this.folder = folder;
        this.label = label;
    }

    synchronized List<String> keyspaces() {
        if (keyspaces == null) {
            keyspaces = namesIn(folder);
        }
        return keyspaces;
    }

    /** The names of a keyspace's table folders, ids included. */
    synchronized List<String> folderNames(String keyspace) {
        return keyspaces().contains(keyspace)
                ? namesByKeyspace.computeIfAbsent(keyspace, name -> namesIn(folder.child(name)))
                : List.of();
    }

    /** Leaves out what no keyspace or table can be called, such as lost+found. */
    private static List<String> namesIn(Folder folder) {
        return folder.list().folders().stream()
                .filter(name -> FolderNames.isValid(TableName.withoutId(name)))
                .toList();
    }

    /** The folders of all tables that have had this name. */
    List<Folder> foldersOf(String keyspace, String table) {
        return folderNames(keyspace).stream()
                .filter(name -> TableName.withoutId(name).equals(table))
                .map(name -> folder.child(keyspace).child(name))
                .toList();
    }

    /** The folders of all its tables. */
    private List<Folder> tableFolders() {
        List<Folder> tables = new ArrayList<>();
        for (String keyspace : keyspaces()) {
            folderNames(keyspace).forEach(name -> tables.add(folder.child(keyspace).child(name)));
        }
        return tables;
    }

    boolean holdsSSTables() {
        return tableFolders().stream().anyMatch(Component::hasDataIn);
    }

    boolean hasTableIds() {
        return keyspaces().stream().anyMatch(this::hasTableIds);
    }

    private boolean hasTableIds(String keyspace) {
        return folderNames(keyspace).stream().anyMatch(TableName::hasId);
    }

    /** Whether a node made it. A folder that sstkit wrote has no system keyspaces. */
    boolean isOfNode() {
        return keyspaces().contains("system_schema") || hasTableIds("system");
    }

    boolean isSystemDisk() {
        return !systemFiles().isEmpty();
    }

    /** The Data.db files of system.local and of the schema's list of tables. */
    private synchronized Set<String> systemFiles() {
        if (systemFiles == null) {
            systemFiles = new HashSet<>();
            List<Folder> tables = new ArrayList<>(foldersOf("system", "local"));
            tables.addAll(foldersOf("system_schema", "tables"));
            for (Folder table : tables) {
                for (String file : Component.dataFilesIn(table.list())) {
                    systemFiles.add(file + " of " + table.name());
                }
            }
        }
        return systemFiles;
    }

    private @Nullable UUID hostId() {
        return NodeRing.read(name -> name.equals("local") ? foldersOf("system", name) : List.of())
                .hostId();
    }

    /** Whether the evidence allows that the other disk belongs to the node of this system disk. */
    boolean mayShareNodeWith(Disk other) {
        if (!other.isSystemDisk()) {
            return other.mayBeWrittenBy(hostId());
        }
        if (!isBefore4()
                || !other.isBefore4()
                || !Collections.disjoint(systemFiles(), other.systemFiles())) {
            return false;
        }
        UUID own = hostId();
        UUID its = other.hostId();
        return own == null
                ? mayBeWrittenBy(its)
                : its == null ? other.mayBeWrittenBy(own) : own.equals(its);
    }

    private boolean isBefore4() {
        return systemFiles().stream().allMatch(file -> file.startsWith("m"));
    }

    /** SSTables from 3.0.25 on name the node that wrote them. Imported ones name another. */
    private boolean mayBeWrittenBy(@Nullable UUID host) {
        boolean namesOthers = false;
        for (Folder table : host == null ? List.<Folder>of() : tableFolders()) {
            List<UUID> writers = writersOf(table);
            if (writers.contains(host)) {
                return true;
            }
            namesOthers |= !writers.isEmpty();
        }
        return !namesOthers;
    }

    private static List<UUID> writersOf(Folder table) {
        List<UUID> writers = new ArrayList<>();
        for (String file : Component.dataFilesIn(table.list())) {
            try {
                ComponentName.parse(table, file)
                        .map(name -> Statistics.read(name.sstable()).stats().lineage().hostId())
                        .ifPresent(writers::add);
            } catch (InterruptedWorkException interrupted) {
                throw interrupted;
            } catch (SstkitException damaged) {
                // Whoever reads that table is told of it.
            }
        }
        return writers;
    }

    /** The node's other disks, if their paths differ from this one's in a single name. */
    List<Disk> findOthers() {
        List<Disk> others = new ArrayList<>();
        Deque<String> below = new ArrayDeque<>();
        Folder here = folder;
        while (isOfNode() && below.size() < SEARCH_DEPTH && here.parent().isPresent()) {
            Folder parent = here.parentOrSelf();
            List<String> names = SourceLayout.listIfAllowed(parent).folders();
            for (String name : names.size() > MAX_NEIGHBOURS ? List.<String>of() : names) {
                Disk other = new Disk(SourceLayout.descend(parent.child(name), below), null);
                if (!name.equals(here.name()) && isOtherDisk(other)) {
                    others.add(other);
                }
            }
            below.addFirst(here.name());
            here = parent;
        }
        return others;
    }

    private boolean isOtherDisk(Disk other) {
        try {
            return other.isOfNode()
                    && sharesATableWith(other)
                    && (isSystemDisk()
                            ? mayShareNodeWith(other)
                            : other.isSystemDisk() && other.mayShareNodeWith(this));
        } catch (InterruptedWorkException interrupted) {
            throw interrupted;
        } catch (SstkitException notOursToRead) {
            return false;
        }
    }

    /** A node makes each table's folder on all its disks, and no other cluster has that id. */
    private boolean sharesATableWith(Disk other) {
        return keyspaces().stream()
                .filter(keyspace -> !Catalog.isSystem(keyspace))
                .anyMatch(
                        keyspace ->
                                !Collections.disjoint(
                                        folderNames(keyspace), other.folderNames(keyspace)));
    }

    boolean isAt(Disk other) {
        return folder.realLocation().equals(other.folder.realLocation());
    }
}
