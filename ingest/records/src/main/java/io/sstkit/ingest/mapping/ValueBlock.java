package io.sstkit.ingest.mapping;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.writer.mutation.Mutation;
import io.sstkit.writer.mutation.ValueSpans;
import io.sstkit.writer.sort.MutationBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The serialized values of some records, which a decoder fills one field at a time. The processor
 * then runs the same code on value after value, and a draft only has to be pointed at them.
 *
 * <p>It takes only values that are stored just as they are. A record with any other is given up,
 * and the decoder takes it field by field, which is also the only way that reports errors. For one
 * thread.
 */
public final class ValueBlock {
    /** So many bytes cannot make a key that is too long. */
    private static final int MAX_ALIKE_BYTES = 48 << 10;

    private static final byte HAS_BLANK = 1;
    private static final byte GIVEN_UP = 2;

    private final FieldTarget[] targets;
    private final FieldBinder binder;
    private final ByteWriter values = new ByteWriter();

    /** For each field, the start and the end of each record's value. */
    private int[][] spans = {};

    private byte[] marks = {};
    private int records;

    /** For each table. */
    private ValueSpans[] routes = {};

    /** The one that has been given the values. */
    private @Nullable MutationBuilder draft;

    private ValueBlock(FieldTarget[] targets, FieldBinder binder) {
        this.targets = targets;
        this.binder = binder;
    }

    /** Takes the target of each field. Null unless all they do is to assign to a row. */
    public static @Nullable ValueBlock of(FieldTarget[] targets, FieldBinder binder) {
        for (FieldTarget target : targets) {
            if (!target.onlyAssignsRow()) {
                return null;
            }
        }
        return new ValueBlock(targets, binder);
    }

    /** Starts on so many records. Put one field of them all, end that field, and so on. */
    public void clear(int count) {
        if (count >= marks.length) {
            marks = new byte[2 * count + 1];
            spans = new int[targets.length][2 * marks.length];
            routes = new ValueSpans[0];
        }
        Arrays.fill(marks, 0, count, (byte) 0);
        records = count;
        values.clear();
        draft = null;
    }

    /** Where values are serialized. */
    public ByteWriter values() {
        return values;
    }

    /** Takes a stretch of the {@link #values}. */
    public void put(int record, int field, int start, int end) {
        spans[field][2 * record] = start;
        spans[field][2 * record + 1] = end;
    }

    /** The pairs of start and end that {@link #put} fills, for a loop that does so itself. */
    public int[] spans(int field) {
        return spans[field];
    }

    private int length(int record, int field) {
        return spans[field][2 * record + 1] - spans[field][2 * record];
    }

    /** As {@link FieldTarget#putBlank}. */
    public void putBlank(int record, int field) {
        put(record, field, 0, Mutation.ABSENT);
        marks[record] |= HAS_BLANK;
    }

    public void giveUp(int record) {
        marks[record] |= GIVEN_UP;
    }

    /**
     * Gives up the records for which this field means more than its bytes: a key that was rounded
     * or is empty, and a collection without elements, which may count as a blank.
     *
     * @param start the size that the values had before this field
     */
    public void endField(int field, int start) {
        FieldTarget target = targets[field];
        boolean isRounded = values.roundingFrom(start) != 0 && target.takesRounding();
        int minLength = target.type().isMultiCell() ? Integer.BYTES + 1 : target.makesKey() ? 1 : 0;
        boolean mustLook = isRounded || minLength > 0;
        for (int record = 0; mustLook && record < records; record++) {
            int length = length(record, field);
            if (isRounded || (length < minLength && length != Mutation.ABSENT)) {
                giveUp(record);
            }
        }
    }

    /**
     * Gives the sink the records from {@code first} on, up to one that was given up or that the
     * sink refuses. Returns the index of that one, or else {@code end}.
     */
    public int passOn(int first, int end, RecordSink sink) {
        int record = first;
        boolean triesAlike = values.size() <= MAX_ALIKE_BYTES;
        while (record < end && marks[record] < GIVEN_UP) {
            try {
                MutationBuilder next = sink.start();
                fill(record, next);
                if (next.isDeletion()) {
                    break; // Only the decoder knows of dropped fields, which may forbid it.
                }
                sink.accept();
            } catch (MalformedValueException leftToTheDecoder) {
                break; // It gets the same failure, and knows where in the input that is.
            }
            int alike = triesAlike ? endOfUnmarked(record, end) : record;
            record++;
            if (alike > record) {
                triesAlike = sink.acceptAlike(this, record, alike);
                record = triesAlike ? alike : record;
            }
        }
        return record;
    }

    private int endOfUnmarked(int first, int end) {
        int record = first;
        while (record < end && marks[record] == 0) {
            record++;
        }
        return record;
    }

    /** Does the work of {@link RecordSink#acceptAlike}, given a batch for each table. */
    public boolean addAlike(int first, int end, MutationBatch[] batches, long sequence) {
        MutationBuilder last = Objects.requireNonNull(draft);
        for (int table = 0; table < routes.length; table++) {
            MutationBuilder part = last.table(table);
            if (!part.isSkipped()
                    && (part.computesColumns
                            || !batches[table].alike().canFollow(part.mutation()))) {
                return false;
            }
        }
        for (int table = 0; table < routes.length; table++) {
            MutationBuilder part = last.table(table);
            if (!part.isSkipped()) {
                batches[table].alike().write(part.mutation(), routes[table], first, end, sequence);
            }
        }
        return true;
    }

    private void fill(int record, MutationBuilder into) {
        if (draft != into) {
            lendTo(into);
        }
        binder.putConstants(into);
        for (int table = 0; table < routes.length; table++) {
            into.table(table).mutation().setAll(routes[table], record);
        }
        for (int field = 0; marks[record] != 0 && field < targets.length; field++) {
            if (length(record, field) == Mutation.ABSENT) {
                targets[field].putBlank(into);
            }
        }
    }

    private void lendTo(MutationBuilder into) {
        assert into.placeholder() == null;
        if (routes.length == 0) {
            routes = new ValueSpans[into.tables()];
            Arrays.setAll(routes, table -> route(table, into.table(table)));
        }
        draft = into;
        for (int table = 0; table < routes.length; table++) {
            into.table(table).mutation().keep(values);
        }
    }

    private ValueSpans route(int table, MutationBuilder part) {
        IntStream.Builder places = IntStream.builder();
        List<int[]> columns = new ArrayList<>();
        for (int field = 0; field < targets.length && !part.isSkipped(); field++) {
            for (Column column : targets[field].columnsIn(table)) {
                places.add(part.mutation().placeOf(column));
                columns.add(spans[field]);
            }
        }
        return new ValueSpans(places.build().toArray(), columns.toArray(int[][]::new));
    }
}
