package io.sstkit.expression.condition;

import io.sstkit.core.cqltype.CollectionType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.display.Human;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.syntax.Expression;
import io.sstkit.expression.syntax.Operator;
import io.sstkit.expression.syntax.Relation;
import java.util.ArrayList;
import java.util.List;

/**
 * A relation on columns, with its values computed.
 *
 * @param isTuple whether its columns stood in parentheses, as even one may
 * @param values those of each alternative of IN; otherwise one list
 */
public record Constraint(
        List<Column> columns, boolean isTuple, Operator operator, List<List<byte[]>> values) {
    public static Constraint of(Relation relation, Scope scope) {
        List<Column> columns = scope.columns(relation.columns());
        boolean isTuple = relation.subject() == Relation.Subject.TUPLE;
        boolean oneChoice = relation.operator() == Operator.IN && relation.values().size() == 1;
        Operator operator = oneChoice ? Operator.EQ : relation.operator();
        Column column = columns.get(0);
        List<List<byte[]>> values = new ArrayList<>();
        if (isTuple) {
            checkTuple(columns, scope.schema());
            for (Expression tuple : relation.values()) {
                values.add(tuple(tuple, columns, scope));
            }
        } else if (operator == Operator.ENTRY) {
            MapType map = requireMap(column, operator);
            List<Expression> entry = relation.values();
            byte[] key = scope.evaluate(entry.get(0), map.key(), "a key of " + column);
            byte[] value = scope.evaluate(entry.get(1), map.value(), "a value of " + column);
            values.add(List.of(key, value));
        } else {
            CqlType type = operandType(column, operator);
            for (Expression value : relation.values()) {
                values.add(List.of(scope.evaluate(value, type, "column " + column)));
            }
        }
        return new Constraint(columns, isTuple, operator, values);
    }

    private static void checkTuple(List<Column> columns, TableSchema schema) {
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (column.kind() != Column.Kind.CLUSTERING) {
                throw QueryRefusal.of(
                        "Only clustering columns may be compared as a tuple, and "
                                + column
                                + " is not one.",
                        "Give " + column + " a relation of its own.");
            }
            if (column.index() != columns.get(0).index() + i) {
                throw QueryRefusal.of(
                        "A tuple must list clustering columns in key order, without gaps or"
                                + " repeats, and "
                                + column
                                + " is out of place.",
                        "The order is (" + Column.names(schema.clustering()) + ").");
            }
        }
    }

    private static List<byte[]> tuple(Expression written, List<Column> columns, Scope scope) {
        if (!(written instanceof Expression.Items tuple)
                || !tuple.at().is("(")
                || tuple.items().size() != columns.size()) {
            throw written.at()
                    .error(
                            "expected "
                                    + Human.count(columns.size(), "value")
                                    + " in parentheses, for ("
                                    + Column.names(columns)
                                    + ")");
        }
        List<byte[]> values = new ArrayList<>();
        for (Column column : columns) {
            values.add(
                    scope.evaluate(
                            tuple.items().get(values.size()), column.type(), "column " + column));
        }
        return values;
    }

    private static CqlType operandType(Column column, Operator operator) {
        CqlType type = column.type();
        if (operator.isOnElements() && column.isDescending()) {
            throw QueryRefusal.of(
                    operator
                            + " does not apply to a clustering column in DESC order, such as "
                            + column
                            + ".",
                    "Compare it whole: " + column + " = ?.");
        }
        if (operator == Operator.CONTAINS_KEY) {
            return requireMap(column, operator).key();
        }
        if (operator == Operator.CONTAINS) {
            if (!(type instanceof CollectionType)) {
                throw QueryRefusal.of(
                        "CONTAINS needs a collection, and " + column + " is of type " + type + ".",
                        "Compare it whole: " + column + " = ?.");
            }

            return type.subtypes().get(type.subtypes().size() - 1);
        }
        if (column.isComplex()) {
            throw QueryRefusal.of(
                    "A value that is not frozen cannot be compared whole, and "
                            + column
                            + " is of type "
                            + type
                            + ".",
                    type instanceof CollectionType
                            ? "Look for an element: " + column + " CONTAINS ?."
                            : "Select " + column + " and filter the output.");
        }
        if (operator.isRange() && type.contains(CqlType.Kind.DURATION)) {
            throw QueryRefusal.of(
                    "Durations have no order, so "
                            + column
                            + " cannot be restricted by "
                            + operator
                            + ".",
                    "Use = or IN.");
        }
        return type;
    }

    private static MapType requireMap(Column column, Operator operator) {
        if (column.type() instanceof MapType map
                && (column.isComplex() || operator != Operator.ENTRY)) {
            return map;
        }
        throw QueryRefusal.of(
                column
                        + " "
                        + operator
                        + " needs a map"
                        + (operator == Operator.ENTRY ? " that is not frozen" : "")
                        + ", and "
                        + column
                        + " is of type "
                        + column.type()
                        + ".",
                "Try "
                        + column
                        + (column.type() instanceof CollectionType ? " CONTAINS ?." : " = ?."));
    }

    /** The same as tests of single columns, which a range or IN on several cannot be. */
    public List<Condition> conditions() {
        if (isTuple && (operator.isRange() || (operator == Operator.IN && columns.size() > 1))) {
            throw QueryRefusal.of(
                    "A tuple with "
                            + operator
                            + " cannot be filtered or looked up in an index, as ("
                            + Column.names(columns)
                            + ") would have to be here.",
                    "Restrict the partition key and all clustering columns before "
                            + columns.get(0)
                            + " with =, or give each column a relation of its own.");
        }
        if (operator == Operator.ENTRY) {
            return List.of(new Condition(columns.get(0), operator, values.get(0)));
        }
        List<Condition> conditions = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            List<byte[]> choices = new ArrayList<>();
            for (List<byte[]> value : values) {
                choices.add(value.get(i));
            }
            conditions.add(new Condition(columns.get(i), operator, choices));
        }
        return conditions;
    }
}
