package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.mapping.MutationBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of values in JSON or Avro. Each may be a plain row, one of Debezium's envelopes, or
 * an event that has been flattened into its row.
 */
final class StructValues implements RecordDecoder.Meaning {
    /** What the values of a topic are. */
    private enum Shape {
        PLAIN,
        ENVELOPE,
        /** A deletion is only a null value. */
        FLATTENED,
        /** A deletion is a row that says so, which a null value may follow. */
        REWRITTEN
    }

    private static final int LOOK_AHEAD = 10_000;

    private final Formats.Value format;
    private final Struct.Reader values;
    private final Routes routes;
    private final Keys keys;
    private final BiConsumer<Struct, MutationBuilder> plain;
    private final MappedFields mapped;
    private final Supplier<Changes> newChanges;
    private @Nullable Changes changes;

    /** That of the last value. A decoder serves one topic. */
    private @Nullable Shape topicShape;

    private @Nullable Object lastSchema;
    private Shape shapeOfLastSchema = Shape.PLAIN;

    StructValues(
            Formats formats,
            Struct.Reader values,
            Routes routes,
            BiConsumer<Struct, MutationBuilder> plain,
            Keys keys,
            Supplier<Changes> newChanges) {
        this.format = formats.value();
        this.values = values;
        this.routes = routes;
        this.keys = keys;
        this.plain = plain;
        this.mapped = new MappedFields(routes.value, formats);
        this.newChanges = newChanges;
    }

    @Override
    public boolean fill(Message message, Drafts drafts) {
        Struct value = open(message);
        if (value == null) {
            return fillTombstone(message, drafts.row);
        }
        Shape shape = shapeOf(value, message);
        topicShape = shape;
        message.isFromDebezium = shape != Shape.PLAIN;
        if (shape == Shape.ENVELOPE) {
            return changes().fillFromEnvelope(value, message, drafts);
        }
        if (shape != Shape.PLAIN || value.schema() != null) {
            mapped.check(value);
        }
        if (shape != Shape.PLAIN) {
            return changes().fillFromFlattened(value, plain, message, drafts);
        }
        drafts.decode(value, plain, drafts.row);
        keys.complete(message.key(), drafts.row);
        return true;
    }

    /** Null for a null value, which the JSON converter may have wrapped with a schema. */
    private @Nullable Struct open(Message message) {
        Struct value = message.value().isNull() ? null : values.open(message.value());
        return value != null && value.isNull() && value.schema() != null ? null : value;
    }

    private Changes changes() {
        if (changes == null) {
            changes = newChanges.get();
        }
        return changes;
    }

    private Shape shapeOf(Struct value, Message message) {
        boolean isTold =
                format == Formats.Value.DEBEZIUM
                        || format == Formats.Value.FLATTENED
                        || message.hasDebeziumHeader();
        if (!isTold && !value.mayBeEvent()) {
            return Shape.PLAIN;
        }
        if (value.schema() == null || value.schema() != lastSchema) {
            shapeOfLastSchema = shapeByFields(value);
            lastSchema = value.schema();
        }
        if (shapeOfLastSchema != Shape.PLAIN || !isTold || routes.takesWholeEvents()) {
            return shapeOfLastSchema;
        }
        if (format == Formats.Value.DEBEZIUM && !message.hasDebeziumHeader()) {
            throw new MalformedValueException(
                    "expected a Debezium change event, which has the field 'op'. For events that have"
                            + " been flattened, give --value-format flattened");
        }
        return Shape.FLATTENED;
    }

    private Shape shapeByFields(Struct value) {
        boolean isEnvelope =
                value.indexOf("op") != Struct.NONE
                        && (format == Formats.Value.DEBEZIUM
                                || (value.indexOf("after") != Struct.NONE
                                        && value.indexOf("before") != Struct.NONE
                                        && value.indexOf("source") != Struct.NONE));
        if (isEnvelope) {
            return routes.takesWholeEvents() ? Shape.PLAIN : Shape.ENVELOPE;
        }
        if (value.indexOf(Event.DELETED) != Struct.NONE) {
            return Shape.REWRITTEN;
        }
        boolean isFlattened =
                value.indexOf(Event.OP) != Struct.NONE || value.connectName().endsWith(".Value");
        return isFlattened && !routes.takesWholeEvents() ? Shape.FLATTENED : Shape.PLAIN;
    }

    /** A null value means what the values around it say. */
    private boolean fillTombstone(Message message, MutationBuilder draft) {
        Shape shape = topicShape == null ? shapeBefore(message) : topicShape;
        topicShape = shape;
        message.isFromDebezium = shape != Shape.PLAIN;
        if (shape == Shape.PLAIN) {
            Upserts.delete(message, keys, draft);
            return true;
        }
        return changes()
                .fillFromTombstone(
                        message, shape != Shape.FLATTENED, () -> isAfterDelete(message), draft);
    }

    private boolean isAfterDelete(Message tombstone) {
        return firstAround(
                        tombstone, 0, (value, before) -> "d".equals(Event.of(value, before).op()))
                .orElse(false);
    }

    /** A run may start between a delete event and the null that follows it. */
    private Shape shapeBefore(Message tombstone) {
        if (format == Formats.Value.DEBEZIUM) {
            return Shape.ENVELOPE;
        }
        // If compaction has taken the record before it, those after it must tell.
        int ahead = tombstone.gap().followsCompaction() ? LOOK_AHEAD : 0;
        return firstAround(tombstone, ahead, this::shapeOf)
                .orElse(
                        format == Formats.Value.FLATTENED || tombstone.hasDebeziumHeader()
                                ? Shape.FLATTENED
                                : Shape.PLAIN);
    }

    /** Asks about the value just before a null or, failing that, the first one so far ahead. */
    private <T> Optional<T> firstAround(
            Message tombstone, int ahead, BiFunction<Struct, Message, T> question) {
        List<T> answers = new ArrayList<>();
        tombstone.readPartition(
                tombstone.offset() - 1,
                tombstone.offset() + ahead,
                other -> {
                    try {
                        Struct value = answers.isEmpty() ? open(other) : null;
                        if (value != null) {
                            answers.add(question.apply(value, other));
                        }
                    } catch (MalformedValueException unreadable) {
                        // That record is judged when it is its turn. It tells nothing about this
                        // one.
                    }
                });
        return answers.stream().findFirst();
    }
}
