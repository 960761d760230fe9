package io.sstkit.ingest.load.history;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.error.SstkitException;
import io.sstkit.ingest.input.FileName;
import io.sstkit.ingest.input.FileOrder;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.load.rejects.Place;
import io.sstkit.table.directory.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the files that a table directory has not been given yet, and records them in the commit
 * that publishes their data. {@link History} has the rules.
 */
public final class NewFiles {
    /** How many of a file's lines are remembered, to tell a corrected file from a new one. */
    private static final int SAMPLED_LINES = 8;

    /**
     * How files are loaded.
     *
     * @param quietTime a file that has changed within it may still be being written
     * @param deletes whether records are keys to delete; the same keys as writes are other data
     * @param resumes whether the start of a file that has grown can be passed over
     * @param markers present if a file waits for one
     * @param fromName what the mapping takes from a file's name and path
     */
    public record Rules(
            Duration quietTime,
            boolean deletes,
            boolean resumes,
            Optional<Markers> markers,
            Function<Input, String> fromName) {}

    private record Chosen(DropFile file, Input input, Content content, LoadedFile entry) {}

    private final Rules rules;
    private final OpenFiles openFiles = new OpenFiles();
    private final List<LoadedFile> recorded;

    /** The directory's files, without and with those that this run has chosen so far. */
    private final History before = new History();

    private final History after = new History();

    private final Map<DropFile, String> paths;
    private final Map<DropFile, LoadedFile> rotatedFrom = new HashMap<>();
    private final List<Chosen> chosen = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private final Map<String, String> copies = new LinkedHashMap<>();
    private final List<String> waiting = new ArrayList<>();
    private final Map<DropFile, String> storedDigests = new HashMap<>();

    public NewFiles(List<Input> inputs, Map<String, String> state, Rules rules) {
        this.rules = rules;
        this.recorded = LoadedFile.allIn(state);
        List<DropFile> files =
                FileOrder.sort(inputs, Input::name).stream().map(DropFile::of).toList();
        // The stamp spares a job over a growing folder from reading all of it on every run.
        Set<String> stamps = recorded.stream().map(LoadedFile::stamp).collect(Collectors.toSet());
        paths = pathsOf(files);
        Map<String, Long> namesakes =
                paths.values().stream()
                        .collect(
                                Collectors.groupingBy(
                                        path -> new FileName(path).plain(), Collectors.counting()));
        findOldEntries(files, stamps);
        recorded.forEach(before::add);
        recorded.forEach(after::add);
        for (DropFile file : withRotatedFirst(files, stamps)) {
            if (stamps.add(file.stamp())) {
                consider(file, namesakes);
            } else {
                skipped.add(file.input().name());
            }
        }
    }

    /** Inputs from several folders, such as eu/ and us/, are of several series. */
    private static Map<DropFile, String> pathsOf(List<DropFile> files) {
        boolean hasOneFolder =
                files.stream().map(file -> file.input().folder()).distinct().count() == 1;
        Map<DropFile, String> paths = new HashMap<>();
        for (DropFile file : files) {
            Input input = file.input();
            String path = input.seriesPath();
            boolean needsFolder =
                    !hasOneFolder && path.equals(input.listedAs()) && !input.folder().isEmpty();
            paths.put(file, needsFolder ? input.folder() + "/" + path : path);
        }
        return paths;
    }

    /** Entries of the first release lack folders, which the files that are still there supply. */
    private void findOldEntries(List<DropFile> files, Set<String> stamps) {
        if (recorded.isEmpty() || !recorded.get(0).isOfFirstRelease()) {
            return;
        }
        Map<String, List<DropFile>> found = new HashMap<>();
        for (DropFile file : files) {
            String key = file.stamp();
            if (!stamps.contains(key)) {
                try {
                    storedDigests.put(file, Content.storedDigest(file.input()));
                } catch (SstkitException reportedWhenItIsRead) {
                    continue;
                }
                key = storedDigests.get(file) + file.input().fileName();
            }
            found.computeIfAbsent(key, unused -> new ArrayList<>()).add(file);
        }
        for (int i = 0; i < recorded.size() && recorded.get(i).isOfFirstRelease(); i++) {
            LoadedFile old = recorded.get(i);
            List<DropFile> same =
                    found.getOrDefault(old.stamp(), found.get(old.digest() + old.path()));
            if (same != null && !same.isEmpty()) {
                recorded.set(i, old.foundAt(requireNonNull(paths.get(same.remove(0)))));
            }
        }
    }

