package io.sstkit.ingest.input;

import io.sstkit.core.error.InvalidRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file, or standard input.
 *
 * @param name what messages call it
 * @param path null for a stream that has none
 */
public record Input(String name, @Nullable Path path, @Nullable InputStream stream) {
    static Input of(Path file) {
        return new Input(file.toString(), file, null);
    }

    /** The stream is read once, and left open. */
    public static Input standardInput(InputStream stream) {
        return new Input("standard input", null, stream);
    }

    /**
     * A file; or the files in a directory and below it, in the order of their names. Hidden files,
     * markers such as _SUCCESS, and files whose ending says that they are unfinished are left out.
     */
    public static List<Input> expand(Path path) {
        if (!Files.exists(path)) {
            throw new InvalidRequestException(path + ": there is no such file or directory.");
        }
        if (!Files.isDirectory(path)) {
            return List.of(of(path));
        }
        List<Input> inputs = new ArrayList<>();
        try (Stream<Path> entries = Files.list(path)) {
            for (Path entry : entries.filter(Input::isData).sorted().toList()) {
                inputs.addAll(expand(entry));
            }
        } catch (IOException e) {
            throw Feed.unreadable(path.toString(), e);
        }
        return inputs;
    }

    private static boolean isData(Path entry) {
        String name = entry.getFileName().toString();
        return Stream.of(".", "_SUCCESS", "_temporary", "_started_", "_committed_", "~$")
                        .noneMatch(name::startsWith)
                && Stream.of(".tmp", ".part", ".partial", ".filepart", ".crdownload", "._COPYING_")
                        .noneMatch(name::endsWith);
    }

    /** The last part of its name, fit to be part of another file's. */
    public String fileName() {
        return path == null ? "stdin" : path.getFileName().toString();
    }

    /** Its size as stored, or -1 if it is a stream or a pipe. */
    public long size() {
        try {
            return path != null && Files.isRegularFile(path) ? Files.size(path) : -1;
        } catch (IOException e) {
            throw Feed.unreadable(name, e);
        }
    }
}
