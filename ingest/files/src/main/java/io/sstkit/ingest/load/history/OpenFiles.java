package io.sstkit.ingest.load.history;

import io.sstkit.core.text.Ascii;
import io.sstkit.storage.StorageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out from Linux's /proc which files are open for writing. On other systems it finds none. It
 * looks once, when first asked, since a folder may hold thousands of new files.
 */
final class OpenFiles {
    private @Nullable Set<Path> beingWritten;

    boolean isOpenForWriting(Path file) {
        if (beingWritten == null) {
            beingWritten =
                    entries(Path.of("/proc")).stream()
                            .filter(
                                    entry ->
                                            Ascii.isDigit(entry.getFileName().toString().charAt(0)))
                            .flatMap(process -> entries(process.resolve("fd")).stream())
                            .flatMap(descriptor -> writtenBy(descriptor).stream())
                            .collect(Collectors.toSet());
        }
        try {
            return beingWritten.contains(file.toRealPath());
        } catch (IOException e) {
            throw StorageException.of("read", file.toString(), e);
        }
    }

    /** The link of a descriptor has the permissions with which it was opened. */
    private static Optional<Path> writtenBy(Path descriptor) {
        try {
            return Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE)
                    ? Optional.of(Files.readSymbolicLink(descriptor))
                    : Optional.empty();
        } catch (IOException closedMeanwhile) {
            return Optional.empty();
        }
    }

    private static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (IOException | UncheckedIOException endedOrNotOurs) {
            return List.of();
        }
    }
}
