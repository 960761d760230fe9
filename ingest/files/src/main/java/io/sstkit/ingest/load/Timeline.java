package io.sstkit.ingest.load;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.ingest.input.Input;
import io.sstkit.ingest.load.rejects.Mending;
import io.sstkit.ingest.load.rejects.Place;
import io.sstkit.writer.mutation.TimeSteps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
}
