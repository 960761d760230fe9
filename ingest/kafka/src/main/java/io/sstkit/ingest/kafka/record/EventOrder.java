package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses the change events that need an order or a history which Kafka has not kept. */
final class EventOrder {
    private EventOrder() {}

    static MalformedValueException missed(String what) {
        return new MalformedValueException(
                "the topic's compaction may have removed "
                        + what
                        + ". Consume into a new directory, and give the topic a"
                        + " min.compaction.lag.ms above the daemon's longest pause");
    }

    /**
     * Kafka dates a null later than the event before it, and perhaps than the row's next insert.
     */
    static void requireDeleteEvent(Message tombstone, boolean namesRow) {
        String what =
                "the event with the __timestamp of this deletion, which could then hide a later row";
        if (tombstone.gap() == Message.Gap.MISSED) {
            throw missed(what);
        }
        if (tombstone.gap() == Message.Gap.HARMLESS && namesRow) {
            throw new MalformedValueException(
                    "the topic's compaction may have removed "
                            + what
                            + ". Consume into a new directory, and leave __timestamp out of the mapping");
        }
    }

    /**
     * If a row moved from A to B and then to C, compaction may leave only the second update, and
     * the row at A lives on. The gap may be of any row, so it counts before any event.
     */
    static void requireFixedKey(List<String> changeable) {
        if (!changeable.isEmpty()) {
            throw missed(
                    "a change of "
                            + String.join(",", changeable)
                            + " before this event, so a row could live on under its old key");
        }
    }

    /**
     * A key that one row of the source gives up may go to another, in another partition. Kafka's
     * times are too coarse to keep this deletion from hiding that row.
     */
    static void requireOrderOfOwners(
            EventRows rows, Message message, @Nullable Struct key, boolean isFlattened) {
        boolean isOrdered = message.isInTotalOrder() || rows.routes().takesWriteTimeFromValue();
        if (!isOrdered && key != null && !rows.keyFields().holdAllOf(key)) {
            throw new MalformedValueException(
                    "this deletion could hide another row of the source that takes over its key, since Kafka keeps no order"
                            + " between partitions. Put the source's key into the table's primary key, or use a topic with one"
                            + " partition, or consume into a new directory with --mapping '__timestamp = value."
                            + (isFlattened
                                    ? "__ts_us, * = *' and add.fields=ts_us"
                                    : "ts_us, * = *'"));
        }
    }

    /**
     * The two halves of a change of the source's key go to the partitions of their keys. Unless
     * this table's key holds the source's, they may be about one row here, and then their order
     * decides.
     */
    static void requireOrder(EventRows rows, Message message, @Nullable Struct key) {
        if (!message.isInTotalOrder() && key != null && !rows.keyFields().holdAllOf(key)) {
            throw new MalformedValueException(
                    "the source's key has changed, by a delete and a create whose order Kafka does not keep between partitions."
                            + " Put the source's key into the table's primary key, or use a topic with one partition");
        }
    }
}
