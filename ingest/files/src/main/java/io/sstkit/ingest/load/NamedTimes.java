package io.sstkit.ingest.load;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import io.sstkit.ingest.input.FileName;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.NameDate;
import io.sstkit.writer.mutation.TimeSteps;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The times that inputs have from the dates in their names. */
final class NamedTimes {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private NamedTimes() {}

    /**
     * The write times that the dates in the inputs' names stand for, oldest first.
     *
     * @param used the times of earlier files. A file goes above those of its own date.
     */
    static Map<Input, Long> writeTimesOf(List<Input> inputs, List<Long> used, Instant now) {
        TreeSet<Long> taken = new TreeSet<>(used);
        Map<Input, Long> times = new LinkedHashMap<>();
        String user = "--timestamp-from-name";
        for (Map.Entry<Input, Instant> dated : datesOf(inputs, user).entrySet()) {
            if (dated.getValue().isAfter(now)) {
                throw refusal(
                        dated.getKey(),
                        "is dated " + dated.getValue() + ", which is ahead of the clock",
                        user);
            }
            long time = Times.toMicros(dated.getValue());
            Long last = taken.lower(time + MICROS_PER_SECOND);
            times.put(dated.getKey(), last == null || last < time ? time : last + TimeSteps.GAP);
        }
        Map<Input, Long> ordered = new LinkedHashMap<>();
        times.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEachOrdered(entry -> ordered.put(entry.getKey(), entry.getValue()));
        return ordered;
    }

    /**
     * The dates in the inputs' names, in UTC.
     *
     * @param user what needs them, for messages
     */
    static Map<Input, Instant> datesOf(List<Input> inputs, String user) {
        Map<Input, NameDate> dates = new LinkedHashMap<>();
        for (Input input : inputs) {
            NameDate date = new FileName(input.seriesPath()).date();
            if (date == null) {
                throw refusal(input, "has no full date in its name or its folders", user);
            }
            dates.put(input, date);
        }
        List<Boolean> readings = NameDate.readings(List.copyOf(dates.values()));
        Map<Input, Instant> instants = new LinkedHashMap<>();
        dates.forEach(
                (input, date) -> {
                    if (readings.stream().map(date::read).distinct().count() > 1) {
                        throw refusal(
                                input,
                                "has a date that may start with the day or with the month",
                                user);
                    }
                    instants.put(input, date.read(readings.get(0)).toInstant(ZoneOffset.UTC));
                });
        return instants;
    }

    private static InvalidRequestException refusal(Input input, String fault, String user) {
        return new InvalidRequestException(
                input.name()
                        + " "
                        + fault
                        + ", so "
                        + user
                        + " cannot date it. Nothing was loaded.\n"
                        + "Name it with its date in UTC and the year first, as in 2026-03-04.");
    }
}
