package io.sstkit.ingest.load;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.row.Times;
import io.sstkit.ingest.input.FileName;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.input.NameDate;
import io.sstkit.ingest.load.rejects.Mending;
import io.sstkit.ingest.load.rejects.Place;
import io.sstkit.writer.mutation.TimeSteps;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Gives the records of a load their write times, once all are read. Usually they all get one. A
 * reject leaves a time free for when it is mended:
 *
 * <pre>
 * records:     a  b  (bad)  c  d  (bad)  e
 * write time:  T  T   T+2  T+4 T+4 T+6  T+8
 * </pre>
 */
final class Timeline {
    private static final long MICROS_PER_SECOND = 1_000_000;

    final TimeSteps steps;

    /** The places of the rejects, for each input that has any. */
    final List<List<Place>> rejects = new ArrayList<>();

    /** The write times of each input. */
    final Map<Input, Place> spans = new HashMap<>();

    /** The places of records that belong among older ones, by their times. */
    final Map<Long, Place> outOfTurn = new HashMap<>();

    Timeline(long loadTime) {
        steps = new TimeSteps(loadTime);
    }

    /**
     * Adds an input of an ordinary load.
     *
     * @param earliest the time that its name gives it, or the load's
     * @param isFixed whether the user has chosen the one time for all records
     */
    void add(InputCursor input, long earliest, boolean isFixed) {
        if (earliest >= steps.lastTime() + TimeSteps.GAP) {
            steps.add(input.firstSequence, earliest);
        } else if (outOfTurn.containsKey(steps.lastTime())) {
            steps.add(input.firstSequence, steps.lastTime() + TimeSteps.GAP);
        }
        long first = steps.lastTime();
        List<Place> places = new ArrayList<>();
        for (long sequence : input.rejects) {
            long time = steps.lastTime();
            places.add(isFixed ? Place.among(time, time) : Place.exactly(time + TimeSteps.GAP));
            steps.add(sequence, isFixed ? time : time + 2 * TimeSteps.GAP);
        }
        addRejects(places);
        spans.put(input.input, Place.among(first, steps.lastTime()));
    }

    /** Adds an input that may be late. It gets times of its own, by which its cells are known. */
    void addLate(InputCursor input, Place overtaking) {
        long first = steps.lastTime() + (spans.isEmpty() ? 0 : TimeSteps.GAP);
        add(input, first, false);
        for (long time = first; time <= steps.lastTime(); time += TimeSteps.GAP) {
            outOfTurn.put(time, new Place(time, overtaking.doubtFrom(), overtaking.doubtTo()));
        }
    }

    /** Adds a file of mended rejects. One that is still bad keeps its place. */
    void add(InputCursor input, Mending mending) {
        long[] records = input.records();
        List<Place> places = mending.placesOf(input.input, records.length);
        for (int i = 0; i < records.length; i++) {
            Place place = places.get(i);
            if (place.time() < steps.lastTime()) {
                throw new InvalidRequestException(
                        input.input.name()
                                + " has the same rejects as another input, so nothing was loaded."
                                + "\nGive only the files that the last summary named.");
            }
            steps.add(records[i], place.time());
            outOfTurn.merge(place.time(), place, Place::or);
        }
        addRejects(
                input.rejects.stream()
                        .map(sequence -> places.get(Arrays.binarySearch(records, sequence)))
                        .toList());
    }

    private void addRejects(List<Place> places) {
        if (!places.isEmpty()) {
            rejects.add(places);
        }
    }

    /**
     * The write times that the dates in the inputs' names stand for, oldest first.
     *
     * @param used the times of earlier files. A file goes above those of its own date.
     */
    static Map<Input, Long> timesFromNames(List<Input> inputs, List<Long> used, Instant now) {
        TreeSet<Long> taken = new TreeSet<>(used);
        List<Map.Entry<Input, Long>> times = new ArrayList<>();
        String user = "--timestamp-from-name";
        datesFromNames(inputs, user)
                .forEach(
                        (input, instant) -> {
                            if (instant.isAfter(now)) {
                                throw refusal(
                                        input,
                                        "is dated " + instant + ", which is ahead of the clock",
                                        user);
                            }
                            long time = Times.toMicros(instant);
                            Long last = taken.lower(time + MICROS_PER_SECOND);
                            times.add(
                                    Map.entry(
                                            input,
                                            last == null || last < time
                                                    ? time
                                                    : last + TimeSteps.GAP));
                        });
        times.sort(Comparator.comparing(Map.Entry::getValue));
        Map<Input, Long> ordered = new LinkedHashMap<>();
        times.forEach(entry -> ordered.put(entry.getKey(), entry.getValue()));
        return ordered;
    }

    /**
     * The dates in the inputs' names, in UTC.
     *
     * @param user what needs them, for messages
     */
    static Map<Input, Instant> datesFromNames(List<Input> inputs, String user) {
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
