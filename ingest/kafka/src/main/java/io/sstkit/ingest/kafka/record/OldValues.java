package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.ingest.kafka.record.RowHistory.Subject;
import io.sstkit.ingest.kafka.record.RowHistory.Verdict;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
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

    /** Each array has a reading of its own. For the keys, the array is empty. */
    private record Question(int partition, Subject subject, String array) {}

    private final Map<Question, RowHistory> readings = new HashMap<>();
    private final RowStates rows = new RowStates();
    private final boolean logsWholeRows;
    private final Supplier<Struct.Reader> values;
    private final Supplier<Struct.Reader> keys;

    OldValues(boolean logsWholeRows, Supplier<Struct.Reader> values, Supplier<Struct.Reader> keys) {
        this.logsWholeRows = logsWholeRows;
        this.values = values;
        this.keys = keys;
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
                return Filler.isNeverSent(envelope, event)
                        || ask(Subject.OUR_KEYS, event, fields, fields);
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
        return logged.isEmpty()
                || old.isReal(blanks.get(0), key)
                || Filler.isNeverSent(envelope, event)
                // A zero may be part of the index too, so all fields must match.
                || ask(Subject.SOURCES_KEY, event, old.fieldsBeside(key), blanks);
    }

    /** Whether the null that an update gives this array can be believed. */
    boolean wasInline(String field, @Nullable Struct envelope, Message update) {
        // A table without a key can only be updated if its old rows are logged.
        return logsWholeRows
                || update.key().isNull()
                || Filler.isNeverSent(envelope, update)
                || judge(Subject.ARRAY, List.of(field), update).isSafe();
    }

    private synchronized Verdict judge(Subject subject, List<String> compared, Message event) {
        Question question =
                new Question(
                        event.partition, subject, subject == Subject.ARRAY ? compared.get(0) : "");
        RowHistory history = readings.get(question);
        Verdict verdict =
                history != null && history.fields.containsAll(compared)
                        ? history.judge(event)
                        : null;
        while (verdict == null) {
            Set<String> fields = new HashSet<>(compared);
            fields.addAll(history == null ? Set.of() : history.fields);
            history = new RowHistory(fields, subject, rows, values.get(), keys.get());
            readings.put(question, history);
            verdict = history.judge(event);
        }
        return verdict;
    }

    private synchronized boolean ask(
            Subject subject, Message event, List<String> compared, List<String> doubted) {
        Verdict verdict = judge(subject, compared, event);
        if (verdict.isSafe()) {
            return verdict == Verdict.CONFIRMED;
        }
        String what = "the old value of " + String.join(", ", doubted);
        if (subject == Subject.SOURCES_KEY) {
            throw new MalformedValueException(
                    what
                            + " may be filler, as under REPLICA IDENTITY USING INDEX of an index that lacks it,"
                            + " and no earlier event with this key has the same values. "
                            + Changes.WHOLE_ROWS
                            + ". If the key is real, and the source logged whole rows or no table"
                            + " here has another key, run once with --whole-old-rows");
        }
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
                        + (rows.hasForgotten()
                                ? "The topic has more rows than --memory can keep track of. "
                                : "The topic has no earlier event of the row to check it by. ")
                        + Changes.WHOLE_ROWS
                        + ". If it did when this was written, give --whole-old-rows");
    }
}
