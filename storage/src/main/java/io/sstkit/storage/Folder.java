package io.sstkit.storage;

import java.util.List;
import java.util.Optional;

/** A handle on a directory, which need not exist yet. Safe for use by many threads. */
public interface Folder {
    /** The path or URI, as messages show it. */
    String location();

    String locationOf(String name);

    /** The last element of the absolute path; empty for the root. */
    String name();

    /** The folder that really holds this one, whatever links lead here; empty for the root. */
    Optional<Folder> parent();

    /** The parent; the root is its own, as with "..". */
    default Folder parentOrSelf() {
        return parent().orElse(this);
    }

    /**
     * This folder under each path that the links on the way to it give it, the real path last. The
     * name and parents of each are those in its own path.
     */
    default List<Folder> routes() {
        return List.of(this);
    }

    Folder child(String name);

    /** The sub-folders that it has now. */
    default List<Folder> children() {
        return list().folders().stream().map(this::child).toList();
    }

    /** The absolute location, with links resolved: the same for every path that leads here. */
    default String realLocation() {
        Folder parent = parent().orElse(null);
        return parent == null ? location() : parent.locationOf(name());
    }

    /** Whether this folder exists. */
    boolean exists();

    /** Whether a file or sub-folder has this name. */
    boolean exists(String name);

    /** What the folder holds; nothing if it does not exist. Not atomic with respect to changes. */
    Listing list();

    /** Opens a file, or throws {@link MissingFileException}. */
    ReadableFile open(String name);

    /** Opens a file of this folder's listing. An object store need not be asked about it again. */
    default ReadableFile open(Listing.Entry listed) {
        return open(listed.name());
    }

    /** Creates a file that must not exist yet. An existing file is never written to. */
    WritableFile create(String name);

    /** Atomically moves a file or sub-folder within one file system, replacing a file. */
    void rename(String name, Folder target, String newName);

    /** Gives a file a second name: a hard link if possible, or else a synced copy. */
    default void linkOrCopy(String name, Folder target, String newName) {
        copy(name, target, newName);
    }

    /** Who may read a file. */
    default Readability readability(String name) {
        return Readability.EVERYONE;
    }

    /** Who may enter this folder. The folders above it do not count. */
    default Readability access() {
        return Readability.EVERYONE;
    }

    /** Takes away from a file or sub-folder what it grants beyond the limit. */
    default void restrict(String name, Readability limit) {}

    /** Deletes a file if it exists. */
    void delete(String name);

    /** Makes the creations, renames and deletions in this folder durable. */
    void sync();

    /** Creates this folder inside its existing parent; false if it was already there. */
    boolean createSelf();

    /** Removes this folder unless it holds something; true if it is gone. */
    boolean deleteSelfIfEmpty();

    /** The bytes that can still be written here, or {@link Long#MAX_VALUE} if unknown. */
    long freeSpace();

    /**
     * Locks a file that exists only to be locked, against other threads and other processes. An
     * exclusive lock creates the file. A shared lock never writes, and so needs the file to exist.
     * The lock ends with its process at the latest.
     *
     * @return empty if the lock cannot be had right now
     */
    Optional<FolderLock> tryLock(String name, FolderLock.Mode mode);

    /** False where even a shared lock would have to write, so that readers go without. */
    default boolean locksForReaders() {
        return true;
    }

    /** Where a name is really stored. Implementations use it to see through a decorated target. */
    default Place placeOf(String name) {
        return new Place(this, name);
    }

    /** Creates this folder and its missing parents, not durably. */
    default void createWithParents() {
        if (!exists()) {
            parent().ifPresent(Folder::createWithParents);
            createSelf();
        }
    }

    /** Removes this folder and all that it holds, if it exists. */
    default void deleteRecursively() {
        Listing listing = list();
        for (Listing.Entry file : listing.files()) {
            delete(file.name());
        }
        for (String folder : listing.folders()) {
            child(folder).deleteRecursively();
        }
        deleteSelfIfEmpty();
    }

    /** The whole of a file that is small enough to hold in memory. */
    default byte[] readAll(String name) {
        try (ReadableFile file = open(name)) {
            return file.readAll();
        }
    }

    /** Creates a file with these bytes and syncs it. */
    default void writeAll(String name, byte[] content) {
        try (WritableFile file = create(name)) {
            file.write(content, 0, content.length);
            file.sync();
        }
    }

    /** Copies a file to any folder and syncs the copy. */
    default void copy(String name, Folder target, String newName) {
        try (ReadableFile from = open(name);
                WritableFile to = target.create(newName)) {
            byte[] block = new byte[(int) Math.min(from.size(), 1 << 18)];
            while (to.position() < from.size()) {
                int length = (int) Math.min(block.length, from.size() - to.position());
                from.read(to.position(), block, 0, length);
                to.write(block, 0, length);
            }
            to.sync();
        }
    }

    /** A name in an undecorated folder. */
    record Place(Folder folder, String name) {}
}
