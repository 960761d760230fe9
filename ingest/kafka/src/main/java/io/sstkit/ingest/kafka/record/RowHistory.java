package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.token.Murmur3;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A second reading of one partition, from its start and only forwards. It compares each event's old
 * values with those that the last event of the same row gave. For one thread at a time.
 *
 * <p>A connector that restarts sends its last events again. After A to B and B to C, a second A to
 * B does not match, just as filler would not. It must not delete A, which may be another row's by
 * now. But it may be applied without that, if the row is sure to come back to C: either its LSN
 * shows that it is a repeat, or a later event is seen to give C.
 */
final class RowHistory {
    /** What a reading is asked about. */
    enum Subject {
        /** The old values of our tables' keys. */
        OUR_KEYS,
        /** If it is filler, later events with that key are another row's, and excuse nothing. */
        SOURCES_KEY,
        /** Whether a null in the one field is real: see {@link WithheldValues}. */
        ARRAY
    }

    /** What the row's other events say of an event's old values. */
    enum Verdict {
        UNSEEN,
        CONTRADICTED,
        CONFIRMED,
        /** The row is not there, and wherever it is, this event or a later one replaces it. */
        NOTHING_TO_DELETE;

        boolean isSafe() {
            return this == CONFIRMED || this == NOTHING_TO_DELETE;
        }
    }

    /** What is kept of an array, in place of a digest. */
    private static final long INLINE = 1;

    private static final long MAYBE_OUT_OF_LINE = 2;

    private static final Verdict[] VERDICTS = Verdict.values();
    private static final Pattern LSN = Pattern.compile("\\d{1,18}");

    /** How many offsets it reads ahead of a question, because each reading asks the broker. */
    private static final int AHEAD = 50_000;

    /** How many offsets it keeps verdicts behind a question, for the threads that are behind. */
    private static final int BEHIND = 1 << 19;

    final Set<String> fields;
    private final Subject subject;
    private final RowStates rows;
    private final long salt;
    private final Struct.Reader values;
    private final Struct.Reader keys;
    private final Murmur3 murmur = new Murmur3();

    /** The contradicted events, by a digest of their row and the values that it must return to. */
    private final Map<Long, List<Long>> awaited = new HashMap<>();

    /** Two bits for each offset from {@link #base} on. */
    private BitSet verdicts = new BitSet();

    private long base;
    private long readTo;
    private long logEnd;
    private long firstLogEnd = Long.MAX_VALUE;
    private boolean hasMissedEvents;
    private boolean hasGaps;
    private boolean hasLargeArrays;

    RowHistory(
            Set<String> fields,
            Subject subject,
            RowStates rows,
            Struct.Reader values,
            Struct.Reader keys) {
        this.fields = fields;
        this.subject = subject;
        this.rows = rows;
        this.salt = rows.newSalt();
        this.values = values;
        this.keys = keys;
    }

    /** Null if only a new reading can tell. */
    @Nullable Verdict judge(Message event) {
        long offset = event.offset();
        if (offset >= readTo || (offset >= readTo - AHEAD / 2 && readTo < logEnd)) {
            long newBase = Math.max(base, offset - BEHIND);
            int shift = (int) Math.min(2 * (newBase - base), verdicts.length());
            verdicts = verdicts.get(shift, verdicts.length());
            base = newBase;
            logEnd = event.readPartition(readTo, offset + AHEAD, other -> take(other, event));
            readTo = Math.min(logEnd, offset + AHEAD);
            firstLogEnd = Math.min(firstLogEnd, logEnd);
        }
        if (hasMissedEvents || offset < base) {
            return null;
        }
        int bit = (int) (2 * (offset - base));
        return VERDICTS[(verdicts.get(bit) ? 1 : 0) + (verdicts.get(bit + 1) ? 2 : 0)];
    }

    private void take(Message message, Message asker) {
        // Compaction takes a row's oldest events first. So a gap can hide a row's last event only
        // if an older one was read before the gap was made.
        hasMissedEvents |=
                (message.gap() == Message.Gap.MISSED && readTo > 0)
                        || (!message.gap().isEmpty() && message.offset() >= firstLogEnd);
        hasGaps |= !message.gap().isEmpty();
        if (!message.key().isNull() && (subject == Subject.ARRAY || !message.value().isNull())) {
            long row = rowOf(message);
            rows.seek(row, asker.log());
            try {
                Struct value = message.value().isNull() ? null : values.open(message.value());
                if (value != null && !value.isNull()) {
                    compare(row, message, value);
                } else if (subject == Subject.ARRAY) {
                    weigh(message, null, null, null, 0);
                }
            } catch (MalformedValueException unreadable) {
                // That record is refused when it is its turn.
                rows.set(RowStates.UNKNOWN, 0);
            }
        }
        readTo = message.offset() + 1;
    }

