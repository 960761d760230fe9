package io.sstkit.storage;

import io.sstkit.core.work.Parallel;
import java.util.Optional;

/**
 * A folder on a server that has no locks, and may have no atomic rename: an object store, or HDFS.
 * It builds both from what such a server does offer, so that every store commits in the same way.
 */
public interface RemoteFolder extends Folder {
    /** One file, dated by the server's clock; empty if no file has this name. */
    Optional<Listing.Entry> entry(String name);

    /** Creates or replaces a small file. Readers see the old bytes or the new, never no file. */
    void overwrite(String name, byte[] content);

    /** Moves one file, replacing any other. A crash may leave it in both places. */
    void moveFile(String name, RemoteFolder target, String newName);

    @Override
    RemoteFolder child(String name);

    /**
     * Moves a folder's files in name order, not in whichever a store would choose: a commit's
     * folder must get its decision before its manifest, which alone would pass for a commit that
     * has happened.
     */
    @Override
    default void rename(String name, Folder target, String newName) {
        Place place = target.placeOf(newName);
        if (!(place.folder() instanceof RemoteFolder destination)
                || destination.getClass() != getClass()) {
            throw new IllegalArgumentException(target.location() + " is on another file system");
        }
        RemoteFolder from = child(name);
        if (entry(name).isPresent() || !from.exists()) {
            moveFile(name, destination, place.name());
            return;
        }
        Listing inside = from.list();
        RemoteFolder to = destination.child(place.name());
        to.createSelf();
        inside.fileNames().forEach(file -> from.moveFile(file, to, file));
        inside.folders().forEach(folder -> from.rename(folder, to, folder));
        from.deleteSelfIfEmpty();
    }

    /** A server has made a change durable by the time that it answers. */
    @Override
    default void sync() {}

    @Override
    default long freeSpace() {
        return Long.MAX_VALUE;
    }

    @Override
    default Optional<FolderLock> tryLock(String name, FolderLock.Mode mode) {
        return Parallel.uninterrupted(() -> Lease.tryTake(this, name, mode));
    }
}
