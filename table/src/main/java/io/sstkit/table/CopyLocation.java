package io.sstkit.table;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Node;
import io.sstkit.core.ring.Placement;
import io.sstkit.format.version.ComponentName;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Locations;
import io.sstkit.table.directory.DirectorySnapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one copy of a table lies. The folder may be a view, such as of several disks as one.
 *
 * @param file any file of the one SSTable to read; null for the whole folder
 * @param label what the user calls the copy, which with a ring is its node
 * @param origin the node or backup that it is part of
 */
public record CopyLocation(
        Folder folder, @Nullable String file, @Nullable String label, CopyOrigin origin) {
    public static CopyLocation of(Folder folder) {
        return new CopyLocation(folder, null, null, CopyOrigin.NONE);
    }

    /** A table directory, or the one SSTable that a file belongs to. */
    public static CopyLocation of(Path path) {
        if (!namesFile(path)) {
            return of(Locations.folder(path));
        }
        Folder.Place file = Locations.file(path);
        return new CopyLocation(file.folder(), file.name(), null, CopyOrigin.NONE);
    }

    /** A URL is judged by its last name, which saves a request. */
    private static boolean namesFile(Path path) {
        if (Locations.isLocal(path)) {
            return Files.isRegularFile(path);
        }
        Folder url = Locations.folder(path);
        return url.parent().flatMap(above -> ComponentName.parse(above, url.name())).isPresent();
    }

    public CopyLocation labelled(@Nullable String name) {
        return new CopyLocation(folder, file, name, origin);
    }

    /** For messages and reports. */
    public String name() {
        return label != null ? label : path();
    }

    String path() {
        return file == null ? folder.location() : folder.locationOf(file);
    }

    /** The same for every path that leads here. */
    public String realPath() {
        return file == null ? folder.realLocation() : folder.realLocation() + "/" + file;
    }

    DirectorySnapshot snapshot() {
        return file == null
                ? DirectorySnapshot.of(folder).ofBackup(origin.missing())
                : DirectorySnapshot.ofSSTable(folder, file);
    }

    /** The node that the label names, or else the last that a folder on the path is named for. */
    Node nodeIn(Placement placement) {
        List<String> names = new ArrayList<>();
        if (label == null) {
            Collections.addAll(names, (realPath() + "/" + path()).split("/"));
            Collections.reverse(names);
            origin.address().ifPresent(names::add);
        } else {
            names.add(label);
        }
        for (String name : names) {
            for (Node node : placement.nodes()) {
                if (node.address().equals(name) || node.folderName().equals(name)) {
                    return node;
                }
            }
        }
        Node example = placement.nodes().get(0);
        throw new InvalidRequestException(
                label != null
                        ? "No node called "
                                + label
                                + " holds data of this keyspace.\nName it as the ring does, such as "
                                + example
                                + "."
                        : "Cannot tell which node "
                                + path()
                                + " is from.\nWith --ring, a folder on each path must be named for"
                                + " a node that holds data, as in DIR/"
                                + example.folderName()
                                + "/<keyspace>/<table>, or write NODE=DIR.");
    }
}
