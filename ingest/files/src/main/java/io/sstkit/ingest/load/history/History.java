package io.sstkit.ingest.load.history;

import static java.util.Objects.requireNonNull;

import io.sstkit.ingest.input.FileName;
import io.sstkit.ingest.input.NameDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that have been loaded, and the rules that say what another file is to them. */
final class History {
    private final Index byDigest = new Index(LoadedFile::digest);
    private final Index byName = new Index(file -> file.name().plain());
    private final Index bySeries = new Index(file -> file.name().series());
    private final Index byUndated = new Index(file -> file.name().withoutDate());
    private final Index bySource = new Index(file -> file.name().source());

    /** Files by some key, oldest first. */
    private record Index(Function<LoadedFile, String> key, Map<String, List<LoadedFile>> files) {
        Index(Function<LoadedFile, String> key) {
            this(key, new HashMap<>());
        }

        void add(LoadedFile file) {
            files.computeIfAbsent(key.apply(file), unused -> new ArrayList<>()).add(file);
        }

        List<LoadedFile> like(LoadedFile file) {
            return files.getOrDefault(key.apply(file), List.of());
        }
    }

    void add(LoadedFile file) {
        Stream.of(byDigest, byName, bySeries, byUndated, bySource).forEach(each -> each.add(file));
    }

    /** What was last loaded under this name. */
    @Nullable LoadedFile lastVersion(FileName name) {
        List<LoadedFile> versions = byName.files().getOrDefault(name.plain(), List.of());
        return versions.isEmpty() ? null : versions.get(versions.size() - 1);
    }

    /**
     * The loaded file whose name a rotation may have made this one from, as log-20260304.csv.gz and
     * log.csv.1 are made from log.csv.
     */
    @Nullable LoadedFile beforeRotation(FileName name) {
        String stem = name.beforeRotation();
        LoadedFile old = stem == null ? null : lastVersion(new FileName(stem));
        // Once this series has gone on past it, a file that starts the same is new.
        List<LoadedFile> series = bySeries.files().getOrDefault(name.series(), List.of());
        return old == null
                        || old.length() == 0
                        || series.stream().anyMatch(each -> each.number() > old.number())
                ? null
                : old;
    }

    /**
     * The loaded file that this one repeats, or null if it is new.
     *
     * @param storedDigest of its bytes before decompression
     * @param hasNamesake whether another input has the same plain name
     */
    @Nullable LoadedFile originalOf(LoadedFile file, String storedDigest, boolean hasNamesake) {
        List<LoadedFile> equal =
                Stream.of(file.digest(), storedDigest)
                        .distinct()
                        .flatMap(key -> byDigest.files().getOrDefault(key, List.of()).stream())
                        .filter(each -> each.isOfFirstRelease() || each.mode().equals(file.mode()))
                        .toList();
        LoadedFile last = lastVersion(file.name());
        for (LoadedFile each : equal) {
            if (last != null && each.name().plain().equals(file.name().plain())) {
                // A state.csv may say "on", "off" and "on" again. An old version that is only moved
                // back keeps its time, and one that is copied with the newer one is not alone.
                boolean hasChangedBack =
                        !equal.contains(last)
                                && !file.modified().isBefore(last.modified())
                                && !hasNamesake;
                return hasChangedBack ? null : each;
            }
        }
        for (LoadedFile each : equal) {
            if (hasSamePlace(each, file)) {
                // A renamed series goes on under its new name.
                bySeries.add(file);
                return each;
            }
        }
        return equal.isEmpty() || continuesSeries(file, equal) ? null : equal.get(0);
    }

    /** A daily list of deletions may be the same on two days, and must be applied on both. */
    private boolean continuesSeries(LoadedFile file, List<LoadedFile> equal) {
        List<LoadedFile> series = bySeries.like(file);
        boolean isOtherDay =
                file.name().date() != null
                        && series.stream().anyMatch(equal::contains)
                        && equal.stream().noneMatch(each -> isSameDay(each, file));
        return isOtherDay
                || (!series.isEmpty() && series.stream().allMatch(each -> isBefore(each, file)));
    }

    private static boolean isBefore(LoadedFile one, LoadedFile other) {
        return one.name().date() == null || isSameDay(one, other)
                ? one.name().compareNumbers(other.name()) < 0
                : date(one).read(true).isBefore(date(other).read(true));
    }

