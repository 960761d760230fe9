package io.sstkit.inspector.query.engine;

/**
 * How a query runs.
 *
 * @param maxTombstones the query fails when it has crossed more
 * @param usesIndexes if not, a query on an indexed column scans, with the same result
 */
public record QueryOptions(int threads, long maxTombstones, boolean usesIndexes) {
    /** Every core, any number of tombstones, and the indexes that the table has. */
    public static QueryOptions defaults() {
        return new QueryOptions(Runtime.getRuntime().availableProcessors(), Long.MAX_VALUE, true);
    }

    QueryOptions withThreads(int count) {
        return new QueryOptions(count, maxTombstones, usesIndexes);
    }

    public QueryOptions withIndexes(boolean used) {
        return new QueryOptions(threads, maxTombstones, used);
    }
}
