package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Expected;
import io.sstkit.ingest.mapping.MutationBuilder;
import io.sstkit.ingest.mapping.RecordOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of Debezium's events. Each is about one row of the source, so none may delete more
 * than a row here, even where this table's key has more columns than the message's.
 */
final class Changes {
    /** The headers of the delete and the create that stand for a change of the source's key. */
    static final String NEW_KEY = "__debezium.newkey";

    static final String OLD_KEY = "__debezium.oldkey";

    static final String WHOLE_ROWS =
            "Have the source log whole rows (in PostgreSQL: REPLICA IDENTITY FULL)";
    private static final String REWRITE =
            ", and give ExtractNewRecordState delete.tombstone.handling.mode=rewrite";

    /** A part of the envelope that the mapping takes. */
    private record Part(Routes.EnvelopeRoute route, StructDecoder decoder, MappedFields mapped) {}

    private final EventRows enveloped;
    private final EventRows flattened;
    private final BiConsumer<Struct, MutationBuilder> envelopedRows;
    private final MappedFields mapped;
    private final List<Part> parts = new ArrayList<>();
    private final StructDecoder flattenedOldKey;
    private final Struct.Reader messageKeys;
    private final OldValues oldValues;
    private final Snapshots snapshots;

    /** The event that is being read. */
    private EventRows rows;

    private BiConsumer<Struct, MutationBuilder> decoder;
    private @Nullable Struct envelope;
    private boolean isDelete;

    Changes(
            EventRows enveloped,
            BiConsumer<Struct, MutationBuilder> envelopedRows,
            EventRows flattened,
            Struct.Reader messageKeys,
            OldValues oldValues,
            Snapshots snapshots,
            Formats formats) {
        this.enveloped = enveloped;
        this.flattened = flattened;
        this.messageKeys = messageKeys;
        this.oldValues = oldValues;
        this.snapshots = snapshots;
        this.envelopedRows = envelopedRows;
        flattenedOldKey =
                new StructDecoder(flattened.routes().oldKey(), Optional.empty(), formats.source());
        mapped =
                new MappedFields(enveloped.routes().value, formats).without(Routes.ENVELOPE_FIELDS);
        for (Routes.EnvelopeRoute route : enveloped.routes().envelopeRoutes()) {
            parts.add(
                    new Part(
                            route,
                            new StructDecoder(
                                    route.destination(), Optional.empty(), formats.source()),
                            new MappedFields(route.destination(), formats)));
        }
        rows = enveloped;
        decoder = envelopedRows;
    }

    /** Returns false if the event asks for nothing, as do the other methods that fill. */
    boolean fillFromEnvelope(Struct event, Message message, Drafts drafts) {
        rows = enveloped;
        decoder = envelopedRows;
        envelope = event;
        String op = String.valueOf(event.text(event.indexOf("op")));
        Struct before = event.struct(event.indexOf("before"));
        Struct after = event.struct(event.indexOf("after"));
        if (after != null) {
            mapped.check(after);
        }
        if (op.equals("r")) {
            snapshots.check(event, message);
        }
        return fill(op, before, after, message, drafts);
    }

    boolean fillFromFlattened(
            Struct row,
            BiConsumer<Struct, MutationBuilder> rowDecoder,
            Message message,
            Drafts drafts) {
        rows = flattened;
        decoder = rowDecoder;
        envelope = null;
        String op = Event.opOfFlattened(row, message);
        boolean isDeleted = Event.isDeleted(row, op);
        if (isDeleted && !rows.routes().storesDeletedFlag()) {
            return fill("d", row, null, message, drafts);
        }
        if (op == null || op.equals("r")) {
            snapshots.check(row, message);
        }
        // What does not say that it is an insert may be an update.
        return fill(op == null || isDeleted ? "u" : op, null, row, message, drafts);
    }

