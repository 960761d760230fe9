package io.sstkit.ingest.kafka.record;

import io.sstkit.ingest.kafka.record.RowHistory.Verdict;
import io.sstkit.ingest.mapping.UnavailableValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** A topic's second readings, each begun when it is first needed. Safe for use by many threads. */
final class Histories {
    /** What a partition is read again for. */
    enum Subject {
        OUR_KEYS,
        SOURCES_KEY,
        NULLS
    }

    private record Question(int partition, Subject subject) {}

    private final Map<Question, RowHistory> readings = new HashMap<>();
    private final RowStates rows = new RowStates();
    private final Set<String> withPlaceholder = new HashSet<>();
    private final String unavailableValue;
    private final Supplier<Struct.Reader> values;
    private final Supplier<Struct.Reader> keys;

    Histories(
            String unavailableValue, Supplier<Struct.Reader> values, Supplier<Struct.Reader> keys) {
        this.unavailableValue = unavailableValue;
        this.values = values;
        this.keys = keys;
    }

    /** Takes the fields that an update gives as null. Returns none if all those nulls are real. */
    synchronized List<String> doubtful(List<String> nulls, Message update) {
        // A field's type is the same in every partition, so they share what each has learned.
        nulls.stream().filter(update.facts()::hasPlaceholder).forEach(withPlaceholder::add);
        boolean isSafe =
                withPlaceholder.containsAll(nulls) || judge(Subject.NULLS, nulls, update).isSafe();
        withPlaceholder.forEach(update.facts()::notePlaceholder);
        return isSafe
                ? List.of()
                : nulls.stream().filter(field -> !withPlaceholder.contains(field)).toList();
    }

    synchronized boolean hasForgottenRows() {
        return rows.hasForgotten();
    }

    synchronized Verdict judge(Subject subject, List<String> compared, Message event) {
        Question question = new Question(event.partition, subject);
        RowHistory history = readings.get(question);
        Verdict verdict =
                history != null && history.fields.containsAll(compared)
                        ? history.judge(event)
                        : null;
        while (verdict == null) {
            Set<String> fields = new HashSet<>(compared);
            fields.addAll(history == null ? List.of() : history.fields);
            history = newReading(subject, List.copyOf(fields), event.facts());
            readings.put(question, history);
            verdict = history.judge(event);
        }
        return verdict;
    }

    private RowHistory newReading(Subject subject, List<String> fields, PartitionFacts facts) {
        RowHistory.Tools tools = new RowHistory.Tools(rows, values.get(), keys.get());
        if (subject != Subject.NULLS) {
            return new KeyHistory(fields, tools, subject == Subject.OUR_KEYS);
        }
        UnavailableValue placeholder = new UnavailableValue(unavailableValue);
        return new NullHistory(fields, tools, facts, placeholder, withPlaceholder);
    }
}
