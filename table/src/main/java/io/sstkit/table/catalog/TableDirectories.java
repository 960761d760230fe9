package io.sstkit.table.catalog;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.format.sstable.TableName;
import io.sstkit.storage.Folder;
import io.sstkit.table.CopyLocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes copies of the table directories that the user has named one by one. */
final class TableDirectories {
    private TableDirectories() {}

    /** Goes to the chosen snapshot, and joins a table's folders on the disks of one node. */
    static List<CopyLocation> resolve(List<CopyLocation> given, @Nullable String snapshot) {
        List<CopyLocation> copies = new ArrayList<>(given);
        if (snapshot != null) {
            copies.replaceAll(copy -> snapshotOf(copy, snapshot));
        }
        // By their path below the data directory, since only equal paths can be parts of one copy.
        Map<String, Map<Disk, CopyLocation>> parts = new LinkedHashMap<>();
        for (CopyLocation copy : copies) {
            Folder home = TableName.homeOf(copy.folder());
            if (copy.file() == null && TableName.hasId(home.name())) {
                Disk disk = new Disk(home.parentOrSelf().parentOrSelf(), copy.label());
                if (!SourceLayout.listIfAllowed(disk.folder).folders().isEmpty()
                        && disk.isOfNode()) {
                    String path = home.name() + "/" + copy.folder().name();
                    parts.computeIfAbsent(path, key -> new LinkedHashMap<>()).put(disk, copy);
                }
            }
        }
        for (Map<Disk, CopyLocation> byDisk : parts.values()) {
            join(byDisk, copies);
        }
        for (CopyLocation copy : snapshot == null ? List.<CopyLocation>of() : copies) {
            if (copy.folder().list().files().isEmpty()) {
                List<TableFolder> homes = foldersOf(given);
                throw Catalog.noSuchSnapshot(copy.folder().location() + " does not exist", homes);
            }
        }
        return copies;
    }

    static List<TableFolder> foldersOf(List<CopyLocation> given) {
        return given.stream()
                .filter(copy -> copy.file() == null)
                .map(copy -> new TableFolder(TableName.of(copy.folder()), copy.folder(), false))
                .toList();
    }

    private static CopyLocation snapshotOf(CopyLocation copy, String tag) {
        Folder folder = copy.folder();
        if (folder.name().equals(tag)
                && folder.parentOrSelf().name().equals(TableFolder.SNAPSHOTS)) {
            return copy;
        }
        if (copy.file() != null || tag.contains("/") || tag.equals("..")) {
            throw new InvalidRequestException(copy.name() + " has no snapshot " + tag + ".");
        }
        return CopyLocation.of(folder.child(TableFolder.SNAPSHOTS).child(tag))
                .labelled(copy.label());
    }

    private static void join(Map<Disk, CopyLocation> byDisk, List<CopyLocation> copies) {
        for (NodeDisks node : NodeDisks.group(List.copyOf(byDisk.keySet()), null)) {
            List<CopyLocation> own = node.disks.stream().map(byDisk::get).toList();
            Folder whole = DiskUnion.of(own.stream().map(CopyLocation::folder).toList());
            copies.set(
                    copies.indexOf(own.get(0)),
                    new CopyLocation(whole, null, node.first().label, node));
            own.subList(1, own.size()).forEach(copies::remove);
        }
    }
}
