package io.sstkit.expression;

import io.sstkit.core.cql.Token;
import io.sstkit.core.cql.Tokens;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.selector.ExpressionBinder;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.selector.Selector;
import io.sstkit.expression.syntax.Expression;
import io.sstkit.expression.syntax.ExpressionParser;
import java.util.Set;

/** {@code column = expression}, where the expression may read the row's columns. Immutable. */
public record ColumnAssignment(Token column, Expression value) {
    /**
     * An assignment in one table. For one thread at a time.
     *
     * @param inputs the columns that the value reads
     */
    public record Bound(Column column, Selector value, Set<Column> inputs) {}

    /** The source names the text in errors. */
    public static ColumnAssignment parse(String source, String text) {
        Tokens tokens = new Tokens(source, text);
        ExpressionParser expressions = new ExpressionParser(tokens);
        Token column = tokens.nameToken("a column name");
        tokens.expect("=");
        Expression value = expressions.expression();
        expressions.expectEndWithoutMarkers();
        return new ColumnAssignment(column, value);
    }

    /**
     * Refuses an expression whose type the target cannot hold. The scope has the columns that it
     * reads.
     */
    public Bound bind(Column target, Scope scope) {
        ExpressionBinder binder = ExpressionBinder.forAssignments(scope);
        return new Bound(
                target, binder.bind(value, target.type(), "column " + target), binder.columns());
    }
}
