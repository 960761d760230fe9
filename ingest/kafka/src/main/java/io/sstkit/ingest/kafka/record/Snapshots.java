package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices a snapshot that follows earlier events of its table. A connector takes one if it was
 * stopped during the last, or has lost its offsets, and then skips the changes since. A snapshot
 * deletes nothing, so the rows that were deleted or moved meanwhile would live on.
 *
 * <p>Debezium marks only the first and the last row of each table. Either may be in a partition
 * that had nothing yet, so both are checked. An incremental snapshot skips no changes, and has no
 * such marks.
 */
final class Snapshots {
    /** How far back it looks for an event of the same table, in a topic that has several. */
    private static final int BEHIND = 100;

    /** An event's place in the source, copied out of its borrowed bytes. */
    private record Place(List<String> table, long millis, long lsn, boolean isSnapshot) {
        static Place of(Event event) {
            return new Place(
                    Stream.of("name", "db", "schema", "table")
                            .map(field -> String.valueOf(event.about(field)))
                            .toList(),
                    event.number("ts_ms"),
                    event.number("lsn"),
                    !List.of("null", "false").contains(String.valueOf(event.about("snapshot"))));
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
            last = place.table.equals(here.table) ? place : last;
        }
        if (earlier.isEmpty() ? isFirst : isNewSnapshot(here, isFirst, last)) {
            message.log().reportSnapshot(message.partition, message.offset(), here.millis);
        }
    }

    private static boolean isNewSnapshot(Place here, boolean isFirst, @Nullable Place last) {
        if (last == null || (!isFirst && last.isSnapshot && last.lsn == here.lsn)) {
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
