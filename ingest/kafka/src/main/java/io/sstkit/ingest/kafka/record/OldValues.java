package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.kafka.record.Histories.Subject;
import io.sstkit.ingest.kafka.record.RowHistory.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses old values that may be {@link Filler}. Safe for use by many threads.
 *
 * <p>Invariant: an old value is used only if its own event proves it, or its own row's last event
 * gave it, or the user vouches for it. Other rows prove nothing, because the source can stop
 * logging whole rows between any two events.
 */
final class OldValues {
    private static final String NO_KEY =
            ", so the event does not give the whole primary key of the row to delete. ";

    private final boolean logsWholeRows;
    private final Histories histories;

    OldValues(boolean logsWholeRows, Histories histories) {
        this.logsWholeRows = logsWholeRows;
        this.histories = histories;
    }

    /**
     * Whether these fields name a row to delete. False if there is none, as for a repeated event.
     */
    boolean nameRow(
            Filler old,
            List<String> fields,
            @Nullable Struct envelope,
            Message event,
            @Nullable Struct key) {
        for (int i = 0; i < fields.size() && !logsWholeRows; i++) {
            if (!old.isReal(fields.get(i), key)
                    && !(event.key().isNull() && old.isRealWithoutKey(fields.get(i)))) {
                return Filler.isNeverSent(envelope, event) || ask(event, fields);
            }
        }
        return true;
    }

    /**
     * The same for a deletion's own key. That is filler if the source logs an index that lacks it,
     * and the old row then has values outside the key.
     */
    boolean keyNamesRow(Filler old, @Nullable Struct envelope, Message event, Struct key) {
        List<String> blanks = old.blanksOf(key);
        List<String> logged = logsWholeRows || blanks.isEmpty() ? List.of() : old.valuesBeside(key);
        if (logged.isEmpty()
                || old.isReal(blanks.get(0), key)
                || Filler.isNeverSent(envelope, event)) {
            return true;
        }
        // A zero may be part of the index too, so all fields must match.
        Verdict verdict = histories.judge(Subject.SOURCES_KEY, old.fieldsBeside(key), event);
        // Without a schema, the other values may be defaults, which would match no earlier event.
        if (!old.hasSchema() && blanks.size() < key.size() && verdict != Verdict.UNSEEN) {
            return true;
        }
        requireKey(verdict.isSafe(), blanks);
        return verdict == Verdict.CONFIRMED;
    }

    /** The same for a deletion that has only its key. A row with that key must have been seen. */
    void checkTombstone(Message tombstone, Struct key) {
        List<String> blanks = logsWholeRows ? List.of() : new Filler(key, "").blanksOf(key);
        if (!blanks.isEmpty() && !Filler.isNeverSent(null, tombstone)) {
            Verdict verdict = histories.judge(Subject.SOURCES_KEY, List.of(), tombstone);
            // Keys with a zero in one part are too common to doubt for their age alone.
            boolean isOnlyOld = verdict == Verdict.FORGOTTEN && blanks.size() < key.size();
            requireKey(verdict.isSafe() || isOnlyOld, blanks);
        }
    }

    private static void requireKey(boolean isReal, List<String> blanks) {
        if (!isReal) {
            throw new MalformedValueException(
                    "the old value of "
                            + String.join(", ", blanks)
                            + " may be filler, as under REPLICA IDENTITY USING INDEX of an index that lacks it,"
                            + " and no earlier event with this key has the same values. "
                            + Changes.WHOLE_ROWS
                            + ". If the key is real, and the source logged whole rows or no table"
                            + " here has another key, run once with --whole-old-rows");
        }
    }

    private boolean ask(Message event, List<String> fields) {
        Verdict verdict = histories.judge(Subject.OUR_KEYS, fields, event);
        if (verdict.isSafe()) {
            return verdict == Verdict.CONFIRMED;
        }
        String what = "the old value of " + String.join(", ", fields);
        if (verdict == Verdict.CONTRADICTED) {
            throw new MalformedValueException(
                    what
                            + " is filler or out of date"
                            + NO_KEY
                            + "The row's last event gave another. "
                            + Changes.WHOLE_ROWS
                            + ", and consume a new snapshot from a new topic into a new directory. If it always did,"
                            + " a restarted connector may be repeating events: run again once it has caught up");
        }
        throw new MalformedValueException(
                what
                        + " may be filler"
                        + NO_KEY
                        + (histories.hasForgottenRows()
                                ? "The topic has more rows than --memory can keep track of. "
                                : "The topic has no earlier event of the row to check it by. ")
                        + Changes.WHOLE_ROWS
                        + ". If it did when this was written, give --whole-old-rows");
    }
}
