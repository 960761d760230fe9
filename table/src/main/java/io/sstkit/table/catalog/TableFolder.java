package io.sstkit.table.catalog;

import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A table's folder on one disk.
 *
 * @param dropped whether the node has dropped that table. It may have made another of that name.
 */
public record TableFolder(TableName name, Folder folder, boolean dropped) {
    static final String SNAPSHOTS = "snapshots";

    /** The folder of each snapshot, by tag. */
    public SortedMap<String, Folder> snapshots() {
        SortedMap<String, Folder> snapshots = new TreeMap<>();
        Folder all = folder.child(SNAPSHOTS);
        all.list().folders().forEach(tag -> snapshots.put(tag, all.child(tag)));
        return snapshots;
    }

    /** Whether a folder with this name and listing is one table's, and not a folder of tables. */
    static boolean isTableDirectory(String name, Listing listing) {
        return !Component.dataFilesIn(listing).isEmpty()
                || listing.folders().contains(".sstkit")
                || TableName.hasId(name)
                || (listing.fileNames().contains("schema.cql")
                        && listing.folders().stream().allMatch(TableName::belongsToTable));
    }
}
