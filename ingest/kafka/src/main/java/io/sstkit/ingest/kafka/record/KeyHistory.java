package io.sstkit.ingest.kafka.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares each event's old values with those that the last event of the same row gave.
 *
 * <p>A connector that restarts sends its last events again. After A to B and B to C, a second A to
 * B does not match, just as filler would not. It must not delete A, which may be another row's by
 * now. But it may be applied without that, if the row is sure to come back to C: either its LSN
 * shows that it is a repeat, or a later event is seen to give C.
 */
final class KeyHistory extends RowHistory {
    private final boolean trustsMessageKeys;

    /** The contradicted events, by a digest of their row and the values that it must return to. */
    private final Map<Long, List<Long>> awaited = new HashMap<>();

    /** If a message's key is filler, later events with that key are another row's. */
    KeyHistory(List<String> fields, Tools tools, boolean trustsMessageKeys) {
        super(fields, tools);
        this.trustsMessageKeys = trustsMessageKeys;
    }

    @Override
    long weigh(Message message, @Nullable Event event, long row, long last, boolean isRepeat) {
        long offset = message.offset();
        Verdict unknown = mayHaveLostEvents() ? Verdict.FORGOTTEN : Verdict.UNSEEN;
        if (event == null) {
            set(offset, last == RowStates.UNKNOWN ? unknown : Verdict.CONFIRMED);
            return last;
        }
        Filler before = event.old();
        Struct after = event.after();
        // An old value that the event lacks is of a field that is said never to change.
        long old =
                digest(
                        fields,
                        field ->
                                before != null && before.has(field)
                                        ? before.text(field)
                                        : Event.textOf(after, field));
        long now = after == null ? ~old : digest(fields, field -> Event.textOf(after, field));
        if (last == old) {
            set(offset, Verdict.CONFIRMED);
        } else if (isRepeat || last == now) {
            set(offset, Verdict.NOTHING_TO_DELETE);
        } else if (last == RowStates.UNKNOWN) {
            set(offset, unknown);
        } else {
            set(offset, Verdict.CONTRADICTED);
            if (awaited.size() == AHEAD) {
                awaited.clear();
            }
            if (trustsMessageKeys && !event.isNewRow()) {
                awaited.computeIfAbsent(row + last, first -> new ArrayList<>(1)).add(offset);
            }
        }
        List<Long> resolved = awaited.isEmpty() ? null : awaited.remove(row + now);
        if (resolved != null) {
            resolved.forEach(earlier -> set(earlier, Verdict.NOTHING_TO_DELETE));
        }
        return now;
    }
}
