package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.token.Murmur3;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A second reading of one partition, from its start and only forwards. It judges some fields of
 * each event by what the last event of the same row left in them. For one thread at a time.
 */
abstract class RowHistory {
    /** What the row's other events say of an event. */
    enum Verdict {
        /** The row has no earlier event, though the partition has lost none. */
        UNSEEN,
        /** The row's earlier events may have left the topic, or our memory. */
        FORGOTTEN,
        CONTRADICTED,
        CONFIRMED,
        /** The row is not there, and wherever it is, this event or a later one replaces it. */
        NOTHING_TO_DELETE;

        boolean isSafe() {
            return this == CONFIRMED || this == NOTHING_TO_DELETE;
        }
    }

    /** What the readings of a topic share. */
    record Tools(RowStates rows, Struct.Reader values, Struct.Reader keys) {}

    /** How many offsets it reads ahead of a question, because each reading asks the broker. */
    static final int AHEAD = 50_000;

    /** How many offsets it keeps verdicts behind a question, for the threads that are behind. */
    private static final int BEHIND = 1 << 19;

    private static final Verdict[] VERDICTS = Verdict.values();
    private static final int VERDICT_BITS = 3;

    final List<String> fields;
    private final Tools tools;
    private final long salt;
    private final Murmur3 murmur = new Murmur3();

    /** For each offset from {@link #base} on. */
    private BitSet verdicts = new BitSet();

    private long base;
    private long readTo;
    private long logEnd;
    private long firstLogEnd = Long.MAX_VALUE;
    private boolean hasMissedEvents;
    private boolean hasGaps;
    private boolean isCompacted;

    RowHistory(List<String> fields, Tools tools) {
        this.fields = fields;
        this.tools = tools;
        this.salt = tools.rows.newSalt();
    }

    /**
     * Gives its verdict on an event, and returns what the event leaves in the row.
     *
     * @param event null for a null value
     * @param row a digest of the message's key
     * @param last what was returned for the row's last event, or {@link RowStates#UNKNOWN}
     * @param isRepeat whether its LSN shows that a restarted connector has sent it again
     */
    abstract long weigh(
            Message message, @Nullable Event event, long row, long last, boolean isRepeat);

    /** Null if only a new reading can tell. */
    @Nullable Verdict judge(Message event) {
        long offset = event.offset();
        if (offset >= readTo || (offset >= readTo - AHEAD / 2 && readTo < logEnd)) {
            long newBase = Math.max(base, offset - BEHIND);
            int shift = (int) Math.min(VERDICT_BITS * (newBase - base), verdicts.length());
            verdicts = verdicts.get(shift, verdicts.length());
            base = newBase;
            logEnd = event.readPartition(readTo, offset + AHEAD, other -> take(other, event));
            readTo = Math.min(logEnd, offset + AHEAD);
            firstLogEnd = Math.min(firstLogEnd, logEnd);
        }
        if (hasMissedEvents || offset < base) {
            return null;
        }
        int ordinal = 0;
        for (int i = 0; i < VERDICT_BITS; i++) {
            ordinal |= verdicts.get(bitOf(offset) + i) ? 1 << i : 0;
        }
        return VERDICTS[ordinal];
    }

    private void take(Message message, Message asker) {
        // Compaction takes a row's oldest events first. So a gap can hide a row's last event only
        // if an older one was read before the gap was made.
        hasMissedEvents |=
                (message.gap() == Message.Gap.MISSED && readTo > 0)
                        || (!message.gap().isEmpty() && message.offset() >= firstLogEnd);
        hasGaps |= !message.gap().isEmpty();
        isCompacted |= message.gap() == Message.Gap.UNEXPLAINED;
        if (!message.key().isNull()) {
            long row = rowOf(message);
            tools.rows.seek(row, asker.log());
            try {
                follow(row, message);
            } catch (MalformedValueException unreadable) {
                // That record is refused when it is its turn.
                tools.rows.set(RowStates.UNKNOWN, 0);
            }
        }
        readTo = message.offset() + 1;
    }

    private void follow(long row, Message message) {
        RowStates rows = tools.rows;
        Struct value = message.value().isNull() ? null : tools.values.open(message.value());
        Event event = value == null || value.isNull() ? null : Event.of(value, message);
        String op = event == null ? null : event.op();
        // A row's LSN rises from update to update. An insert may be logged before its turn.
        long lsn = event != null && ("u".equals(op) || "d".equals(op)) ? event.number("lsn") : 0;
        long left = weigh(message, event, row, rows.values(), lsn > 0 && lsn < rows.position());
        // A snapshot may be of another server, whose LSNs are lower.
        rows.set(left, "r".equals(op) ? 0 : Math.max(lsn, rows.position()));
    }

    /** Whether a row that has not been seen may have had events all the same. */
    boolean mayHaveLostEvents() {
        return hasGaps || tools.rows.hasForgotten();
    }

    boolean isCompacted() {
        return isCompacted;
    }

    void set(long offset, Verdict verdict) {
        for (int i = 0; i < VERDICT_BITS && offset >= base; i++) {
            verdicts.set(bitOf(offset) + i, (verdict.ordinal() >> i & 1) == 1);
        }
    }

    private int bitOf(long offset) {
        return (int) (VERDICT_BITS * (offset - base));
    }

    /** A key's bytes change with its schema, so its fields are taken if it has any. */
    private long rowOf(Message message) {
        Payload bytes = message.key();
        try {
            Struct key = tools.keys.open(bytes);
            if (key != null && key.size() > 0) {
                return salt + digest(key.names(), name -> Event.textOf(key, name));
            }
        } catch (MalformedValueException noStruct) {
            // Its bytes serve as well.
        }
        return salt + murmur.hash(bytes.bytes, bytes.offset, bytes.length).first();
    }

    long digest(Iterable<String> names, Function<String, @Nullable String> valueOf) {
        StringBuilder all = new StringBuilder("=");
        for (String name : names) {
            String text = valueOf.apply(name);
            all.append(text == null ? -1 : text.length()).append(':').append(text);
        }
        byte[] bytes = all.toString().getBytes(StandardCharsets.UTF_8);
        return murmur.hash(bytes, 0, bytes.length).first();
    }
}
