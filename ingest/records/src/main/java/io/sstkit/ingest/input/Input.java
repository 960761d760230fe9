package io.sstkit.ingest.input;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.storage.Folder;
import io.sstkit.storage.Listing;
import io.sstkit.storage.Locations;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file, or standard input.
 *
 * @param name what messages call it
 * @param path null for a stream that has none
 * @param object null unless the path is a URL
 * @param listedAs its path below the directory that the user gave, or else its file name
 * @param skipBytes of its content that an earlier load has taken; they end with a record
 */
public record Input(
        String name,
        @Nullable Path path,
        @Nullable InputStream stream,
        @Nullable StoredObject object,
        String listedAs,
        long skipBytes) {

    /** A file in an object store, as it was listed. No other version of it is ever read. */
    public record StoredObject(Folder folder, Listing.Entry entry) {}

    /** The stream is read once, and left open. */
    public static Input standardInput(InputStream stream) {
        return new Input("standard input", null, stream, null, "stdin", 0);
    }

    /**
     * A file; or the files in a directory and below it, in the {@linkplain FileOrder order of their
     * names}. Hidden files, markers such as _SUCCESS, and files whose ending says that they are
     * unfinished are left out.
     */
    public static List<Input> expand(Path path) {
        List<Input> inputs = new ArrayList<>();
        if (Locations.isLocal(path)) {
            collect(
                    path,
                    Files.isDirectory(path) ? "" : String.valueOf(path.getFileName()),
                    inputs);
        } else if (Locations.isFile(path)) {
            Listing.Entry entry = Locations.object(path).orElseThrow();
            inputs.add(ofObject(Locations.file(path).folder(), entry, ""));
        } else if (Locations.folder(path).exists()) {
            collectObjects(Locations.folder(path), "", inputs);
        } else {
            throw absent(path);
        }
        LakeTables.refuse(path, inputs);
        return FileOrder.sort(inputs, Input::listedAs);
    }

    long modifiedMillis() {
        return object != null
                ? object.entry().modifiedMillis()
                : requireNonNull(path).toFile().lastModified();
    }

    private static void collect(Path path, String listedAs, List<Input> inputs) {
        if (!Files.exists(path)) {
            throw absent(path);
        }
        if (!Files.isDirectory(path)) {
            inputs.add(new Input(path.toString(), path, null, null, listedAs, 0));
            return;
        }
        String folder = listedAs.isEmpty() ? "" : listedAs + "/";
        try (Stream<Path> entries = Files.list(path)) {
            for (Path entry :
                    entries.filter(entry -> isData(entry.getFileName().toString()))
                            .sorted()
                            .toList()) {
                collect(entry, folder + entry.getFileName(), inputs);
            }
        } catch (IOException e) {
            throw Feed.unreadable(path.toString(), e);
        }
    }

    private static void collectObjects(Folder folder, String above, List<Input> inputs) {
        Listing listing = folder.list();
        for (Listing.Entry entry : listing.files()) {
            if (isData(entry.name())) {
                inputs.add(ofObject(folder, entry, above));
            }
        }
        for (String name : listing.folders()) {
            if (isData(name)) {
                collectObjects(folder.child(name), above + name + "/", inputs);
            }
        }
    }

    private static Input ofObject(Folder folder, Listing.Entry entry, String above) {
        String url = folder.locationOf(entry.name());
        return new Input(
                url, Path.of(url), null, new StoredObject(folder, entry), above + entry.name(), 0);
    }

    private static InvalidRequestException absent(Path path) {
        return new InvalidRequestException(
                Locations.show(path) + ": there is no such file or directory.");
    }

    /** Its bytes as they are stored. Standard input is given as it is, not opened anew. */
    public InputStream openStored() throws IOException {
        if (object != null) {
            return object.folder().open(object.entry()).asStream();
        }
        if (path == null) {
            return requireNonNull(stream);
        }
        FileInputStream file = new FileInputStream(path.toFile());
        return Files.isRegularFile(path) ? file : Pipe.reading(file);
    }

    /** The name of the folder that {@link #listedAs} starts in; empty if there is none. */
    public String folder() {
        Path whole = path == null ? Path.of("") : absolute(path);
        int index = whole.getNameCount() - listedAs.split("/", -1).length - 1;
        return index < 0 ? "" : whole.getName(index).toString();
    }

    /** The same file, without the records in its first bytes. */
    public Input after(long bytes) {
        return new Input(name, path, stream, object, listedAs, bytes);
    }

    /** As {@link #listedAs}, with the folders above that give it a date, if it has none itself. */
    public String seriesPath() {
        if (path == null || new FileName(listedAs).date() != null) {
            return listedAs;
        }
        Path whole = absolute(path);
        String longer = listedAs;
        for (int i = whole.getNameCount() - listedAs.split("/", -1).length - 1;
                i >= 0 && whole.getName(i).toString().matches("(?s).*\\d.*");
                i--) {
            longer = whole.getName(i) + "/" + longer;
            if (new FileName(longer).date() != null) {
                return longer;
            }
        }
        return listedAs;
    }

    private static Path absolute(Path path) {
        return Locations.isLocal(path) ? path.toAbsolutePath().normalize() : path;
    }

    private static boolean isData(String name) {
        return Stream.of(".", "_SUCCESS", "_temporary", "_started_", "_committed_", "~$")
                        .noneMatch(name::startsWith)
                && Stream.of("_metadata", "_common_metadata").noneMatch(name::equals)
                && Stream.of(".tmp", ".part", ".partial", ".filepart", ".crdownload", "._COPYING_")
                        .noneMatch(name::endsWith);
    }

    /** The last part of its name, fit to be part of another file's. */
    public String fileName() {
        return path == null ? "stdin" : path.getFileName().toString();
    }

    /** Its size as stored, or -1 if it is a stream or a pipe. */
    public long size() {
        if (object != null) {
            return object.entry().size();
        }
        try {
            return path != null && Files.isRegularFile(path) ? Files.size(path) : -1;
        } catch (IOException e) {
            throw Feed.unreadable(name, e);
        }
    }

    // A record's own equals and hashCode are linked on first use, which costs 10 ms of start-up.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Input that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    private List<@Nullable Object> parts() {
        return Arrays.asList(name, path, stream, object, listedAs, skipBytes);
    }
}
