package io.sstkit.inspector.query.engine;

import io.sstkit.core.schema.Column;
import io.sstkit.expression.condition.QueryRefusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cassandra's rules on what may be selected, given the other clauses. */
final class SelectionRules {
    private SelectionRules() {}

    /** {@code sorted} are columns that a node would select by itself, in order to sort. */
    static void check(QueryPlan plan, Set<Column> selected, List<Column> sorted) {
        if (plan.select.distinct()) {
            List<Column> read = new ArrayList<>(selected);
            read.addAll(sorted);
            checkDistinct(plan, read);
        } else if (plan.isTotal && plan.select.perPartitionLimit() != null) {
            throw QueryRefusal.of(
                    "PER PARTITION LIMIT cannot go with an aggregate over all rows.",
                    "Leave it out, or add GROUP BY "
                            + Column.names(plan.scope.schema().partitionKey())
                            + ".");
        }
        Column restricted = plan.where.rowRestriction();
        if (restricted != null
                && restricted.kind() == Column.Kind.CLUSTERING
                && isStaticOnly(selected)) {
            throw QueryRefusal.of(
                    "A query that selects only static and partition key columns cannot restrict a"
                            + " clustering column, such as "
                            + restricted
                            + ".",
                    "Select " + restricted + " too, or leave its relation out.");
        }
    }

    private static boolean isStaticOnly(Set<Column> selected) {
        boolean anyStatic = false;
        for (Column column : selected) {
            if (isOfRow(column)) {
                return false;
            }
            anyStatic |= column.isStatic();
        }
        return anyStatic;
    }

    private static boolean isOfRow(Column column) {
        return column.kind() == Column.Kind.CLUSTERING || column.kind() == Column.Kind.REGULAR;
    }

    private static void checkDistinct(QueryPlan plan, List<Column> read) {
        List<Column> key = plan.scope.schema().partitionKey();
        String rule = "DISTINCT gives one row for each partition, so it cannot ";
        if (plan.select.perPartitionLimit() != null) {
            throw QueryRefusal.of(rule + "have PER PARTITION LIMIT.", "Leave one of the two out.");
        }
        Column restricted = plan.where.rowRestriction();
        if (restricted != null) {
            throw QueryRefusal.of(
                    rule + "restrict " + restricted + ", which differs from row to row.",
                    "Replace DISTINCT with PER PARTITION LIMIT 1.");
        }
        for (Column column : read) {
            if (isOfRow(column)) {
                throw QueryRefusal.of(
                        rule + "select or sort by " + column + ", which differs from row to row.",
                        "Write SELECT DISTINCT "
                                + Column.names(key)
                                + ", with static columns if you like.");
            }
        }
        for (Column column : key) {
            if (!plan.where.namesKeys() && !read.contains(column)) {
                throw QueryRefusal.of(
                        rule + "leave out " + column + ", which is part of the partition key.",
                        "Write SELECT DISTINCT " + Column.names(key) + ".");
            }
        }
    }
}
