package io.sstkit.inspector.query.engine;

import io.sstkit.core.bytes.Bytes;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Scan;
import io.sstkit.core.row.Slice;
import io.sstkit.core.schema.Column;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.expression.condition.Condition;
import io.sstkit.expression.condition.QueryRefusal;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.selector.Selector;
import io.sstkit.expression.syntax.Expression;
import io.sstkit.inspector.query.ResultColumn;
import io.sstkit.inspector.query.where.Where;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SELECT that has passed all of Cassandra's rules, and how to read for it. Immutable. */
final class QueryPlan {
    static final long NO_LIMIT = Long.MAX_VALUE;

    final Scope scope;
    final Select select;
    final Where where;
    final List<Condition> conditions;
    final List<ResultColumn> columns = new ArrayList<>();
    final long limit;
    final long perPartitionLimit;

    /** The slices and direction in which each partition is read. */
    final Scan shape;

    /** Null for a scan. */
    final @Nullable List<PartitionKey> keys;

    /** What the rows of several keys are merged by; empty if they come key by key. */
    final List<Column> mergeColumns;

    /** Whether all rows make one result row. */
    final boolean isTotal;

    /** Whether that row needs nothing of the rows but their number. */
    final boolean countsOnly;

    private final GroupBy grouping;

    QueryPlan(Scope scope, Select select, ClusteringOrder order) {
        this.scope = scope;
        this.select = select;
        where = new Where(scope, select.where(), select.allowFiltering());
        conditions = where.conditions();
        keys = where.namesKeys() ? where.keys() : null;
        Selection selection = new Selection(scope, select, List.of());
        for (Selector selector : selection.selectors()) {
            columns.add(new ResultColumn(selector.name(), selector.type()));
        }
        isTotal = selection.isAggregated() && select.groupBy().isEmpty();
        countsOnly = isTotal && !select.distinct() && selection.onlyCountsRows();
        grouping = new GroupBy(scope, select, where);
        OrderBy ordering = new OrderBy(scope, select, where);
        mergeColumns = where.hasKeyList() && !isTotal ? ordering.columns() : List.of();
        SelectionRules.check(
                this, selection.columns(), where.hasKeyList() ? ordering.columns() : List.of());
        limit = limit(select.limit(), "LIMIT");
        perPartitionLimit =
                select.distinct() ? 1 : limit(select.perPartitionLimit(), "PER PARTITION LIMIT");
        // A compact table without clustering columns keeps its one row in the static row.
        List<Slice> slices = scope.schema().isStaticCompact() ? List.of() : where.slices(order);
        shape =
                Scan.ALL
                        .withSlices(slices)
                        .withReversed(ordering.isReversed() && !select.distinct());
    }

    private long limit(@Nullable Expression written, String clause) {
        if (written == null) {
            return NO_LIMIT;
        }
        int rows = Bytes.getInt(scope.evaluate(written, Types.INT, clause), 0);
        if (rows <= 0) {
            throw QueryRefusal.of(
                    clause + " must be at least 1, and is " + rows + ".",
                    "Leave it out to get all rows.");
        }
        return rows;
    }

    /** Whether it scans, and each live row that it reads is a row of the result. */
    boolean keepsEveryRow() {
        return keys == null
                && conditions.isEmpty()
                && where.rowRestriction() == null
                && !isTotal
                && select.groupBy().isEmpty()
                && limit == NO_LIMIT
                && perPartitionLimit == NO_LIMIT;
    }

    Scan scanOf(PartitionKey key) {
        return Scan.of(key).withSlices(shape.slices()).withReversed(shape.reversed());
    }

    /** For one thread. */
    Selection newSelection() {
        return new Selection(scope, select, List.of());
    }

    /**
     * The result rows for some matches, without regard to LIMIT. Not for a {@link #isTotal total}.
     */
    RowStream rowsOf(MatchingRows matches, Selection selection) {
        return selection.isAggregated()
                ? new GroupedRows(matches, selection, grouping.newKey(), perPartitionLimit)
                : new ProjectedRows(matches, selection.selectors(), perPartitionLimit);
    }
}
