package io.sstkit.storage;

import java.util.List;
import java.util.Optional;

/** The base of decorators: passes every call on, with file names changed by {@link #stored}. */
public abstract class ForwardingFolder implements Folder {
    private final Folder delegate;

    protected ForwardingFolder(Folder delegate) {
        this.delegate = delegate;
    }

    /** The name that a file has in the decorated folder. */
    protected String stored(String name) {
        return name;
    }

    @Override
    public String location() {
        return delegate.location();
    }

    @Override
    public String locationOf(String name) {
        return delegate.locationOf(stored(name));
    }

    @Override
    public String name() {
        return delegate.name();
    }

    @Override
    public Optional<Folder> parent() {
        return delegate.parent();
    }

    @Override
    public List<Folder> routes() {
        return delegate.routes();
    }

    @Override
    public Readability access() {
        return delegate.access();
    }

    @Override
    public Readability readability(String name) {
        return delegate.readability(stored(name));
    }

    @Override
    public void restrict(String name, Readability limit) {
        delegate.restrict(stored(name), limit);
    }

    @Override
    public Folder child(String name) {
        return delegate.child(name);
    }

    @Override
    public boolean exists() {
        return delegate.exists();
    }

    @Override
    public boolean exists(String name) {
        return delegate.exists(stored(name));
    }

    @Override
    public Listing list() {
        return delegate.list();
    }

    @Override
    public ReadableFile open(String name) {
        return delegate.open(stored(name));
    }

    @Override
    public WritableFile create(String name) {
        return delegate.create(stored(name));
    }

    @Override
    public void rename(String name, Folder target, String newName) {
        delegate.rename(stored(name), target, newName);
    }

    @Override
    public void linkOrCopy(String name, Folder target, String newName) {
        delegate.linkOrCopy(stored(name), target, newName);
    }

    @Override
    public void delete(String name) {
        delegate.delete(stored(name));
    }

    @Override
    public void deleteRecursively() {
        delegate.deleteRecursively();
    }

    @Override
    public void sync() {
        delegate.sync();
    }

    @Override
    public boolean createSelf() {
        return delegate.createSelf();
    }

    @Override
    public boolean deleteSelfIfEmpty() {
        return delegate.deleteSelfIfEmpty();
    }

    @Override
    public long freeSpace() {
        return delegate.freeSpace();
    }

    @Override
    public Optional<FolderLock> tryLock(String name, FolderLock.Mode mode) {
        return delegate.tryLock(stored(name), mode);
    }

    @Override
    public boolean locksForReaders() {
        return delegate.locksForReaders();
    }

    @Override
    public Place placeOf(String name) {
        return delegate.placeOf(stored(name));
    }

    @Override
    public String toString() {
        return location();
    }
}
