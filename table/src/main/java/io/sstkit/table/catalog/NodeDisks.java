package io.sstkit.table.catalog;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyOrigin;
import io.sstkit.table.node.NodeRing;
import io.sstkit.table.node.NodeSchemas;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The data directories that the user has given for one node. */
final class NodeDisks implements CopyOrigin {
    final List<Disk> disks = new ArrayList<>();
    private final @Nullable String snapshot;
    private @Nullable List<Disk> nearby;
    private @Nullable NodeSchemas schemas;
    private @Nullable NodeRing ring;

    private NodeDisks(Disk first, @Nullable String snapshot) {
        disks.add(first);
        this.snapshot = snapshot;
    }

    /** Sorts directories into nodes, by the user's labels or else by what they hold. */
    static List<NodeDisks> group(List<Disk> given, @Nullable String snapshot) {
        List<Disk> systemFirst = new ArrayList<>(given);
        systemFirst.sort(Comparator.comparing(disk -> !disk.isSystemDisk()));
        List<NodeDisks> nodes = new ArrayList<>();
        for (Disk disk : systemFirst) {
            List<NodeDisks> homes = homesOf(disk, nodes);
            if (homes.isEmpty()) {
                nodes.add(new NodeDisks(disk, snapshot));
            } else if (homes.size() == 1 || !disk.holdsSSTables()) {
                homes.get(0).disks.add(disk);
            } else {
                throw new InvalidRequestException(
                        "Cannot tell which node "
                                + disk.folder.location()
                                + " is a disk of.\nSay which node each directory is from, as NODE=DIR.");
            }
        }
        nodes.sort(Comparator.comparing(node -> given.indexOf(node.first())));
        return nodes;
    }

    private static List<NodeDisks> homesOf(Disk disk, List<NodeDisks> nodes) {
        List<NodeDisks> homes = new ArrayList<>(nodes);
        homes.removeIf(node -> !Objects.equals(node.first().label, disk.label) || node.has(disk));
        if (disk.label == null) {
            // A tree of snapshots may be all that was copied of a disk.
            boolean ofNode = disk.isOfNode() || disk.hasTableIds();
            homes.removeIf(node -> !ofNode || !node.first().isSystemDisk());
            if (disk.isSystemDisk() || homes.size() > 1 || !disk.isOfNode()) {
                homes.removeIf(node -> !node.first().mayShareNodeWith(disk));
            }
        }
        return homes;
    }

    Disk first() {
        return disks.get(0);
    }

    boolean has(Disk disk) {
        return disks.stream().anyMatch(disk::isAt);
    }

    /** The given disks, and those of the same node that lie beside them. */
    private synchronized List<Disk> known() {
        if (nearby == null) {
            nearby = new ArrayList<>(disks);
            for (int i = 0; i < nearby.size() && i <= disks.size(); i++) {
                for (Disk other :
                        i == 0 || nearby.get(i).isSystemDisk()
                                ? nearby.get(i).findOthers()
                                : List.<Disk>of()) {
                    if (nearby.stream().noneMatch(other::isAt)) {
                        nearby.add(other);
                    }
                }
            }
        }
        return nearby;
    }

    /** A system table as the chosen snapshot has it, or else as it is now. */
    private List<Folder> systemTable(String keyspace, String table) {
        List<Folder> live = new ArrayList<>();
        known().forEach(disk -> live.addAll(disk.foldersOf(keyspace, table)));
        List<Folder> taken = new ArrayList<>();
        if (snapshot != null) {
            live.forEach(folder -> taken.add(folder.child(TableFolder.SNAPSHOTS).child(snapshot)));
        }
        taken.removeIf(folder -> !folder.exists());
        return taken.isEmpty() ? live : taken;
    }

    synchronized NodeSchemas schemas() {
        if (schemas == null) {
            schemas = new NodeSchemas(table -> systemTable("system_schema", table));
        }
        return schemas;
    }

    synchronized NodeRing ring() {
        if (ring == null) {
            ring = NodeRing.read(table -> systemTable("system", table));
        }
        return ring;
    }

    @Override
    public Optional<NodeSchemas> nodeOf(Folder folder) {
        return Optional.of(schemas());
    }

    @Override
    public Optional<String> address() {
        return Optional.ofNullable(ring().address());
    }

    @Override
    public boolean isView() {
        return disks.size() > 1;
    }

    @Override
    public List<String> argumentsFor(Folder copy) {
        return copy instanceof DiskUnion union ? union.locations() : List.of(copy.location());
    }

    Optional<String> commitLogWarning() {
        return known().stream().anyMatch(Disk::isSystemDisk)
                ? CommitLog.warning(known().stream().map(disk -> disk.folder).toList())
                : Optional.empty();
    }

    /** A snapshot needs no search, since its manifest lists the SSTables of all disks. */
    @Override
    public Optional<String> otherDisks(Folder folder) {
        Folder home = TableName.homeOf(folder);
        if (folder.parentOrSelf().name().equals(TableFolder.SNAPSHOTS) || !first().isOfNode()) {
            return Optional.empty();
        }
        List<String> path = new ArrayList<>(List.of(home.parentOrSelf().name(), home.name()));
        if (folder.name().equals("backups")) {
            path.add("backups");
        }
        List<String> others = new ArrayList<>();
        for (Disk disk : known().subList(disks.size(), known().size())) {
            Folder part = SourceLayout.descend(disk.folder, path);
            if (Component.hasDataIn(part)) {
                others.add(part.location());
            }
        }
        if (!others.isEmpty()) {
            return Optional.of(
                    folder.location()
                            + " is only one disk's part of its table. The node has more of it in "
                            + String.join(" and ", others)
                            + ".");
        }
        return known().stream().anyMatch(disk -> disk.keyspaces().contains("system_schema"))
                ? Optional.empty()
                : Optional.of(
                        first().folder.location()
                                + " is a node's data directory without system_schema, so the node has another disk that is not among the sources.");
    }
}
