package io.sstkit.table.directory;

import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.MissingFileException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Where everything lies in a table directory.
 *
 * <pre>
 * nb-7-big-Data.db ...         SSTables
 * nb_txn_compaction_UUID.log   transaction logs
 * schema.cql
 * .sstkit/
 *     format                   the version of this layout
 *     manifest                 what the last commit recorded
 *     writer.lock, writer      held by the one writer, and who that is
 *     readers.lock             held, shared, by every reader
 *     earlier-readers.*        see {@link Readers}
 *     commit/                  the commit in progress
 *     attachments/, side/
 *     work/                    staging areas; nothing here outlives its session
 * </pre>
 */
record Layout(Folder table) {
    static final String SCHEMA = "schema.cql";
    static final String PRIVATE = ".sstkit";
    static final String MANIFEST = "manifest";
    static final String READERS_LOCK = "readers.lock";
    static final String COMMIT = "commit";

    /** In the commit folder until the moment of the commit; see {@link PendingCommit}. */
    static final String DECISION = "decision";

    Folder own() {
        return table.child(PRIVATE);
    }

    /** Whether a listing of the table's folder has {@link #own}. */
    static boolean hasOwn(Listing listing) {
        return listing.folders().contains(PRIVATE) || listing.fileNames().contains(PRIVATE);
    }

    Folder commit() {
        return own().child(COMMIT);
    }

    Folder attachments() {
        return own().child("attachments");
    }

    Folder side() {
        return own().child("side");
    }

    Folder work() {
        return own().child("work");
    }

    /** Sixteen hex digits that no other job, process or machine will pick. */
    static String uniqueName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
    }

    /** A small text file, or null if it is not there. */
    static @Nullable String readText(Folder folder, String name) {
        return folder.exists(name) ? readListed(folder, name) : null;
    }

    /** The same for a file that was there a moment ago. */
    static @Nullable String readListed(Folder folder, String name) {
        try {
            return new String(folder.readAll(name), StandardCharsets.UTF_8);
        } catch (MissingFileException justRemoved) {
            return null;
        }
    }

    /** Creates a small text file and syncs it. */
    static void writeText(Folder folder, String name, String text) {
        folder.writeAll(name, text.getBytes(StandardCharsets.UTF_8));
    }
}
