package io.sstkit.ingest.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sstkit.ingest.mapping.UnavailableValue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Judges each update's nulls by whether the row's last event had a large value there: see {@link
 * WithheldValues}. What it keeps of a row is a bit for each field.
 */
final class NullHistory extends RowHistory {
    /** The bit that tells a row without large values from one that has not been seen. */
    private static final long SEEN = 1;

    private final PartitionFacts facts;
    private final UnavailableValue placeholder;
    private final Set<String> withPlaceholder;
    private final int knownAtStart;
    private final Set<String> usualArrays = new HashSet<>();

    /** The set is the topic's, and gains each field in which the placeholder is met. */
    NullHistory(
            List<String> fields,
            Tools tools,
            PartitionFacts facts,
            UnavailableValue placeholder,
            Set<String> withPlaceholder) {
        super(fields, tools);
        this.facts = facts;
        this.placeholder = placeholder;
        this.withPlaceholder = withPlaceholder;
        this.knownAtStart = withPlaceholder.size();
    }

    @Override
    @Nullable Verdict judge(Message event) {
        Verdict verdict = super.judge(event);
        // The doubt may have been of a field that has since shown its placeholder.
        boolean isOutOfDate = withPlaceholder.size() > knownAtStart;
        return verdict == Verdict.CONTRADICTED && isOutOfDate ? null : verdict;
    }

    @Override
    long weigh(Message message, @Nullable Event event, long row, long last, boolean isRepeat) {
        Struct after = event == null ? null : event.after();
        // The deletion that starts a change of key answers for the nulls of the create after it.
        boolean mayWithhold =
                event == null || after == null
                        ? message.lastHeader(Changes.NEW_KEY) != null
                        : !event.isNewRow() && message.lastHeader(Changes.OLD_KEY) == null;
        long large = 0;
        long doubted = 0;
        for (int i = 0; i < fields.size(); i++) {
            String field = fields.get(i);
            long bit = 2L << i % (Long.SIZE - 1);
            int index = after == null ? Struct.NONE : after.find(field);
            if (withPlaceholder.contains(field) || (after != null && index == Struct.NONE)) {
                continue;
            }
            if (after != null && after.struct(index) != null) {
                large |= isLarge(after, index) ? bit : 0;
            } else if (mayWithhold
                    && !isRepeat
                    && (last == RowStates.UNKNOWN ? mayBeLarge(field, event) : (last & bit) != 0)
                    && !WithheldValues.showsOldValue(event == null ? null : event.old(), field)
                    && !(event != null && after != null && isUsualAndLogged(event, after, index))) {
                doubted |= bit;
            }
        }
        set(message.offset(), doubted == 0 ? Verdict.CONFIRMED : Verdict.CONTRADICTED);
        // A null that may stand for a withheld value must not prove the next one.
        return after == null ? SEEN : SEEN | large | doubted;
    }

    /**
     * An update has an old row only under REPLICA IDENTITY FULL, where nothing is withheld and so
     * the placeholder never shows, or under USING INDEX. That is enough for an array of strings or
     * integers.
     */
    private boolean isUsualAndLogged(Event event, Struct row, int index) {
        Filler old = event.old();
        boolean isUsual =
                row.schema() == null
                        ? usualArrays.contains(row.name(index))
                        : Placeholders.isLikely(row, index);
        return isUsual && old != null && old.hasAnyValue();
    }

    private boolean isLarge(Struct row, int index) {
        if (row.length(index) <= UnavailableValue.MAX_JSON_LENGTH) {
            byte[] text = String.valueOf(row.text(index)).getBytes(UTF_8);
            if (placeholder.isText(text, 0, text.length)) {
                withPlaceholder.add(row.name(index));
            }
        }
        boolean isLarge = Toast.mayBeOutOfLine(row, index);
        if (isLarge) {
            facts.noteLarge(row.name(index));
            if (Placeholders.isLikely(row, index)) {
                usualArrays.add(row.name(index));
            }
        }
        return isLarge;
    }

    /** For a row that has no earlier event in this reading. */
    private boolean mayBeLarge(String field, @Nullable Event event) {
        boolean mayBeInsert = event != null && event.op() == null;
        if (!mayHaveLostEvents()) {
            // An update then means that the row is older than the topic, which has no snapshot.
            return !mayBeInsert;
        }
        // What only retention has taken was read before. What compaction has taken may not be.
        return facts.isLarge(field) || !facts.isReadFromStart() || (isCompacted() && !mayBeInsert);
    }
}