    /**
     * Returns false if the null value asks for nothing.
     *
     * @param isAfterDelete looks at the record before it, which is slow
     */
    boolean fillFromTombstone(
            Message message,
            boolean followsDeleteEvent,
            BooleanSupplier isAfterDelete,
            MutationBuilder draft) {
        rows = flattened;
        // After a delete event, this is only for the sake of the log's compaction. Dated by Kafka
        // among mapped times, it could hide a later insert. So it then counts only where compaction
        // may have removed that event.
        boolean isRedundant = followsDeleteEvent && message.gap().isEmpty();
        if (isRedundant && rows.routes().takesWriteTimeFromValue()) {
            return false;
        }
        // A key without field names need not be this table's, and might name another row.
        if (isRedundant
                && rows.keyFields().comeFromRow()
                && EventRows.isUnnamed(openKey(message), message)
                && (isDelete || isAfterDelete.getAsBoolean())) {
            return false;
        }
        if (!followsDeleteEvent && message.lastHeader(NEW_KEY) != null) {
            rows.nulls().check(null, null, null, message);
        }
        Struct key = followsDeleteEvent ? null : openKey(message);
        if (key != null) {
            oldValues.checkTombstone(message, key);
        }
        draft.setOperation(RecordOperation.DELETE);
        try {
            rows.keys().name(message.key(), draft);
        } catch (MalformedValueException e) {
            // The table need not have a column for each field of the source's key.
            if (isRedundant) {
                return false;
            }
            throw e;
        }
        boolean namesRow = rows.keys().namesRow(draft);
        if (!namesRow && message.gap() == Message.Gap.MISSED) {
            throw EventOrder.missed(
                    "the event that says which row this null deletes, so the row could live on");
        }
        if (followsDeleteEvent && rows.routes().takesWriteTimeFromValue()) {
            EventOrder.requireDeleteEvent(message, namesRow);
        }
        if (!namesRow && !followsDeleteEvent) {
            throw new MalformedValueException(
                    "the key of this deletion does not give the whole primary key of its row. "
                            + WHOLE_ROWS
                            + REWRITE);
        }
        return namesRow;
    }

    private boolean fill(
            String op,
            @Nullable Struct before,
            @Nullable Struct after,
            Message message,
            Drafts drafts) {
        isDelete = op.equals("d");
        if (message.offset() == 0) {
            message.facts().noteStart();
        }
        return switch (op) {
            case "c", "r", "u" -> {
                if (after == null) {
                    throw new MalformedValueException("the event has no row in 'after'");
                }
                write(op.equals("u"), before, after, message, drafts);
                yield true;
            }
            case "d" -> delete(before, message, drafts);
            case "t" ->
                    throw new MalformedValueException(
                            "the source table was truncated, which SSTables cannot say. Truncate"
                                    + " the target, and consume into a new directory with --from");
            default -> throw Expected.but("the op c, u, r or d", op);
        };
    }

    private void write(
            boolean isUpdate,
            @Nullable Struct before,
            Struct after,
            Message message,
            Drafts drafts) {
        rows.nulls().noteLargeValues(after, message.facts());
        decodeRow(after, message, drafts, drafts.row);
        if (message.gap() == Message.Gap.MISSED) {
            EventOrder.requireFixedKey(
                    rows.changeable(before, after, openKey(message), message, drafts));
        }
        boolean isRekeyed = message.lastHeader(OLD_KEY) != null;
        if (isRekeyed) {
            EventOrder.requireOrder(rows, message, openKey(message));
        }
        boolean isNewRow = isRekeyed || !isUpdate || moveRow(before, after, message, drafts);
        if (isUpdate && !isRekeyed) {
            Filler old =
                    envelope == null
                            ? new Filler(after, Event.BEFORE)
                            : before == null ? null : new Filler(before, "");
            rows.nulls().check(envelope, old, after, message);
        }
        String withheld = drafts.row.firstUnchanged();
        if (withheld != null && message.gap().followsCompaction()) {
            throw new MalformedValueException(
                    "the source left out the large, unchanged (TOASTed) value of "
                            + withheld
                            + ", and the topic's compaction may have removed the event that had it. "
                            + WHOLE_ROWS
                            + ", and consume a new snapshot from a new topic into a new directory");
        }
        if (isNewRow && withheld != null) {
            throw new MalformedValueException(
                    "the row has a new key, and the source left out its large, unchanged (TOASTed) value of "
                            + withheld
                            + ", which would be lost. "
                            + WHOLE_ROWS);
        }
    }

