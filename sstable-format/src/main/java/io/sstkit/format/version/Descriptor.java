package io.sstkit.format.version;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.storage.Folder;
import io.sstkit.storage.Readability;
import io.sstkit.storage.ReadableFile;
import io.sstkit.storage.WritableFile;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One SSTable in one folder. Ordered by id, which is roughly by age. Two descriptors are equal if
 * they name the same files, however their folders are decorated.
 */
public record Descriptor(Folder folder, Version version, SSTableId id)
        implements Comparable<Descriptor> {
    private static final int MAX_TOC_BYTES = 1 << 20;

    /** The SSTable whose {@link #name()} another process has sent. */
    public static Descriptor named(Folder folder, String name) {
        return ComponentName.parse(folder, name + "-" + Component.DATA.suffix())
                .orElseThrow()
                .sstable();
    }

    /** What the names of all its files start with, such as {@code nb-7-big}. */
    public String name() {
        return version.letters() + "-" + id + "-" + version.format().letters();
    }

    public String fileName(Component component) {
        return name() + "-" + component.suffix();
    }

    public String location(Component component) {
        return folder.locationOf(fileName(component));
    }

    public boolean has(Component component) {
        return folder.exists(fileName(component));
    }

    /** The location of the folder that really holds this SSTable, for another process to open. */
    public String storedIn() {
        return folder.placeOf(fileName(Component.DATA)).folder().location();
    }

    public ReadableFile open(Component component) {
        return folder.open(fileName(component));
    }

    /** The lines of TOC.txt; none if it is far too long to be a table of contents. */
    public List<String> readToc() {
        try (ReadableFile toc = open(Component.TOC)) {
            return toc.size() > MAX_TOC_BYTES
                    ? List.of()
                    : new String(toc.readAll(), UTF_8).lines().toList();
        }
    }

    public WritableFile create(Component component) {
        return folder.create(fileName(component));
    }

    /** Creates a small component with these bytes and syncs it. */
    public void write(Component component, byte[] content) {
        folder.writeAll(fileName(component), content);
    }

    /** Deletes every component that exists. Only for an SSTable that was never published. */
    public void delete() {
        for (Component component : Component.values()) {
            folder.delete(fileName(component));
        }
    }

    /** The same SSTable seen through another folder, such as a throttled one. */
    public Descriptor in(Folder other) {
        return new Descriptor(other, version, id);
    }

    @Override
    public int compareTo(Descriptor other) {
        int byId = id.compareTo(other.id);
        return byId != 0 ? byId : version.compareTo(other.version);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Descriptor that
                && version == that.version
                && id.equals(that.id)
                && folder.location().equals(that.folder.location());
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return name();
    }

    /** Who may read the rows of all these SSTables. */
    public static Readability readabilityOf(Collection<Descriptor> sstables) {
        Readability all = Readability.EVERYONE;
        Set<String> folders = new HashSet<>();
        for (Descriptor sstable : sstables) {
            all = all.and(sstable.folder.readability(sstable.fileName(Component.DATA)));
            if (folders.add(sstable.folder.location())) {
                all = all.and(accessTo(sstable.folder));
            }
        }
        return all;
    }

    /** A snapshot is also guarded by the table's folder that it lies in. */
    private static Readability accessTo(Folder folder) {
        Folder above = folder.parentOrSelf();
        return above.name().equals("snapshots")
                ? folder.access().and(above.parentOrSelf().access())
                : folder.access();
    }
}
