package io.sstkit.table.directory;

import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import org.jspecify.annotations.Nullable;

/**
 * The manifest and schema of the last commit, as text, wherever they lie. Between a commit's
 * decision and its completion, or for good after a crash, they are still in the commit folder.
 *
 * @param standInLog see {@link PendingCommit#standInLog}
 */
record LastCommit(@Nullable String manifest, @Nullable String schema, @Nullable String standInLog) {

    /** Safe beside a writer: gives the manifest that was current at some moment of the call. */
    static LastCommit read(Layout layout) {
        Folder commit = layout.commit();
        String manifest = Layout.readText(commit, Layout.MANIFEST);
        if (manifest != null && PendingCommit.isDecided(layout)) {
            String schema = Layout.readText(commit, Layout.SCHEMA);
            // The decision is also absent if the commit has been dropped meanwhile.
            if (manifest.equals(Layout.readText(commit, Layout.MANIFEST))) {
                return new LastCommit(
                        manifest, schema != null ? schema : schemaInPlace(layout), null);
            }
        }
        return new LastCommit(
                Layout.readText(layout.own(), Layout.MANIFEST),
                schemaInPlace(layout),
                manifest == null ? null : PendingCommit.standInLog(layout));
    }

    /** The same as of a listing of the table's folder, which spares asking for what it lacks. */
    static LastCommit read(Layout layout, Listing listing) {
        if (Layout.hasOwn(listing)) {
            return read(layout);
        }
        return new LastCommit(
                null,
                listing.fileNames().contains(Layout.SCHEMA)
                        ? Layout.readListed(layout.table(), Layout.SCHEMA)
                        : null,
                null);
    }

    /** Only the manifest. */
    static @Nullable String manifestOf(Layout layout, Listing listing) {
        return Layout.hasOwn(listing) ? read(layout).manifest : null;
    }

    private static @Nullable String schemaInPlace(Layout layout) {
        return Layout.readText(layout.table(), Layout.SCHEMA);
    }
}