    /** Deletes the old row if the update changed this table's key. Returns whether it may have. */
    private boolean moveRow(@Nullable Struct before, Struct after, Message message, Drafts drafts) {
        Struct key = openKey(message);
        List<String> changeable = rows.changeable(before, after, key, message, drafts);
        // A table without a key can only be updated if its old rows are logged.
        if (changeable.isEmpty()
                || (before == null && envelope != null && message.key().isNull())) {
            return false;
        }
        drafts.startOld(message);
        if (before != null) {
            if (!oldValues.nameRow(new Filler(before, ""), changeable, envelope, message, key)) {
                return true;
            }
            decodeRow(before, message, drafts, drafts.old);
        } else if (envelope == null
                && changeable.stream()
                        .allMatch(name -> after.text(after.indexOf(Event.BEFORE + name)) != null)) {
            if (!oldValues.nameRow(
                    new Filler(after, Event.BEFORE), changeable, null, message, key)) {
                return true;
            }
            decodeRow(after, message, drafts, drafts.old);
            after.decode(flattenedOldKey, drafts.old);
        } else {
            String fields = String.join(",", changeable);
            throw new MalformedValueException(
                    "the event may be an update, and does not give the old value of "
                            + fields
                            + ", so the row could live on under its old key. "
                            + WHOLE_ROWS
                            + (envelope == null
                                    ? REWRITE
                                            + " and add.fields=op,lsn,snapshot,before."
                                            + String.join(",before.", changeable)
                                    : "")
                            + ". If no update changes that, give --immutable-fields "
                            + fields);
        }
        requireRow(drafts.old);
        if (rows.keys().nameSameRow(drafts.row, drafts.old)) {
            return false;
        }
        EventOrder.requireOrderOfOwners(rows, message, key, envelope == null);
        drafts.deleteOld();
        return true;
    }

    private boolean delete(@Nullable Struct before, Message message, Drafts drafts) {
        MutationBuilder draft = drafts.row;
        draft.setOperation(RecordOperation.DELETE);
        if (message.lastHeader(NEW_KEY) != null) {
            EventOrder.requireOrder(rows, message, openKey(message));
            if (before != null) {
                // The create that follows has no old row by which to check its nulls.
                rows.nulls().check(envelope, new Filler(before, ""), before, message);
            }
        }
        boolean isTimedByValue = rows.routes().takesWriteTimeFromValue();
        if (isTimedByValue) {
            // Sources fill in null or 0 for the old values that they do not log.
            draft.mutation().assignWriteTime(0);
        }
        if (before == null) {
            decodeRow(null, message, drafts, draft);
        } else if (!decodeDeleted(before, message, drafts)) {
            return false;
        }
        if (isTimedByValue && draft.mutation().writeTime() == 0) {
            throw new MalformedValueException(
                    "'before' has no value for __timestamp, so the deletion could miss its row or hide a later one. "
                            + WHOLE_ROWS
                            + ", or leave __timestamp out of the mapping");
        }
        if (!rows.keys().namesRow(draft)) {
            rows.keys().name(message.key(), draft);
        }
        requireRow(draft);
        return true;
    }

    /** Returns false if there is nothing to delete. */
    private boolean decodeDeleted(Struct before, Message message, Drafts drafts) {
        Struct key = openKey(message);
        Filler old = new Filler(before, "");
        if (key != null && !oldValues.keyNamesRow(old, envelope, message, key)) {
            return false;
        }
        List<String> outside = rows.keyFields().outsideKey(before, key);
        boolean isDecodedFirst = EventRows.mayBeSourcesKey(outside, before, key, message);
        if (isDecodedFirst) {
            decodeRow(before, message, drafts, drafts.row);
        }
        if (!outside.isEmpty() && !(isDecodedFirst && rows.isSourcesKey(message, drafts))) {
            if (message.gap() == Message.Gap.MISSED) {
                EventOrder.requireFixedKey(
                        outside.stream()
                                .filter(name -> !rows.keyFields().isImmutable(name))
                                .toList());
            }
            if (!oldValues.nameRow(old, outside, envelope, message, key)) {
                return false;
            }
            EventOrder.requireOrderOfOwners(rows, message, key, envelope == null);
        }
        if (!isDecodedFirst) {
            decodeRow(before, message, drafts, drafts.row);
        }
        return true;
    }

    private void decodeRow(
            @Nullable Struct row, Message message, Drafts drafts, MutationBuilder draft) {
        for (int i = 0; envelope != null && i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part.route.isInside()
                    || row == null
                    || row.find(part.route.field()) == Struct.NONE) {
                part.mapped.check(envelope);
                envelope.decode(part.decoder, draft);
            }
        }
        if (row != null) {
            drafts.decode(row, decoder, draft);
        }
        rows.keys().complete(message.key(), draft);
    }

    private @Nullable Struct openKey(Message message) {
        return message.key().isNull() ? null : messageKeys.open(message.key());
    }

    private void requireRow(MutationBuilder deletion) {
        if (!rows.keys().namesRow(deletion)) {
            throw new MalformedValueException(
                    "neither the key nor 'before' gives the whole primary key of the row to delete. "
                            + WHOLE_ROWS);
        }
    }
}
