package io.sstkit.inspector.query.where;

import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.IndexDefinition;
import io.sstkit.expression.condition.Condition;
import io.sstkit.expression.condition.Constraint;
import java.util.ArrayList;
import java.util.List;

/** Which restrictions a node could answer from the table's secondary indexes. */
record Indexes(List<IndexDefinition> indexes) {

    boolean isIndexed(Column column) {
        for (IndexDefinition index : indexes) {
            if (index.column().equals(column.name())) {
                return true;
            }
        }
        return false;
    }

    /** Whether some index narrows the search for one of these restrictions. */
    boolean helpAny(List<Restriction> restrictions) {
        for (Restriction restriction : restrictions) {
            for (Column column : restriction.columns()) {
                if (anySupports(indexes, restriction, column)) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Whether a node needs no filtering for these. It searches either one legacy index or all SAI
     * indexes together, and a legacy index looks up only one element.
     */
    boolean answerAll(List<Restriction> restrictions) {
        List<IndexDefinition> attached = new ArrayList<>();
        for (IndexDefinition index : indexes) {
            if (index.kind() == IndexDefinition.Kind.SAI) {
                attached.add(index);
            } else if (answerAll(List.of(index), restrictions)
                    && restrictions.get(0).constraints().size() == 1) {
                return true;
            }
        }
        return answerAll(attached, restrictions);
    }

    private static boolean answerAll(List<IndexDefinition> group, List<Restriction> restrictions) {
        for (Restriction restriction : restrictions) {
            for (Column column : restriction.columns()) {
                if (!anySupports(group, restriction, column)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean anySupports(
            List<IndexDefinition> group, Restriction restriction, Column column) {
        for (IndexDefinition index : group) {
            for (Constraint constraint : restriction.constraints()) {
                if (Condition.supports(index, column, constraint.operator())) {
                    return true;
                }
            }
        }
        return false;
    }
}
