package io.sstkit.inspector.query.engine;

import io.sstkit.core.error.MalformedPartitionException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.row.Scan;
import io.sstkit.core.work.OrderedOutput;
import io.sstkit.core.work.Parallel;
import io.sstkit.expression.value.CurrentRow;
import io.sstkit.expression.value.ValueSlot;
import io.sstkit.format.sstable.MemoryBudget;
import io.sstkit.format.sstable.SSTable;
import io.sstkit.inspector.query.read.ChainedCursor;
import io.sstkit.inspector.query.read.LiveCursor;
import io.sstkit.inspector.query.read.QuerySource;
import io.sstkit.inspector.query.read.ReadCounts;
import io.sstkit.inspector.query.read.ReadGuard;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a plan. It owns the threads and cursors, and ends them all when it is closed. */
final class QueryExecution implements QuerySource.Observer {

    final QueryPlan plan;
    final QuerySource source;
    final QueryOptions options;
    final Trace trace;
    final ReadGuard guard;

    private List<Iterator<Scan>> pieces = List.of();
    private ReadCounts[] pieceCounts = {};
    private @Nullable MatchingRows[] reading = {};
    private @Nullable OrderedOutput work;

    QueryExecution(QueryPlan plan, QuerySource source, QueryOptions options) {
        this.plan = plan;
        this.source = source;
        this.options = options;
        trace = new Trace(source.table());
        guard = new ReadGuard(options.maxTombstones());
    }

    /**
     * Takes what to read. It comes before {@link #rows}, {@link #read} or {@link #encodeOnWorkers}.
     */
    void start(List<Iterator<Scan>> division) {
        pieces = division;
        pieceCounts = new ReadCounts[pieces.size()];
        reading = new MatchingRows[pieces.size()];
    }

    /** Whether the result's rows come from several threads. */
    boolean isShared() {
        return pieces.size() > 1 && !plan.isTotal;
    }

    /** The result, without regard to LIMIT. */
    RowStream rows() {
        if (plan.isTotal) {
            return new Total();
        }
        if (isShared()) {
            return new PackedRows(encodeOnWorkers(PackedRows::pack), plan.columns.size());
        }
        if (plan.keys == null || plan.keys.isEmpty() || plan.mergeColumns.isEmpty()) {
            return rowsOf(0);
        }
        pieceCounts[0] = new ReadCounts();
        return new OrderedMerge(this, plan.keys, pieceCounts[0]);
    }

    OrderedOutput encodeOnWorkers(ResultEncoder encoder) {
        return share(this::rowsOf, encoder, plan.limit);
    }

    /** Lends the rows of one piece to the action, on the calling thread. Returns their number. */
    long read(int piece, Consumer<ValueSlot[]> action) {
        return read(piece, this::rowsOf, QueryPlan.NO_LIMIT, action);
    }

    private RowStream rowsOf(int piece) {
        return plan.rowsOf(matches(piece), plan.newSelection());
    }

    private long read(
            int piece, IntFunction<RowStream> streams, long limit, Consumer<ValueSlot[]> action) {
        long count = 0;
        try (RowStream stream = streams.apply(piece)) {
            for (; count < limit; count++) {
                ValueSlot[] row = stream.next();
                if (row == null) {
                    break;
                }
                action.accept(row);
            }
        } catch (MalformedValueException e) {
            throw located(e, piece);
        }
        reading[piece] = null;
        return count;
    }

    int threads() {
        return MemoryBudget.threadsToScan(source.table().sstables(), options.threads());
    }

    private OrderedOutput share(
            IntFunction<RowStream> streams, ResultEncoder encoder, long rowLimit) {
        work =
                OrderedOutput.ofSmallTasks(
                        pieces.size(),
                        threads(),
                        (outlet, piece) ->
                                read(
                                        piece,
                                        streams,
                                        rowLimit,
                                        row -> {
                                            encoder.encode(row, outlet.buffer());
                                            outlet.endRecord();
                                        }));
        return work;
    }

    /** Names the partition that a piece is on, if it has one by itself. */
    RuntimeException located(MalformedValueException failure, int piece) {
        MatchingRows matches = piece < reading.length ? reading[piece] : null;
        return matches == null
                ? failure
                : new MalformedPartitionException(matches.row().key().toString(), failure);
    }

    /** Each count is made by the thread that counts in it, so that no two share a cache line. */
    private MatchingRows matches(int piece) {
        pieceCounts[piece] = new ReadCounts();
        return matches(piece, pieces.get(piece), pieceCounts[piece]);
    }

    /** The matches of one scan, on the thread that reads the results. */
    MatchingRows matches(Scan scan, ReadCounts counts) {
        return matches(0, List.of(scan).iterator(), counts);
    }

    private MatchingRows matches(int piece, Iterator<Scan> scans, ReadCounts counts) {
        RowCursor merged = new ChainedCursor(source, scans, this);
        long now = plan.scope.now().getEpochSecond();
        MatchingRows matches =
                new MatchingRows(
                        plan,
                        new LiveCursor(merged, plan.scope.schema(), now, counts, guard),
                        source.table().lastWriteTime());
        reading[piece] = matches;
        return matches;
    }

    @Override
    public void considered(SSTable sstable, SSTable.Relevance relevance) {
        trace.considered(sstable, relevance);
    }

    /** Leaves out of the trace's counts the pieces that workers read ahead in vain. */
    void close(long resultRows) {
        guard.cancel();
        if (work != null) {
            work.close();
        }

        for (int i = 0; i < (work == null ? pieceCounts.length : work.tasksReached()); i++) {
            if (pieceCounts[i] != null) {
                trace.counts().add(pieceCounts[i]);
            }
        }
        trace.finish(resultRows);
    }

    /** The one row of an aggregate over everything. */
    private final class Total implements RowStream {
        private boolean given;

        @Override
        public ValueSlot @Nullable [] next() {
            if (given) {
                return null;
            }
            given = true;
            return aggregate().result(new CurrentRow(plan.scope.schema()));
        }

        private Aggregation aggregate() {
            if (pieces.size() == 1) {
                return aggregate(0);
            }
            Aggregation total = new Aggregation(plan.newSelection());
            if (total.isMergeable()) {
                List<Integer> numbers = IntStream.range(0, pieces.size()).boxed().toList();
                Parallel.map(numbers, threads(), this::aggregate).forEach(total::merge);
                return total;
            }
            // A sum of floats depends on their order, so workers only find the values.
            OrderedOutput inputs =
                    share(
                            piece ->
                                    new ProjectedRows(
                                            matches(piece),
                                            new Aggregation(plan.newSelection()).inputs(),
                                            QueryPlan.NO_LIMIT),
                            PackedRows::pack,
                            QueryPlan.NO_LIMIT);
            RowStream rows = new PackedRows(inputs, total.inputs().size());
            for (ValueSlot[] row = rows.next(); row != null; row = rows.next()) {
                total.add(row);
            }
            return total;
        }

        private Aggregation aggregate(int piece) {
            Aggregation part = new Aggregation(plan.newSelection());
            try (MatchingRows matches = matches(piece)) {
                if (plan.countsOnly) {
                    part.addRows(matches.count());
                } else {
                    while (matches.next()) {
                        part.add(matches.row());
                    }
                }
            } catch (MalformedValueException e) {
                throw located(e, piece);
            }
            reading[piece] = null;
            return part;
        }

        @Override
        public void close() {}
    }
}
