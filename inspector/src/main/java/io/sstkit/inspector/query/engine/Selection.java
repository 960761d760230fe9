package io.sstkit.inspector.query.engine;

import io.sstkit.core.schema.Column;
import io.sstkit.expression.function.Accumulator;
import io.sstkit.expression.function.Functions;
import io.sstkit.expression.selector.AggregateSelector;
import io.sstkit.expression.selector.ExpressionBinder;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.selector.Selector;
import io.sstkit.expression.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A bound select list. For one thread at a time; bind another for each further thread. */
final class Selection {
    private final List<Selector> selectors = new ArrayList<>();
    private final ExpressionBinder binder;
    private final boolean aggregated;

    /** The extra columns are selected after the list's own, for the caller to sort by. */
    public Selection(Scope scope, Select select, List<Column> extra) {
        boolean anyAggregate = false;
        for (Select.Item item : select.items()) {
            anyAggregate |= item.expression().holds(Selection::isAggregate);
        }
        aggregated = anyAggregate || !select.groupBy().isEmpty();
        binder = aggregated ? ExpressionBinder.forGroups(scope) : ExpressionBinder.forRows(scope);
        if (select.items().isEmpty()) {
            for (Column column : scope.schema().selectAllColumns()) {
                selectors.add(binder.bind(column));
            }
        }
        for (Select.Item item : select.items()) {
            Selector selector = binder.bind(item.expression());
            selectors.add(
                    item.alias() == null
                            ? selector
                            : selector.relabel(item.alias(), selector.type()));
        }
        for (Column column : extra) {
            selectors.add(binder.bind(column));
        }
    }

    private static boolean isAggregate(Expression expression) {
        return expression instanceof Expression.Call call && Functions.isAggregate(call.function());
    }

    /**
     * One for each column of the result. Those of an aggregated query read only their aggregates.
     */
    public List<Selector> selectors() {
        return selectors;
    }

    /** Whether a result row stands for a group of rows. */
    public boolean isAggregated() {
        return aggregated;
    }

    /** All that must be told of each row of a group. */
    public List<AggregateSelector> aggregates() {
        return binder.aggregates();
    }

    /** Whether every aggregate is {@code count(*)}. */
    public boolean onlyCountsRows() {
        for (AggregateSelector aggregate : aggregates()) {
            if (!(aggregate.accumulator() instanceof Accumulator.RowCount)) {
                return false;
            }
        }
        return true;
    }

    /** The table's columns that it reads. */
    public Set<Column> columns() {
        return binder.columns();
    }
}
