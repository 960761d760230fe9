package io.sstkit.core.row;

import io.sstkit.core.schema.Column;
import java.util.Map;

/**
 * Tells a cursor which rows a read has no use for, so that it need not decode them.
 *
 * <p>Invariant: a row that is passed over is whole and live. It was written by {@code asOf}, has
 * not expired at {@code now} and holds no tombstone, so only its number matters to the read. No
 * other input of a merge has its partition: a row that fails a test alone may pass once merged. A
 * cursor may lend any row all the same.
 *
 * @param tests on clustering and regular columns that have one cell. A null passes no test.
 * @param countsOnly whether rows that pass all tests are passed over too
 * @param now in seconds
 * @param asOf in microseconds
 */
public record RowSieve(
        Map<Column, ValueTest> tests, boolean countsOnly, long now, long asOf, Tally tally) {

    /** A condition on a serialized value. */
    public interface ValueTest {
        boolean admits(byte[] bytes, int offset, int length);
    }

    /**
     * Hears of the rows that were passed over, about once a chunk. It may throw to end the read.
     */
    public interface Tally {
        /** Of these rows, so many passed all tests. */
        void add(int rows, int matches);
    }
}