    private void compare(long row, Message message, Struct value) {
        boolean isEnvelope =
                value.indexOf("op") != Struct.NONE && value.indexOf("before") != Struct.NONE;
        String op = isEnvelope ? textOf(value, "op") : Changes.opOf(value, message);
        boolean isDeleted = !isEnvelope && Changes.isDeleted(value, op);
        Struct before = isEnvelope ? value.struct(value.indexOf("before")) : value;
        Struct after = isEnvelope ? value.struct(value.indexOf("after")) : isDeleted ? null : value;
        // A row's LSN rises from update to update. An insert may be logged before its turn.
        long position = after == null || "u".equals(op) ? lsnOf(value, isEnvelope) : 0;
        if (subject == Subject.ARRAY) {
            weigh(message, isDeleted ? "d" : op, before, after, position);
            return;
        }
        String prefix = isEnvelope || isDeleted ? "" : Changes.BEFORE;
        // An old value that the event lacks is of a field that is said never to change.
        long old =
                digest(
                        fields,
                        field ->
                                before == null || before.indexOf(prefix + field) == Struct.NONE
                                        ? textOf(after, field)
                                        : textOf(before, prefix + field));
        long now = after == null ? ~old : digest(fields, field -> textOf(after, field));
        long last = rows.values();
        boolean isRepeat = last == now || (position > 0 && position < rows.position());
        if (last == old) {
            set(message.offset(), Verdict.CONFIRMED);
        } else if (isRepeat) {
            set(message.offset(), Verdict.NOTHING_TO_DELETE);
        } else if (last != RowStates.UNKNOWN) {
            set(message.offset(), Verdict.CONTRADICTED);
            if (awaited.size() == AHEAD) {
                awaited.clear();
            }
            if (subject == Subject.OUR_KEYS && !"c".equals(op) && !"r".equals(op)) {
                awaited.computeIfAbsent(row + last, first -> new ArrayList<>(1))
                        .add(message.offset());
            }
        }
        List<Long> resolved = awaited.isEmpty() ? null : awaited.remove(row + now);
        if (resolved != null) {
            resolved.forEach(offset -> set(offset, Verdict.NOTHING_TO_DELETE));
        }
        remember(now, op, position);
    }

    /** Judges a null in the array by the row's last event, and notes what this one leaves. */
    private void weigh(
            Message message,
            @Nullable String op,
            @Nullable Struct before,
            @Nullable Struct after,
            long position) {
        // Without an op, a row's first event counts as its insert, unless the topic has large
        // arrays and may have had an earlier event.
        boolean isNew =
                op == null
                        ? rows.values() == RowStates.UNKNOWN
                                && !(hasLargeArrays && (hasGaps || rows.hasForgotten()))
                        : op.equals("c") || op.equals("r");
        boolean isReal =
                isNew
                        || rows.values() == INLINE
                        || (position > 0 && position < rows.position())
                        || message.lastHeader(Changes.OLD_KEY) != null
                        || (after == null && message.lastHeader(Changes.NEW_KEY) == null);
        set(message.offset(), isReal ? Verdict.CONFIRMED : Verdict.CONTRADICTED);
        int index = after == null ? Struct.NONE : after.find(fields.iterator().next());
        boolean isInline = true;
        if (after != null && after.struct(index) != null) {
            isInline = !WithheldValues.mayBeOutOfLine(after, after.name(index));
            hasLargeArrays |= !isInline;
        } else if (after != null && index != Struct.NONE && !isReal) {
            // A null that may stand for a withheld value must not prove the next one.
            String prefix = before == after ? Changes.BEFORE : "";
            isInline = WithheldValues.showsOldValue(before, prefix, after.name(index));
        }
        remember(isInline ? INLINE : MAYBE_OUT_OF_LINE, op, position);
    }

    private void remember(long state, @Nullable String op, long position) {
        // A snapshot may be of another server, whose LSNs are lower.
        rows.set(state, "r".equals(op) ? 0 : Math.max(position, rows.position()));
    }

    private void set(long offset, Verdict verdict) {
        if (offset >= base) {
            int bit = (int) (2 * (offset - base));
            verdicts.set(bit, verdict.ordinal() % 2 == 1);
            verdicts.set(bit + 1, verdict.ordinal() >= 2);
        }
    }

    private static long lsnOf(Struct value, boolean isEnvelope) {
        Struct source = isEnvelope ? value.struct(value.indexOf("source")) : value;
        String lsn = textOf(source, isEnvelope ? "lsn" : "__lsn");
        return lsn != null && LSN.matcher(lsn).matches() ? Long.parseLong(lsn) : 0;
    }

    /** A key's bytes change with its schema, so its fields are taken if it has any. */
    private long rowOf(Message message) {
        Payload bytes = message.key();
        try {
            Struct key = keys.open(bytes);
            if (key != null && key.size() > 0) {
                return salt + digest(key.names(), name -> textOf(key, name));
            }
        } catch (MalformedValueException noStruct) {
            // Its bytes serve as well.
        }
        return salt + murmur.hash(bytes.bytes, bytes.offset, bytes.length).first();
    }

    private long digest(Iterable<String> names, Function<String, @Nullable String> valueOf) {
        StringBuilder all = new StringBuilder("=");
        for (String name : names) {
            String text = valueOf.apply(name);
            all.append(text == null ? -1 : text.length()).append(':').append(text);
        }
        byte[] bytes = all.toString().getBytes(StandardCharsets.UTF_8);
        return murmur.hash(bytes, 0, bytes.length).first();
    }

    private static @Nullable String textOf(@Nullable Struct row, String field) {
        return row == null ? null : row.text(row.indexOf(field));
    }
}