    /**
     * A loaded file may have grown and then been rotated to another name. Its last records are
     * older than those of the file that now has its name, however the two sort.
     */
    private List<DropFile> withRotatedFirst(List<DropFile> files, Set<String> stamps) {
        List<DropFile> ordered = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (DropFile file : files) {
            FileName name = new FileName(requireNonNull(paths.get(file)));
            LoadedFile old = stamps.contains(file.stamp()) ? null : before.beforeRotation(name);
            Content content = old != null && rules.resumes() ? read(file, old) : null;
            int place = -1;
            if (old != null && content != null && content.appendedTo() != null) {
                rotatedFrom.put(file, old);
                place = names.indexOf(old.name().plain());
            }
            ordered.add(place < 0 ? ordered.size() : place, file);
            names.add(place < 0 ? names.size() : place, name.plain());
        }
        return ordered;
    }

    private void consider(DropFile file, Map<String, Long> namesakes) {
        Input input = file.input();
        String path = requireNonNull(paths.get(file));
        FileName name = new FileName(path);
        LoadedFile last = rotatedFrom.getOrDefault(file, after.lastVersion(name));
        Content content = read(file, rules.resumes() ? last : null);
        if (content == null) {
            waiting.add(input.name());
            return;
        }
        LoadedFile entry =
                new LoadedFile(
                        (recorded.isEmpty() ? 0 : recorded.get(recorded.size() - 1).number())
                                + chosen.size()
                                + 1,
                        content.digest(),
                        content.length(),
                        rules.deletes() ? "delete" : "write",
                        OptionalLong.empty(),
                        LoadedFile.ANY_TIME,
                        content.lines().stream().limit(SAMPLED_LINES).toList(),
                        path,
                        name,
                        file.stamp());
        LoadedFile original =
                after.originalOf(
                        entry,
                        storedDigests.getOrDefault(file, entry.digest()),
                        namesakes.getOrDefault(name.plain(), 0L) > 1);
        if (original != null) {
            skipped.add(input.name());
            if (!original.path().equals(path)) {
                copies.put(input.name(), original.path());
            }
        } else if (!waiting.isEmpty() || file.isBeingWritten(rules.quietTime(), openFiles)) {
            // Later files wait too, or this one's older records would win over theirs.
            waiting.add(input.name());
        } else {
            LoadedFile start = content.appendedTo();
            boolean grew =
                    start != null
                            && (start.isOfFirstRelease() || start.mode().equals(entry.mode()));
            chosen.add(
                    new Chosen(
                            file,
                            start != null && grew ? input.after(start.length()) : input,
                            content,
                            entry));
            after.add(entry);
        }
    }

    /** Null if it lacks its marker, or cannot be read yet, like an unfinished archive. */
    private @Nullable Content read(DropFile file, @Nullable LoadedFile earlier) {
        if (rules.markers().filter(each -> each.of(file.input()).isEmpty()).isPresent()) {
            return null;
        }
        try {
            return Content.of(file.input(), earlier, rules.fromName().apply(file.input()));
        } catch (SstkitException e) {
            if (!waiting.isEmpty() || file.isBeingWritten(rules.quietTime(), openFiles)) {
                return null;
            }
            throw e;
        }
    }

