/**
 * CQL's literals, functions and conditions, as Cassandra 5.0 reads them. SELECT and the writer's
 * statements use this one language.
 *
 * <p>Text is <em>parsed</em> once, <em>bound</em> to a table for each thread, and
 * <em>evaluated</em> for each row:
 *
 * <pre>{@code
 * Scope scope = new Scope(schema, partitioner, now);
 * ColumnAssignment set = ColumnAssignment.parse("--set", "day = to_date(at)");
 * ColumnAssignment.Bound day = set.bind(scope.column(set.column()), scope);
 * Predicate<RowValues> wanted = RowCondition.parse("--where", "customer = 42").bind(scope);
 * if (wanted.test(row)) {
 *     ValueSlot value = day.value().evaluate(row);
 * }
 * }</pre>
 *
 * <p>A new function goes into {@link io.sstkit.expression.function.Functions}.
 */
@NullMarked
package io.sstkit.expression;

import org.jspecify.annotations.NullMarked;
