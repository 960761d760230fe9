package io.sstkit.ingest.load;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.SstkitException;
import io.sstkit.format.directory.Change;
import io.sstkit.format.storage.InterruptedWorkException;
import io.sstkit.format.storage.StorageException;
import io.sstkit.ingest.input.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses the files that a table directory has not been given yet, and records them in the commit
 * that publishes their data. A file is known by its name and its content; its folder does not
 * count, so it may be moved. Two that are there together are two files all the same: the deletions
 * of Monday and of Wednesday may be equal, and must both be applied. A file is also new if it
 * {@linkplain LoadRecords#hasChangedBack has changed back}.
 */
final class LoadedFiles {
    /** A file that will have been quiet for long enough within this time is watched until then. */
    private static final Duration MAX_WATCH = Duration.ofSeconds(5);

    /** A file at one moment. Its stamp changes whenever it does. */
    private record Seen(Input input, Instant modified, String stamp) {
        static Seen of(Input input) {
            BasicFileAttributes file = attributes(input);
            return new Seen(input, file.lastModifiedTime().toInstant(), stampOf(input, file));
        }

        boolean hasChanged() {
            return !stamp.equals(of(input).stamp());
        }
    }

    private record Pending(Seen file, String entry) {}

    private final OpenFiles openFiles = new OpenFiles();
    private final List<Pending> pending = new ArrayList<>();
    private final List<Input> alreadyLoaded = new ArrayList<>();
    private final List<Input> waiting = new ArrayList<>();

    /** A file that has changed within the quiet time may still be being written. */
    LoadedFiles(List<Input> inputs, Map<String, String> state, Duration quietTime) {
        List<Seen> files =
                inputs.stream().sorted(Comparator.comparing(Input::name)).map(Seen::of).toList();
        Map<String, String> entryByStamp = new HashMap<>();
        state.forEach((entry, stamp) -> entryByStamp.put(stamp, entry));
        // An entry stands for one file of a run, and first of all for the one that made it.
        Set<String> taken = new HashSet<>();
        for (Seen file : files) {
            Optional.ofNullable(entryByStamp.get(file.stamp())).ifPresent(taken::add);
        }

        // The stamp spares a job over a growing folder from reading all of it on every run.
        Set<String> knownStamps = new HashSet<>(entryByStamp.keySet());
        files.forEach(file -> entryByStamp.computeIfAbsent(file.stamp(), s -> take(file, taken)));

        LoadRecords records = new LoadRecords(state);
        Set<String> laterOrCopied = new HashSet<>(taken);
        for (Seen file : files) {
            String entry = requireNonNull(entryByStamp.get(file.stamp()));
            boolean isKnown = !knownStamps.add(file.stamp());
            if (isKnown) {
                laterOrCopied.remove(entry);
            }
            if (isKnown
                    || (state.containsKey(entry)
                            && !records.hasChangedBack(entry, file.modified(), laterOrCopied))) {
                alreadyLoaded.add(file.input());
            } else if (!waiting.isEmpty() || isBeingWritten(file, quietTime)) {
                // Later files wait too, or this one's older records would win over theirs.
                waiting.add(file.input());
            } else {
                pending.add(new Pending(file, entry));
            }
        }
    }

    private static String take(Seen file, Set<String> taken) {
        return LoadRecords.takeEntry(digest(file.input()), file.input().fileName(), taken);
    }

    private boolean isBeingWritten(Seen file, Duration quietTime) {
        Duration age = Duration.between(file.modified(), Instant.now());
        // A time that is further ahead than that comes from another machine's
        // clock, and says nothing.
        Duration left = age.abs().compareTo(quietTime) >= 0 ? Duration.ZERO : quietTime.minus(age);
        if (left.compareTo(MAX_WATCH) > 0
                || openFiles.isOpenForWriting(requireNonNull(file.input().path()))) {
            return true;
        }
        try {
            Thread.sleep(left.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedWorkException(file.input().name());
        }
        return file.hasChanged();
    }

    List<Input> toLoad() {
        return pending.stream().map(each -> each.file().input()).toList();
    }

    LoadResult.Skipped skipped() {
        return new LoadResult.Skipped(List.copyOf(alreadyLoaded), List.copyOf(waiting));
    }

    /**
     * Fails if a file has changed since it was chosen, as what was read is then not what is
     * recorded.
     */
    void recordIn(Change change) {
        for (Pending each : pending) {
            Seen file = each.file();
            if (file.hasChanged()) {
                throw new SstkitException(
                        file.input().name()
                                + " changed while it was being loaded, so nothing was loaded.\n"
                                + "Run again once it is complete.");
            }
            change.state(each.entry(), file.stamp());
        }
    }

    private static BasicFileAttributes attributes(Input input) {
        if (input.size() < 0) {
            throw new InvalidRequestException(
                    "--skip-loaded needs files that can be read twice, and "
                            + input.name()
                            + " is not one.");
        }
        try {
            return Files.readAttributes(requireNonNull(input.path()), BasicFileAttributes.class);
        } catch (IOException e) {
            throw StorageException.of("read", input.name(), e);
        }
    }

    /** The time of the last change of status is one that no program can set back. */
    private static String stampOf(Input input, BasicFileAttributes file) {
        Path path = requireNonNull(input.path());
        try {
            boolean isUnix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
            Object changed =
                    isUnix ? Files.getAttribute(path, "unix:ctime") : file.lastModifiedTime();
            return LoadRecords.stamp(file, changed, input.fileName());
        } catch (IOException e) {
            throw StorageException.of("read", input.name(), e);
        }
    }

    private static String digest(Input input) {
        try (DigestInputStream stream =
                new DigestInputStream(
                        Files.newInputStream(requireNonNull(input.path())),
                        MessageDigest.getInstance("SHA-256"))) {
            stream.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(stream.getMessageDigest().digest());
        } catch (IOException e) {
            throw StorageException.of("read", input.name(), e);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}