    /** Whether two files have the same date and numbers, whatever else their names say. */
    private static boolean hasSamePlace(LoadedFile one, LoadedFile other) {
        boolean hasSameNumbers = one.name().compareNumbers(other.name()) == 0;
        if (one.name().date() == null || other.name().date() == null) {
            return hasSameNumbers;
        }
        return isSameDay(one, other)
                && (hasSameNumbers || !one.name().series().equals(other.name().series()));
    }

    private static boolean isSameDay(LoadedFile one, LoadedFile other) {
        return one.name().date() != null
                && other.name().date() != null
                && date(one).read(true).equals(date(other).read(true));
    }

    /** The loaded files whose names differ from this dated one only in the date. */
    List<LoadedFile> datedSeries(LoadedFile file) {
        List<LoadedFile> own = byUndated.like(file);
        return own.isEmpty() ? bySource.like(file) : own;
    }

    /**
     * A loaded file that should win over this one, or null.
     *
     * @param reloaded the plain names of the files that are loaded whole with it
     */
    @Nullable LoadedFile overtaken(LoadedFile file, Content content, Set<String> reloaded) {
        if (file.length() == 0) {
            return null;
        }
        List<LoadedFile> later = new ArrayList<>();
        LoadedFile last = lastVersion(file.name());
        if (file.name().date() != null) {
            List<LoadedFile> series = datedSeries(file);
            List<NameDate> dates =
                    Stream.concat(series.stream(), Stream.of(file)).map(History::date).toList();
            for (boolean dayFirst : NameDate.readings(dates)) {
                series.stream()
                        .filter(
                                each ->
                                        date(each)
                                                .read(dayFirst)
                                                .isAfter(date(file).read(dayFirst)))
                        .forEach(later::add);
            }
        }
        // A numbered name may be used again for new data. Only records that remain are old.
        if (last != null
                && content.appendedTo() == null
                && (last.isOfFirstRelease()
                        || !Collections.disjoint(last.lines(), content.lines()))) {
            bySeries.like(file).stream()
                    .filter(each -> each.name().compareNumbers(file.name()) > 0)
                    .filter(each -> file.name().date() == null || isSameDay(each, file))
                    .filter(each -> each.number() >= last.number())
                    .forEach(later::add);
        }
        // An empty file has nothing to lose, and one that is loaded again after this one wins
        // anyway.
        later.removeIf(each -> each.length() == 0 || reloaded.contains(each.name().plain()));
        return later.isEmpty() ? null : later.get(later.size() - 1);
    }

    /**
     * The loaded files that should win over this one, if it is new to its series or has grown:
     * those with higher numbers, and the successor of a rotated log. The numbers may count
     * deliveries or name stores, so only the records can show a harm.
     */
    List<LoadedFile> newerThan(LoadedFile file, boolean hasGrown, History withThisRun) {
        List<LoadedFile> series =
                bySeries.like(file).stream()
                        .filter(each -> file.name().date() == null || isSameDay(each, file))
                        .toList();
        // Files that grow side by side, such as the logs of two servers, follow no order.
        boolean hasPlace =
                hasGrown
                        ? series.stream().noneMatch(each -> withThisRun.hasGrownBeside(each, file))
                        : series.stream()
                                .noneMatch(each -> each.name().compareNumbers(file.name()) == 0);
        return series.stream()
                .filter(each -> file.length() > 0 && each.length() > 0 && !file.name().hasUuid())
                .filter(
                        each ->
                                (hasPlace && each.name().compareNumbers(file.name()) > 0)
                                        || (!hasGrown && isSuccessor(each, file)))
                .toList();
    }

    /** Whether it has a higher number, and has been loaded in several versions. */
    private boolean hasGrownBeside(LoadedFile one, LoadedFile other) {
        return one.name().compareNumbers(other.name()) > 0 && byName.like(one).size() > 1;
    }

    private static boolean isSuccessor(LoadedFile one, LoadedFile rotated) {
        return FileName.rotationOf(rotated.path()) > FileName.rotationOf(one.path())
                && one.name().plain().equals(rotated.name().plain())
                && one.modified().isAfter(rotated.modified());
    }

    private static NameDate date(LoadedFile file) {
        return requireNonNull(file.name().date());
    }
}
