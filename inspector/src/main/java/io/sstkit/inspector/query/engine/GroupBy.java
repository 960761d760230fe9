package io.sstkit.inspector.query.engine;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.condition.QueryRefusal;
import io.sstkit.expression.function.Functions;
import io.sstkit.expression.selector.ExpressionBinder;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.selector.Selector;
import io.sstkit.expression.syntax.Expression;
import io.sstkit.inspector.query.where.Where;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GROUP BY, which can only gather rows that are stored next to each other. */
final class GroupBy {
    private final Scope scope;
    private final List<Column> key;

    /** How many columns of the primary key the rows of a group share. */
    private int length;

    /** If given, rows share its result in place of the last of those columns. */
    private @Nullable Expression function;

    GroupBy(Scope scope, Select select, Where where) {
        this.scope = scope;
        key = new ArrayList<>(scope.schema().partitionKey());
        key.addAll(scope.schema().isStaticCompact() ? List.of() : scope.schema().clustering());
        for (Expression expression : select.groupBy()) {
            Column column = columnOf(expression);
            if (function != null) {
                throw QueryRefusal.of(
                        "Only the last entry of GROUP BY may be a function, and "
                                + column
                                + " follows one.",
                        "Leave " + column + " out.");
            }
            if (expression instanceof Expression.Call) {
                acceptFunction(expression, column);
            }
            if (!column.isPrimaryKey()) {
                throw refusal("takes only primary key columns, and " + column + " is not one.");
            }
            while (length < key.size()
                    && !key.get(length).equals(column)
                    && where.fixes(key.get(length))) {
                length++;
            }
            if (length == key.size() || !key.get(length++).equals(column)) {
                throw refusal(
                        "must follow the primary key in its order, skipping only columns restricted"
                                + " by =, and "
                                + column
                                + " is out of place.");
            }
        }
        int partitionColumns = scope.schema().partitionKey().size();
        if (length > 0 && length < partitionColumns) {
            throw refusal("needs the whole partition key, and " + key.get(length) + " is missing.");
        }
        if (length > partitionColumns && select.distinct()) {
            throw QueryRefusal.of(
                    "DISTINCT gives one row for each partition, so it cannot group by "
                            + key.get(length - 1)
                            + ".",
                    "Leave DISTINCT out.");
        }
    }

    private Column columnOf(Expression expression) {
        if (expression instanceof Expression.Name) {
            return scope.column(expression.at());
        }
        if (expression instanceof Expression.Call call
                && Functions.isMonotonic(call.function())
                && !call.arguments().isEmpty()) {
            for (Expression argument : call.arguments().subList(1, call.arguments().size())) {
                ExpressionBinder.requireTerm(scope, argument);
            }
            return columnOf(call.arguments().get(0));
        }
        throw refusal(
                "takes only columns, and functions that keep a column's order: floor, to_date,"
                        + " to_timestamp and to_unix_timestamp. What stands at "
                        + expression.at().describe()
                        + " is neither.");
    }

    private void acceptFunction(Expression call, Column column) {
        if (column.kind() != Column.Kind.CLUSTERING) {
            throw refusal(
                    "takes functions only of clustering columns, and " + column + " is not one.");
        }
        ExpressionBinder.forRows(scope).bind(call);
        function = call;
    }

    private InvalidRequestException refusal(String rule) {
        int partitionColumns = scope.schema().partitionKey().size();
        String longer =
                key.size() > partitionColumns
                        ? ", followed if you like by the first of "
                                + Column.names(key.subList(partitionColumns, key.size()))
                        : "";
        return QueryRefusal.of(
                "GROUP BY " + rule,
                "Write GROUP BY " + Column.names(key.subList(0, partitionColumns)) + longer + ".");
    }

    /** What tells groups apart within a partition. For one thread. */
    List<Selector> newKey() {
        List<Selector> selectors = new ArrayList<>();
        for (int i = scope.schema().partitionKey().size(); i < length; i++) {
            selectors.add(
                    function != null && i == length - 1
                            ? ExpressionBinder.forRows(scope).bind(function)
                            : Selector.of(key.get(i)));
        }
        return selectors;
    }
}
