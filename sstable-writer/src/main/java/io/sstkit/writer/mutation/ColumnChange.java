package io.sstkit.writer.mutation;

import static io.sstkit.writer.mutation.Mutation.NOT_GIVEN;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import org.jspecify.annotations.Nullable;

/**
 * One column's part of a {@link Mutation}. Where its value lies is kept in the mutation's arrays,
 * so the usual record, which only assigns values, writes nothing here.
 */
final class ColumnChange {
    /** What a record does to a column. */
    enum Action {
        NONE,
        ASSIGN,
        DELETE,
        ADD_ELEMENTS,
        REMOVE_ELEMENTS
    }

    final Column column;
    private final int place;
    private final int[] offsets;
    private final int[] lengths;

    /** Counts only if the record gives the column. */
    Action givenAction = Action.ASSIGN;

    long writeTime = NOT_GIVEN;
    long ttl = NOT_GIVEN;

    /** One for each element, where they differ. Rare, so not worth reusing. */
    long @Nullable [] elementWriteTimes;

    long @Nullable [] elementTtls;

    /** The paths that a list's elements have elsewhere, as a frozen list of time UUIDs. */
    byte @Nullable [] listPaths;

    ColumnChange(Column column, int place, int[] offsets, int[] lengths) {
        this.column = column;
        this.place = place;
        this.offsets = offsets;
        this.lengths = lengths;
    }

    Action action() {
        return length() < 0 ? Action.NONE : givenAction;
    }

    int offset() {
        return offsets[place];
    }

    int length() {
        return lengths[place];
    }

    long timeOf(int element, long[] times) {
        if (element >= times.length) {
            throw new MalformedValueException(
                    "column " + column + " has more elements than TTLs or write times");
        }
        return times[element];
    }

    void clearTimes() {
        writeTime = NOT_GIVEN;
        ttl = NOT_GIVEN;
        elementWriteTimes = null;
        elementTtls = null;
        listPaths = null;
    }
}
