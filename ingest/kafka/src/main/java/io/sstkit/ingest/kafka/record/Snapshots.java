package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices a snapshot that follows earlier events of its connector. A connector takes one if it was
 * stopped during the last, or has lost its offsets, and then skips the changes since. A snapshot
 * deletes nothing, so the rows that were deleted or moved meanwhile would live on.
 *
 * <p>Debezium marks only the first and the last row of each table. Either may be in a partition
 * that had nothing yet, so both are checked. An incremental snapshot skips no changes, and has no
 * such marks.
 */
final class Snapshots {
    /** How far back it looks for an event of the same connector, in a topic that has several. */
    private static final int BEHIND = 100;

    /**
     * An event's place in the source, copied out of its borrowed bytes.
     *
     * @param position in the source's log, which all rows of a snapshot share; empty if not given
     */
    private record Place(
            @Nullable String connector, String position, long millis, boolean isSnapshot) {
        static Place of(Event event) {
            String mark = event.about("snapshot");
            return new Place(
                    event.about("name"),
                    Stream.of("lsn", "file", "pos")
                            .map(event::about)
                            .filter(Objects::nonNull)
                            .collect(Collectors.joining(" ")),
                    event.number("ts_ms"),
                    mark != null && !mark.equals("false"));
        }
    }

    private final Supplier<Struct.Reader> readers;

    Snapshots(Supplier<Struct.Reader> readers) {
        this.readers = readers;
    }

    /** Takes an envelope or a flattened row, which may be of a snapshot. */
    void check(Struct value, Message message) {
        Event event = Event.of(value, message);
        String mark = String.valueOf(event.about("snapshot"));
        boolean isFirst = mark.startsWith("first");
        if (!(isFirst || mark.startsWith("last"))
                || message.offset() == 0
                || message.facts().isFirstOffset(message.offset())) {
            return;
        }
        Place here = Place.of(event);
        List<Place> earlier = placesBefore(message);
        Place last = null;
        for (Place place : earlier) {
            last = Objects.equals(place.connector, here.connector) ? place : last;
        }
        // With nothing before it, either what was read has expired, or compaction has taken the
        // rest of this snapshot.
        if (earlier.isEmpty()
                ? isFirst || message.gap() == Message.Gap.NONE
                : isNewSnapshot(here, isFirst, last)) {
            message.log().reportSnapshot(message.partition, message.offset());
        }
    }

    private static boolean isNewSnapshot(Place here, boolean isFirst, @Nullable Place last) {
        if (last == null) {
            return false;
        }
        if (last.isSnapshot
                && (here.position.isEmpty() ? !isFirst : here.position.equals(last.position))) {
            return false;
        }
        // One that is no later than the event before it has only been delivered again.
        return here.millis == 0 || here.millis > last.millis;
    }

    private List<Place> placesBefore(Message message) {
        Struct.Reader values = readers.get();
        List<Place> places = new ArrayList<>();
        message.readPartition(
                Math.max(0, message.offset() - BEHIND),
                message.offset(),
                other -> {
                    try {
                        Struct value = other.value().isNull() ? null : values.open(other.value());
                        if (value != null && !value.isNull()) {
                            places.add(Place.of(Event.of(value, other)));
                        }
                    } catch (MalformedValueException unreadable) {
                        // It has been set aside, and says nothing about this one.
                    }
                });
        return places;
    }
}
