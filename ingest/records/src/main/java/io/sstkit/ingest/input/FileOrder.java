package io.sstkit.ingest.input;

import io.sstkit.core.error.InvalidRequestException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The order in which files are loaded, and so which of them wins: the later. */
public final class FileOrder {
    private static final long COPY_MILLIS = 2000;

    private FileOrder() {}

    /**
     * Sorts as {@link #byPath} does, but puts rotated logs oldest first. logrotate makes log.csv.1
     * of the older file, and wget gives that name to the newer, so their times decide.
     */
    public static List<Input> sort(List<Input> inputs, Function<Input, String> pathOf) {
        List<Input> sorted = new ArrayList<>(byPath(inputs, pathOf));
        for (int start = 0, end = 1; end < sorted.size(); start = end++) {
            String first = pathOf.apply(sorted.get(start));
            String log = FileName.withoutRotation(first);
            while (end < sorted.size() && isRotated(pathOf.apply(sorted.get(end)), log)) {
                end++;
            }
            if (end - start > 1
                    && isNewestFirst(
                            sorted.get(start),
                            sorted.get(end - 1),
                            FileName.rotationOf(first) == 0)) {
                Collections.reverse(sorted.subList(start, end));
            }
        }
        return sorted;
    }

    /** Files that were copied together have about one time, so a small lead proves nothing. */
    private static boolean isNewestFirst(Input first, Input last, boolean hasLiveLog) {
        long lead = first.modifiedMillis() - last.modifiedMillis();
        if (!hasLiveLog) {
            // Numbers without a live log beside them usually count the parts of one file.
            return lead > COPY_MILLIS;
        }
        if (lead < 0 && lead >= -COPY_MILLIS) {
            throw new InvalidRequestException(
                    """
                    %s may be an older log that was rotated, or a later download of %s.
                    Their times are too close to tell. Wait two seconds and touch the later one.\
                    """
                            .formatted(last.name(), first.name()));
        }
        return lead >= 0;
    }

    private static boolean isRotated(String path, String log) {
        return FileName.rotationOf(path) > 0 && FileName.withoutRotation(path).equals(log);
    }

    /**
     * Sorts by path, with numbers as numbers and dates as dates.
     *
     * @throws InvalidRequestException if the order depends on whether days or months come first
     */
    static <T> List<T> byPath(List<T> files, Function<T, String> pathOf) {
        if (files.size() < 2) {
            return files;
        }
        List<Sortable<T>> all = files.stream().map(f -> Sortable.of(f, pathOf.apply(f))).toList();
        // Beside 10101999.csv, 10102000.csv is a number too, and not the 10th of October.
        Set<String> numbered =
                all.stream()
                        .filter(item -> item.dates().isEmpty())
                        .map(item -> FileName.pattern(item.name()))
                        .collect(Collectors.toSet());
        List<Sortable<T>> items =
                all.stream()
                        .map(
                                item ->
                                        numbered.contains(FileName.pattern(item.name()))
                                                ? item.undated()
                                                : item)
                        .toList();
        List<List<Sortable<T>>> orders = new ArrayList<>();
        for (boolean dayFirst :
                NameDate.readings(items.stream().flatMap(item -> item.dates().stream()).toList())) {
            record Keyed<U>(String key, Sortable<U> item) {}
            orders.add(
                    items.stream()
                            .map(item -> new Keyed<>(item.key(dayFirst), item))
                            .sorted(Comparator.comparing(Keyed::key))
                            .map(Keyed::item)
                            .toList());
        }
        List<Sortable<T>> order = orders.get(0);
        for (int i = 0; i < order.size(); i++) {
            String one = order.get(i).path();
            String other = orders.get(orders.size() - 1).get(i).path();
            if (!one.equals(other)) {
                throw new InvalidRequestException(
                        ("%s comes before %s if their dates start with the day, and after it if they"
                                        + " start with the month. The later file wins, so nothing was"
                                        + " loaded.\nRename the files with the year first, as in"
                                        + " 2026-03-04.")
                                .formatted(one, other));
            }
        }
        return order.stream().map(Sortable::file).toList();
    }

    /** A path, and the same without the mark of a copy. */
    private record Sortable<T>(T file, String path, String name, List<NameDate> dates) {
        static <T> Sortable<T> of(T file, String path) {
            String name = FileName.withoutCopyMark(path);
            return new Sortable<>(file, path, name, NameDate.allIn(name));
        }

        Sortable<T> undated() {
            return new Sortable<>(file, path, name, List.of());
        }

        /** Folders sort as a whole, and a second download sorts after the first. */
        String key(boolean dayFirst) {
            StringBuilder text = new StringBuilder(name);
            for (int i = dates.size() - 1; i >= 0; i--) {
                NameDate date = dates.get(i);
                text.replace(date.start(), date.dayEnd(), date.sortableDay(dayFirst));
            }
            text.append(FileName.ANY).append(path.length()).append(FileName.ANY).append(path);
            return FileName.NUMBER
                    .matcher(text.toString().replace('/', '\1'))
                    .replaceAll(number -> byValue(number.group()));
        }

        /** A longer number is a greater one, so its length goes first. */
        private static String byValue(String digits) {
            String number = new BigInteger(digits).toString();
            return String.format(Locale.ROOT, "%03d%s", number.length(), number);
        }
    }
}
