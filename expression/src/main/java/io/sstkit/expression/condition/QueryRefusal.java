package io.sstkit.expression.condition;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import java.util.List;
import java.util.stream.Collectors;

/** Words a broken rule: the rule with its column, then a form that works. */
public final class QueryRefusal {
    private QueryRefusal() {}

    public static InvalidRequestException of(String rule, String advice) {
        return new InvalidRequestException(
                "Cassandra would refuse this query. " + rule + "\n" + advice);
    }

    /** Such as "a = ? AND b = ?". */
    public static String equalities(List<Column> columns) {
        return columns.stream().map(column -> column + " = ?").collect(Collectors.joining(" AND "));
    }
}