    /** Stops the job if a file's records would win over those that should win over them. */
    public void refuseLateFiles() {
        Set<String> reloaded =
                chosen.stream()
                        .filter(each -> each.input().skipBytes() == 0)
                        .map(each -> each.entry().name().plain())
                        .collect(Collectors.toSet());
        for (Chosen each : chosen) {
            LoadedFile newer = before.overtaken(each.entry(), each.content(), reloaded);
            LoadedFile last = before.lastVersion(each.entry().name());
            if (newer != null) {
                throw refusal(
                        each,
                        (last == null ? " is late: " : " has changed since it was loaded, and ")
                                + newer.path()
                                + " is already loaded, whose newer records it would overwrite.",
                        each.entry().name().date() == null
                                ? "Or put only the records that are to win into a file with a new name."
                                : "Or give every file of the series its own write time with"
                                        + " --timestamp-from-name"
                                        + (newer.namedTime().isPresent()
                                                ? "."
                                                : ", loading them all into a new --out."));
            }
            if (last != null && last.isOfFirstRelease() && isRecompressed(last, each.entry())) {
                throw refusal(
                        each,
                        " may be a copy of "
                                + last.path()
                                + ", which an earlier release loaded"
                                + " without recording what it held once decompressed.",
                        "If it is a copy, remove it.");
            }
        }
    }

    /**
     * The files that may be late by their numbers, each with the write times of the loaded files
     * that should then win over it.
     */
    public Map<Input, Place> lateByNumber() {
        Map<Input, Place> late = new LinkedHashMap<>();
        for (Chosen each : chosen) {
            before.newerThan(each.entry(), each.input().skipBytes() > 0, after).stream()
                    .map(LoadedFile::times)
                    .reduce(Place::or)
                    .ifPresent(times -> late.put(each.input(), times));
        }
        return late;
    }

    private static boolean isRecompressed(LoadedFile old, LoadedFile file) {
        return !FileName.withoutCompression(old.path()).equals(old.path())
                && !old.path().equals(file.path());
    }

    private static SstkitException refusal(Chosen file, String finding, String otherWay) {
        return new SstkitException(
                file.input().name()
                        + finding
                        + " Nothing was loaded.\nTo load it as the latest, give --accept-late. "
                        + otherWay);
    }

    /**
     * The write times that files have had from their names.
     *
     * @throws SstkitException if a new file's series has files with other times, which would win
     */
    public List<Long> namedTimes() {
        for (Chosen each : chosen) {
            for (LoadedFile other : before.datedSeries(each.entry())) {
                if (other.namedTime().isEmpty()) {
                    throw new SstkitException(
                            other.path()
                                    + " was loaded without --timestamp-from-name, so "
                                    + each.input().name()
                                    + " could lose to it whatever its date. Nothing was loaded.\n"
                                    + "Load the whole series with that option into a new --out.");
                }
            }
        }
        return recorded.stream().flatMap(file -> file.namedTime().stream().boxed()).toList();
    }

    /** In the order of their names. Of a file that has grown, only the new records. */
    public List<Input> toLoad() {
        return chosen.stream().map(Chosen::input).toList();
    }

    /** The files that were loaded before. */
    public List<String> skipped() {
        return skipped;
    }

    /** Those of the skipped files that were loaded under another name, with that name. */
    public Map<String, String> copies() {
        return copies;
    }

    /** A file that is still being written, and all new ones that follow it. */
    public List<String> waiting() {
        return waiting;
    }

    /**
     * Fails if a file has changed since it was chosen, as what was read is then not what is
     * recorded.
     */
    public void recordIn(Change change, boolean isNamed, Function<Input, Place> timesOf) {
        for (Chosen each : chosen) {
            if (each.file().hasChanged()) {
                throw new SstkitException(
                        each.input().name()
                                + " changed while it was being loaded, so nothing was loaded.\n"
                                + "Run again once it is complete.");
            }
            Place times = timesOf.apply(each.input());
            change.state(
                    each.entry().entry(),
                    each.entry().value(isNamed, times.time(), times.doubtTo()));
        }
    }
}
