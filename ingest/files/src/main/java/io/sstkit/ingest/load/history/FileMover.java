package io.sstkit.ingest.load.history;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.input.Input;
import io.sstkit.storage.Locations;
import io.sstkit.storage.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Moves input files aside once their records are published.
 *
 * <p>Invariant: a file moves only after the commit that records it, and in one rename. So after a
 * crash it is in one place or the other, and if it is still an input, the next run skips and moves
 * it.
 */
public final class FileMover {
    private final Path target;
    private final Optional<Markers> markers;
    private final List<DropFile> files;

    /** Call it before the inputs are read, to notice those that change from then on. */
    public FileMover(List<Input> inputs, Path target, Optional<Markers> markers) {
        this.target = target;
        this.markers = markers;
        inputs.forEach(this::requireRenamable);
        this.files = inputs.stream().map(DropFile::of).toList();
    }

    private void requireRenamable(Input input) {
        Path path = input.path();
        if (path == null
                || input.object() != null
                || !Locations.isLocal(target)
                || !isOnTargetsDisk(path)) {
            throw new InvalidRequestException(
                    "--move-to cannot move "
                            + input.name()
                            + " to "
                            + Locations.show(target)
                            + " in one step. Nothing was loaded.\nBoth must be on one local file"
                            + " system. Elsewhere, leave the files in place with --skip-loaded.");
        }
    }

    private boolean isOnTargetsDisk(Path file) {
        Path existing = target.toAbsolutePath();
        while (!Files.exists(existing)) {
            existing = requireNonNull(existing.getParent());
        }
        try {
            return Files.getFileStore(existing).equals(Files.getFileStore(folderOf(file)));
        } catch (IOException e) {
            throw StorageException.of("read", file.toString(), e);
        }
    }

    /**
     * Returns how many it moved. One that may have gained records stays for the next run.
     *
     * @param isPublished by an input's name
     */
    public int move(Predicate<String> isPublished) {
        OpenFiles open = new OpenFiles();
        Map<Path, Input> done = new HashMap<>();
        for (DropFile file : files) {
            if (isPublished.test(file.input().name())
                    && !file.isBeingWritten(Duration.ZERO, open)) {
                done.put(absolute(file.input()), file.input());
            }
        }
        // Markers go first: one that a crash left behind would vouch for the next batch.
        markers.ifPresent(each -> moveMarkers(each, done));
        done.forEach((path, input) -> moveTo(target.resolve(input.listedAs()), path));
        return done.size();
    }

    /**
     * A marker such as _SUCCESS moves only once all the files in and below its folder have moved.
     */
    private void moveMarkers(Markers all, Map<Path, Input> done) {
        Map<Path, Path> places = new HashMap<>();
        done.forEach(
                (path, input) ->
                        all.of(input)
                                .map(marker -> marker.toAbsolutePath().normalize())
                                .ifPresent(marker -> places.put(marker, placeOf(marker, input))));
        places.forEach(
                (marker, place) -> {
                    Set<Path> left =
                            Input.expand(folderOf(marker)).stream()
                                    .map(FileMover::absolute)
                                    .filter(path -> !path.endsWith(marker.getFileName()))
                                    .collect(Collectors.toSet());
                    if (done.keySet().containsAll(left)) {
                        moveTo(place, marker);
                    }
                });
    }

    /** Where the marker goes: it keeps its position relative to the input. */
    private Path placeOf(Path marker, Input input) {
        return target.resolve(input.listedAs())
                .resolve(absolute(input).relativize(marker))
                .normalize();
    }

    /** Never replaces a file: a second of the same name goes into copy-2, and so on. */
    private static void moveTo(Path wanted, Path file) {
        Path place = wanted;
        for (int copy = 2; Files.exists(place, LinkOption.NOFOLLOW_LINKS); copy++) {
            place = wanted.resolveSibling("copy-" + copy).resolve(wanted.getFileName());
        }
        try {
            Files.createDirectories(folderOf(place));
            Files.move(file, place, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw StorageException.of("move", file + " to " + place, e);
        }
    }

    private static Path absolute(Input input) {
        return requireNonNull(input.path()).toAbsolutePath().normalize();
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }
}
