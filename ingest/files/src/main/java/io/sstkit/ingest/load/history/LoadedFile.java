package io.sstkit.ingest.load.history;

import io.sstkit.ingest.input.FileName;
import io.sstkit.ingest.load.rejects.Place;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A file that a table directory has been given, as one of its state entries has it.
 *
 * <pre>
 * file:NUMBER               DIGEST LENGTH MODE NAMED-TIME FIRST-TIME LAST-TIME LINE,LINE... PATH//STAMP
 * loaded:DIGEST:NAME[/2]    STAMP         by the first release; the digest is of the stored bytes
 * STAMP                     SIZE MODIFIED STATUS-CHANGED FILE-KEY NAME
 * </pre>
 *
 * @param number counts the files in the order of loading; 0 for all of the first release
 * @param mode whether it was loaded as writes or as deletions
 * @param namedTime its highest write time, if that came from the date in its name
 * @param times the write times of its records that have none of their own
 * @param lines hashes of some of its first lines; empty if they are not known
 * @param path its {@linkplain io.sstkit.ingest.input.Input#seriesPath path in its series}
 * @param stamp changes whenever the file does
 */
record LoadedFile(
        long number,
        String digest,
        long length,
        String mode,
        OptionalLong namedTime,
        Place times,
        List<String> lines,
        String path,
        FileName name,
        String stamp) {
    static final String UNKNOWN = "-";
    static final Place ANY_TIME = Place.among(0, Long.MAX_VALUE);

    private static final String PREFIX = "file:";
    private static final String OLD_PREFIX = "loaded:";

    /** Oldest first. */
    static List<LoadedFile> allIn(Map<String, String> state) {
        List<LoadedFile> files = new ArrayList<>();
        state.forEach(
                (entry, value) -> {
                    if (entry.startsWith(PREFIX)) {
                        files.add(parse(Long.parseLong(entry.substring(PREFIX.length())), value));
                    } else if (entry.startsWith(OLD_PREFIX)) {
                        files.add(parseOld(entry.replaceAll("/\\d+$", "").split(":", 3), value));
                    }
                });
        files.sort(Comparator.comparing(LoadedFile::number).thenComparing(LoadedFile::modified));
        return files;
    }

    private static LoadedFile parse(long number, String value) {
        String[] fields = value.split(" ", 8);
        // No path starts with a slash or has two in a row.
        String[] names = fields[7].split("//", 2);
        return new LoadedFile(
                number,
                fields[0],
                Long.parseLong(fields[1]),
                fields[2],
                fields[3].equals(UNKNOWN)
                        ? OptionalLong.empty()
                        : OptionalLong.of(Long.parseLong(fields[3])),
                Place.among(Long.parseLong(fields[4]), Long.parseLong(fields[5])),
                fields[6].isEmpty() ? List.of() : List.of(fields[6].split(",", -1)),
                names[0],
                new FileName(names[0]),
                names[1]);
    }

    private static LoadedFile parseOld(String[] entry, String stamp) {
        long size = Long.parseLong(stamp.split(" ", 2)[0]);
        return new LoadedFile(
                0,
                entry[1],
                size,
                UNKNOWN,
                OptionalLong.empty(),
                ANY_TIME,
                List.of(),
                entry[2],
                new FileName(entry[2]),
                stamp);
    }

    String entry() {
        return PREFIX + number;
    }

    String value(boolean isNamed, long first, long last) {
        return String.join(
                " ",
                digest,
                Long.toString(length),
                mode,
                isNamed ? Long.toString(last) : UNKNOWN,
                Long.toString(first),
                Long.toString(last),
                String.join(",", lines),
                path + "//" + stamp);
    }

    boolean isOfFirstRelease() {
        return number == 0;
    }

    Instant modified() {
        return Instant.parse(stamp.split(" ", 3)[1]);
    }

    /** The first release recorded no folders. This adds those in which the file is found. */
    LoadedFile foundAt(String newPath) {
        return new LoadedFile(
                number,
                digest,
                length,
                mode,
                namedTime,
                times,
                lines,
                newPath,
                new FileName(newPath),
                stamp);
    }
}
