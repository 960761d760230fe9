package io.sstkit.ingest.load;

import static java.util.Objects.requireNonNull;

import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a directory's state holds of the files that it has been given.
 *
 * <pre>
 * entry: loaded:SHA-256:NAME, then /2 and so on for further files of that name and content
 * stamp: SIZE MODIFIED STATUS-CHANGED FILE-KEY NAME
 * </pre>
 */
final class LoadRecords {
    private static final String PREFIX = "loaded:";
    private static final Pattern ENTRY = Pattern.compile(PREFIX + "(\\w+):([^/]*)(/\\d+)?");

    private record Version(String entry, String digest, String name, String stamp) {
        Instant modified() {
            return Instant.parse(stamp.split(" ", 3)[1]);
        }
    }

    private final Map<String, Version> byEntry = new HashMap<>();
    private final Map<String, List<Version>> byName = new HashMap<>();

    LoadRecords(Map<String, String> state) {
        state.forEach(this::add);
    }

    private void add(String entry, String stamp) {
        Matcher parts = ENTRY.matcher(entry);
        if (parts.matches()) {
            Version version = new Version(entry, parts.group(1), parts.group(2), stamp);
            byEntry.put(entry, version);
            byName.computeIfAbsent(version.name(), name -> new ArrayList<>()).add(version);
        }
    }

    /** Takes the first entry for this content and name that is not yet taken. */
    static String takeEntry(String digest, String name, Set<String> taken) {
        String first = PREFIX + digest + ":" + name;
        String entry = first;
        for (int twin = 2; !taken.add(entry); twin++) {
            entry = first + "/" + twin;
        }
        return entry;
    }

    static String stamp(BasicFileAttributes file, Object statusChanged, String name) {
        return file.size()
                + " "
                + file.lastModifiedTime()
                + " "
                + statusChanged
                + " "
                + file.fileKey()
                + " "
                + name;
    }

    /**
     * Whether a file that equals this recorded one is new all the same, as when a state.csv says
     * "on", then "off", then "on" again: other content was loaded under its name, written after the
     * recorded file and before this one. A file that is only moved keeps its time.
     *
     * @param laterOrCopied the entries that say nothing about this file: those of the run's later
     *     files, which win over it anyway, and of copies, since it may have been copied with them
     */
    boolean hasChangedBack(String entry, Instant modified, Set<String> laterOrCopied) {
        Version recorded = requireNonNull(byEntry.get(entry));
        if (!modified.isAfter(recorded.modified())) {
            return false;
        }
        for (Version other : requireNonNull(byName.get(recorded.name()))) {
            if (!other.digest().equals(recorded.digest())
                    && !laterOrCopied.contains(other.entry())
                    && other.modified().isAfter(recorded.modified())
                    && other.modified().isBefore(modified)) {
                return true;
            }
        }
        return false;
    }
}
