package io.sstkit.storage;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A folder on a mounted POSIX file system. */
public final class LocalFolder implements Folder {
    private final Path path;

    /** Whether this is one of the {@link #routes}, whose links are not to be followed again. */
    private final boolean isRoute;

    private LocalFolder(Path path, boolean isRoute) {
        this.path = path;
        this.isRoute = isRoute;
    }

    public static LocalFolder of(Path path) {
        return new LocalFolder(path, false);
    }

    /** A new folder under {@code java.io.tmpdir} that only this user can read. */
    public static LocalFolder temporary(String prefix) {
        try {
            return of(Files.createTempDirectory(prefix));
        } catch (IOException e) {
            throw StorageException.of(
                    "create a folder in", System.getProperty("java.io.tmpdir"), e);
        }
    }

    @Override
    public String location() {
        return path.toString().isEmpty() ? "." : path.toString();
    }

    @Override
    public String locationOf(String name) {
        return path.resolve(name).toString();
    }

    @Override
    public String name() {
        Path name = (isRoute ? path : realPath()).getFileName();
        return name == null ? "" : name.toString();
    }

    @Override
    public Optional<Folder> parent() {
        Path parent = (isRoute ? path : realPath()).getParent();
        return parent == null ? Optional.empty() : Optional.of(new LocalFolder(parent, isRoute));
    }

    @Override
    public List<Folder> routes() {
        try {
            List<Folder> routes = new ArrayList<>();
            for (Path route : SymbolicLinks.of(path)) {
                routes.add(new LocalFolder(route, true));
            }
            return routes;
        } catch (IOException e) {
            throw StorageException.of("look at", location(), e);
        }
    }

    private Path realPath() {
        try {
            return path.toRealPath();
        } catch (IOException notThereYet) {
            return path.toAbsolutePath();
        }
    }

    @Override
    public LocalFolder child(String name) {
        return new LocalFolder(path.resolve(name), false);
    }

    @Override
    public boolean exists() {
        BasicFileAttributes attributes = attributesOf(path);
        return attributes != null && attributes.isDirectory();
    }

    @Override
    public boolean exists(String name) {
        return attributesOf(path.resolve(name)) != null;
    }

    /** Null only if nothing is there. A file that we may not access is an error, and not absent. */
    static @Nullable BasicFileAttributes attributesOf(Path path) {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (NoSuchFileException absent) {
            return null;
        } catch (IOException e) {
            throw StorageException.of("look at", path.toString(), e);
        }
    }

    @Override
    public Listing list() {
        List<Listing.Entry> files = new ArrayList<>();
        List<String> folders = new ArrayList<>();
        for (String name : sortedNames()) {
            BasicFileAttributes found = attributesOf(path.resolve(name));
            if (found != null && found.isDirectory()) {
                folders.add(name);
            } else if (found != null) {
                long modified = found.lastModifiedTime().toMillis();
                files.add(new Listing.Entry(name, found.size(), modified));
            } else if (Files.isSymbolicLink(path.resolve(name))) {
                // Listed, so that whoever needs the file is told that the link leads nowhere.
                files.add(new Listing.Entry(name, 0, 0));
            }
        }
        return new Listing(files, folders);
    }

    private List<String> sortedNames() {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            for (Path entry : entries) {
                names.add(String.valueOf(entry.getFileName()));
            }
        } catch (NoSuchFileException absent) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw StorageException.of("list", location(), new IOException(e.getMessage(), e));
        } catch (IOException e) {
            throw StorageException.of("list", location(), e);
        }
        Collections.sort(names);
        return names;
    }

    @Override
    public ReadableFile open(String name) {
        return LocalReadableFile.open(path.resolve(name));
    }

    @Override
    public WritableFile create(String name) {
        return LocalWritableFile.create(path.resolve(name));
    }

    @Override
    public void rename(String name, Folder target, String newName) {
        Place place = target.placeOf(newName);
        if (!(place.folder() instanceof LocalFolder local)) {
            throw new IllegalArgumentException(target.location() + " is not a local folder");
        }
        Path destination = local.path.resolve(place.name());
        try {
            Files.move(path.resolve(name), destination, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            String action = "move " + locationOf(name) + " to";
            throw StorageException.of(action, destination.toString(), e);
        }
    }

    @Override
    public void linkOrCopy(String name, Folder target, String newName) {
        if (!link(name, target.placeOf(newName))) {
            copy(name, target, newName);
        }
    }

    private boolean link(String name, Place place) {
        if (!(place.folder() instanceof LocalFolder local)) {
            return false;
        }
        try {
            Files.createLink(local.path.resolve(place.name()), path.resolve(name));
            return true;
        } catch (IOException | UnsupportedOperationException noLinksHere) {
            return false;
        }
    }

    @Override
    public Readability access() {
        return Readability.ofFolder(path);
    }

    @Override
    public Readability readability(String name) {
        return Readability.of(path.resolve(name));
    }

    @Override
    public void restrict(String name, Readability limit) {
        try {
            limit.applyTo(path.resolve(name));
        } catch (NoSuchFileException deletedMeanwhile) {
            return;
        } catch (IOException e) {
            throw StorageException.of("limit who may read", locationOf(name), e);
        }
    }

    @Override
    public void delete(String name) {
        try {
            Files.deleteIfExists(path.resolve(name));
        } catch (IOException e) {
            throw StorageException.of("delete", locationOf(name), e);
        }
    }

    @Override
    public void deleteRecursively() {
        if (Files.isSymbolicLink(path)) {
            deleteSelfIfEmpty(); // What a link leads to is not ours to delete.
        } else {
            Folder.super.deleteRecursively();
        }
    }

    @Override
    public void sync() {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
        } catch (IOException e) {
            throw StorageException.of("sync", location(), e);
        }
    }

    @Override
    public boolean createSelf() {
        try {
            Ownership.inherit(Files.createDirectory(path));
            return true;
        } catch (IOException e) {
            if (e instanceof FileAlreadyExistsException && exists()) {
                return false;
            }
            throw StorageException.of("create the folder", location(), e);
        }
    }

    @Override
    public boolean deleteSelfIfEmpty() {
        try {
            Files.deleteIfExists(path);
            return true;
        } catch (DirectoryNotEmptyException inUse) {
            return false;
        } catch (IOException e) {
            throw StorageException.of("remove the folder", location(), e);
        }
    }

    @Override
    public long freeSpace() {
        if (!exists()) {
            return parent().map(Folder::freeSpace).orElse(Long.MAX_VALUE);
        }
        // Some network and FUSE file systems report no size at all.
        File file = path.toAbsolutePath().toFile();
        return file.getTotalSpace() == 0 ? Long.MAX_VALUE : file.getUsableSpace();
    }

    @Override
    public Optional<FolderLock> tryLock(String name, FolderLock.Mode mode) {
        return LocalLocks.tryLock(realPath().resolve(name), mode);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LocalFolder folder && path.equals(folder.path);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    @Override
    public String toString() {
        return location();
    }
}
