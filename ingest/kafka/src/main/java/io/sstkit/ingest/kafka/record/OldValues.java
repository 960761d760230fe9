package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Refuses an old value that may be {@link Filler}. Where its event cannot tell, the earlier events
 * of its partition may: the value is real if the row's last event gave it, or if the source is seen
 * to log that field.
 *
 * <p>The evidence is read from the broker, so it is the same after a restart and on any thread. One
 * reading answers for a stretch of records, and for all later ones if the field is logged. Safe for
 * use by many threads.
 */
final class OldValues {
    private static final int STRETCH = 10_000;
    private static final int FURTHEST_BACK = 1_000_000;

    private record Question(int partition, String field) {}

    /**
     * @param back how many offsets before {@code from} were read
     * @param real counted from {@code from}
     * @param isLogged as of {@code to}
     */
    private record Answer(long from, long to, long back, BitSet real, boolean isLogged) {
        boolean confirms(long offset, boolean needsRow) {
            return offset >= to
                    ? isLogged && !needsRow
                    : offset >= from && real.get((int) (offset - from));
        }
    }

    private final Map<Question, Answer> answers = new ConcurrentHashMap<>();
    private final boolean logsWholeRows;
    private final Supplier<Struct.Reader> valueReaders;
    private final Supplier<Struct.Reader> keyReaders;

    OldValues(
            boolean logsWholeRows,
            Supplier<Struct.Reader> valueReaders,
            Supplier<Struct.Reader> keyReaders) {
        this.logsWholeRows = logsWholeRows;
        this.valueReaders = valueReaders;
        this.keyReaders = keyReaders;
    }

    void requireReal(
            Filler old,
            List<String> fields,
            @Nullable Struct envelope,
            Message event,
            @Nullable Struct key) {
        for (int i = 0; i < fields.size() && !logsWholeRows; i++) {
            String field = fields.get(i);
            // A table without a key can only be changed if its old rows are logged.
            if (!old.isReal(field, key)
                    && !(event.key().isNull() && !old.looksLikeFiller(field))
                    && !Filler.isNeverSent(envelope, event)
                    && (old.text(field) == null
                            || !isConfirmed(event, field, old.isAsByDefault(field)))) {
                throw new MalformedValueException(
                        "the old value of '"
                                + field
                                + "' may be filler, so the event does not give the whole primary key of the row to delete. "
                                + Changes.WHOLE_ROWS
                                + ". If it did when this was written, give --whole-old-rows");
            }
        }
    }

    private boolean isConfirmed(Message event, String field, boolean needsRow) {
        Question question = new Question(event.partition, field);
        Answer known = answers.get(question);
        return (known != null && known.confirms(event.offset(), needsRow))
                || ask(event, question, needsRow);
    }

    /** Reads further and further back. */
    private synchronized boolean ask(Message event, Question question, boolean needsRow) {
        long offset = event.offset();
        Answer answer = answers.get(question);
        while (answer == null || !answer.confirms(offset, needsRow)) {
            long back = STRETCH;
            if (answer != null && answer.from <= offset && offset < answer.to) {
                if (isFurthest(answer.from, answer.back)) {
                    return false;
                }
                back = 10 * answer.back;
            }
            answer = new Reading(question.field, offset, back).read(event);
            answers.put(question, answer);
        }
        return true;
    }

    private static boolean isFurthest(long from, long back) {
        return back >= Math.min(FURTHEST_BACK, from);
    }

    /** The values of the field in one row of the source. */
    private static final class Values {
        @Nullable String last;
        final Set<String> recent = new HashSet<>();
    }

    private final class Reading {
        private final Struct.Reader values = valueReaders.get();
        private final Struct.Reader keys = keyReaders.get();
        private final String field;
        private final long from;
        private final long back;
        private final BitSet real = new BitSet();

        /** Only those that the stretch is about, by the bytes of their keys. */
        private final Map<ByteBuffer, Values> rows = new HashMap<>();

        private long to;
        private boolean isLogged;
        private @Nullable String lastOld;

        Reading(String field, long from, long back) {
            this.back = back;
            this.field = field;
            this.from = from;
            this.to = from + 1;
        }

        Answer read(Message event) {
            event.readPartition(
                    from,
                    from + STRETCH,
                    message -> {
                        to = message.offset() + 1;
                        byte[] key = message.key().toByteArray();
                        if (key != null) {
                            rows.put(ByteBuffer.wrap(key), new Values());
                        }
                    });
            event.readPartition(
                    from - back,
                    to,
                    message -> {
                        try {
                            Struct value =
                                    message.value().isNull() ? null : values.open(message.value());
                            if (value != null) {
                                take(message, value);
                            }
                        } catch (MalformedValueException unreadable) {
                            // That record is judged when it is its turn.
                        }
                    });
            return new Answer(from, to, back, real, isLogged);
        }

        private void take(Message message, Struct value) {
            byte[] key = message.key().toByteArray();
            Values row = key == null ? null : rows.get(ByteBuffer.wrap(key));
            boolean isEnvelope =
                    value.indexOf("op") != Struct.NONE && value.indexOf("before") != Struct.NONE;
            boolean isDeleted =
                    !isEnvelope && Changes.isDeleted(value, Changes.opOf(value, message));
            Struct before = isEnvelope ? value.struct(value.indexOf("before")) : value;
            Struct after =
                    isEnvelope ? value.struct(value.indexOf("after")) : isDeleted ? null : value;
            if (before != null) {
                Filler old = new Filler(before, isEnvelope || isDeleted ? "" : Changes.BEFORE);
                boolean isReal = judge(message, old, row);
                // With no earlier event to go by, an update that brings a whole old row is
                // believed.
                boolean isFirst = row != null && row.last == null && isFurthest(from, back);
                if (message.offset() >= from
                        && (isReal
                                || (isFirst
                                        && isEnvelope
                                        && after != null
                                        && old.isWholeBeside(after, field)))) {
                    real.set((int) (message.offset() - from));
                }
            }
            if (row != null && after != null) {
                row.last = String.valueOf(after.text(after.indexOf(field)));
            }
        }

        /** Learns from an old value, and returns whether it is real. */
        private boolean judge(Message message, Filler old, @Nullable Values row) {
            String claimed = old.text(field);
            if (claimed == null) {
                return false;
            }
            // Filler is always the same. Without a schema, that is all that is known of it.
            isLogged |=
                    old.hasSchema()
                            ? old.isReal(
                                    field, message.key().isNull() ? null : keys.open(message.key()))
                            : lastOld != null && !lastOld.equals(claimed);
            lastOld = claimed;
            boolean isLast = row != null && claimed.equals(row.last);
            if (row != null && row.last != null && !isLast) {
                // After a restart, a connector sends its last events again.
                isLogged &= row.recent.contains(claimed);
            }
            boolean isRepeated = row != null && row.recent.contains(claimed);
            boolean isReal = isLast || (isLogged && (isRepeated || !old.isAsByDefault(field)));
            if (isReal && row != null && message.offset() >= from - STRETCH) {
                row.recent.add(claimed);
            }
            return isReal;
        }
    }
}
