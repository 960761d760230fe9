package io.sstkit.ingest.kafka.record;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.text.Utf8;
import io.sstkit.writer.sort.MutationBatch;
import java.util.Arrays;
import java.util.List;

/** Turns messages into mutations of one table or several. For one thread at a time. */
public final class RecordDecoder {

    /** What a key and a value ask for. */
    interface Meaning {
        /** Returns whether they ask for anything. */
        boolean fill(Message message, Drafts drafts);
    }

    /** What a message is to one table. */
    record Target(Meaning meaning, Drafts drafts) {}

    private final Target[] tables;
    private final SharedDraft rows;
    private final boolean[] takers;
    private final boolean[] isAsked;
    private final Runnable onNextMessage;

    RecordDecoder(List<Target> tables, SharedDraft rows, boolean[] takers, Runnable onNextMessage) {
        this.tables = tables.toArray(new Target[0]);
        this.rows = rows;
        this.takers = takers;
        this.isAsked = new boolean[takers.length];
        this.onNextMessage = onNextMessage;
    }

    /** Says whether the table at this place gets the coming messages. At first, all do. */
    public void setTaking(int place, boolean takes) {
        takers[place] = takes;
    }

    public boolean isTaking(int place) {
        return takers[place];
    }

    /** How many fields of the last message were blank for the table at this place. */
    public int blanks(int place) {
        return isAsked[place] ? tables[place].drafts.row.blanks() : 0;
    }

    /**
     * Adds a message's mutations to the batch of each table.
     *
     * <p>Every cell follows from the message and its write time, so that a replay repeats it. Only
     * the grace period of its tombstones runs from now.
     *
     * @param writeTime in microseconds; the mapping may give another
     * @param now in seconds
     * @throws MalformedValueException if it cannot be used, and then nothing is added
     */
    public void decode(
            Message message, int partition, long writeTime, long now, MutationBatch... batches) {
        try {
            message.partition = partition;
            fill(message, writeTime, now);
            addTo(batches);
        } catch (MalformedValueException e) {
            // Only files can be read in another encoding.
            String reason = String.valueOf(e.getMessage());
            throw reason.contains(Utf8.ENCODING_ADVICE)
                    ? new MalformedValueException(reason.replace(Utf8.ENCODING_ADVICE, ""), e)
                    : e;
        }
    }

    private void fill(Message message, long writeTime, long now) {
        onNextMessage.run();
        rows.start();
        for (int place = 0; place < tables.length; place++) {
            if (takers[place]) {
                tables[place].drafts.start(message, writeTime, now);
            }
        }
        boolean isFirst = true;
        for (int place = 0; place < tables.length; place++) {
            try {
                isAsked[place] =
                        takers[place] && tables[place].meaning.fill(message, tables[place].drafts);
            } catch (MalformedValueException e) {
                // The first table also decodes the fields of the others.
                throw isFirst ? e : inTable(place, e);
            }
            isFirst &= !takers[place];
        }
    }

    private void addTo(MutationBatch[] batches) {
        if (tables.length == 1) {
            if (isAsked[0]) {
                tables[0].drafts.addTo(batches[0]);
            }
            return;
        }
        for (int place = 0; place < tables.length; place++) {
            try {
                batches[place].mark();
                if (isAsked[place]) {
                    tables[place].drafts.addTo(batches[place]);
                }
            } catch (MalformedValueException e) {
                Arrays.stream(batches, 0, place).forEach(MutationBatch::reset);
                throw inTable(place, e);
            }
        }
    }

    private MalformedValueException inTable(int place, MalformedValueException failure) {
        return new MalformedValueException(
                "for " + tables[place].drafts.table() + ", " + failure.getMessage(), failure);
    }
}
