package io.sstkit.table.directory;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.format.sstable.TableName;
import io.sstkit.format.version.Component;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * Catches a folder that was given in place of a table directory below it. With a schema from
 * elsewhere, it would otherwise read as a table without rows.
 */
final class TablesBelow {
    /** As in {@code DIR/<keyspace>/<table>}. */
    private static final int DEPTH = 2;

    private TablesBelow() {}

    /** Takes a folder that has neither SSTables nor a schema of its own. */
    static void refuse(Folder folder) {
        Folder table = find(folder, DEPTH);
        if (table != null) {
            throw new InvalidRequestException(
                    folder.location()
                            + " is not a table's directory, but lies above one.\n"
                            + "Give the folder that holds the SSTables, such as "
                            + table.location());
        }
    }

    private static @Nullable Folder find(Folder folder, int depth) {
        Listing listing;
        try {
            listing = folder.list();
        } catch (StorageException notOursToRead) {
            return null;
        }
        if (depth < DEPTH && !Component.dataFilesIn(listing).isEmpty()) {
            return folder;
        }
        for (String name : listing.folders()) {
            // A node's table may be empty, and still have SSTables in its snapshots or backups.
            Folder table =
                    depth == 0 || TableName.belongsToTable(name)
                            ? null
                            : find(folder.child(name), depth - 1);
            if (table != null) {
                return table;
            }
        }
        return null;
    }
}
