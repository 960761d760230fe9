package io.sstkit.expression.syntax;

import io.sstkit.core.cql.Token;
import io.sstkit.core.cql.Tokens;
import io.sstkit.core.cql.TypeSyntax;
import java.util.ArrayList;
import java.util.List;

/** Reads expressions. Where they may name columns is not its concern. */
public final class ExpressionParser {
    /** Brackets, operators and suffixes all count, as each makes the tree one deeper. */
    private static final int MAX_DEPTH = 200;

    private final Tokens tokens;
    private int depth;
    private int markers;

    public ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    public int markers() {
        return markers;
    }

    /** Ends a text that comes with no values for question marks. */
    public void expectEndWithoutMarkers() {
        if (markers > 0) {
            throw tokens.error("a question mark has no value here. Write the value in its place.");
        }
        tokens.expectEnd();
    }

    /** One or more, with commas between them. */
    public List<Expression> list() {
        List<Expression> list = new ArrayList<>();
        do {
            list.add(expression());
        } while (tokens.accept(","));
        return list;
    }

    /** Any number, and then the closing bracket. */
    List<Expression> listUntil(String close) {
        List<Expression> list = tokens.at(close) ? List.of() : list();
        tokens.expect(close);
        return list;
    }

    public Expression expression() {
        int outerDepth = depth;
        Expression sum = product();
        while (tokens.at("+") || tokens.at("-")) {
            Token operator = descend();
            sum = new Expression.Call(operator, operator.text(), List.of(sum, product()));
        }
        depth = outerDepth;
        return sum;
    }

    private Expression product() {
        Expression product = operand();
        while (tokens.at("*") || tokens.at("/") || tokens.at("%")) {
            Token operator = descend();
            product = new Expression.Call(operator, operator.text(), List.of(product, operand()));
        }
        return product;
    }

    public Expression operand() {
        if (tokens.at("-") && !isFloatWord(tokens.peek(1))) {
            return new Expression.Call(descend(), "-", List.of(operand()));
        }
        Expression value = primary();
        while (tokens.at(".") || tokens.at("[")) {
            Token suffix = descend();
            value =
                    suffix.is(".")
                            ? new Expression.Field(tokens.nameToken("a field name"), value)
                            : subscript(suffix, value);
        }
        return value;
    }

    /** A name in parentheses is a type if a value follows it. */
    private boolean atHint() {
        if (!tokens.at("(") || !(tokens.peek(1).isName() || tokens.peek(1).is("set"))) {
            return false;
        }
        int close = tokens.peek(2).is(".") ? 4 : 2;
        Token after = tokens.peek(close + 1);
        boolean valueFollows =
                after.isConstant()
                        || (after.isName() && !after.is("AS"))
                        || after.is("(")
                        || after.is("{")
                        || after.is("?")
                        || after.is("true")
                        || after.is("false")
                        || after.is("null")
                        || isFloatWord(after)
                        || after.is("token")
                        || (after.is("-") && isFloatWord(tokens.peek(close + 2)));
        return tokens.peek(2).is("<") || (tokens.peek(close).is(")") && valueFollows);
    }

    private Expression subscript(Token open, Expression value) {
        Expression from = tokens.at("..") ? null : expression();
        if (from != null && tokens.accept("]")) {
            return new Expression.Element(open, value, from);
        }
        tokens.expect("..");
        Expression to = from != null && tokens.at("]") ? null : expression();
        tokens.expect("]");
        return new Expression.Range(open, value, from, to);
    }

    private Expression primary() {
        Token first = tokens.peek();
        if (first.isConstant() || first.is("true") || first.is("false")) {
            return new Expression.Constant(tokens.next(), first.text());
        }
        if (isFloatWord(tokens.peek(first.is("-") ? 1 : 0))) {
            String sign = tokens.accept("-") ? "-" : "";
            return new Expression.Constant(
                    first, sign + (tokens.next().is("NaN") ? "NaN" : "Infinity"));
        }
        if (first.is("null")) {
            return new Expression.Null(tokens.next());
        }
        if (first.is("?")) {
            return new Expression.Marker(tokens.next(), markers++);
        }
        int outerDepth = depth;
        Expression nested = nested(first);
        depth = outerDepth;
        return nested;
    }

    private Expression nested(Token first) {
        if (atHint()) {
            descend();
            TypeSyntax type = TypeSyntax.parse(tokens);
            tokens.expect(")");
            return new Expression.Hint(first, primary(), type);
        }
        if (first.is("(")) {
            descend();
            List<Expression> items = list();
            tokens.expect(")");
            return new Expression.Items(first, items);
        }
        if (first.is("[")) {
            return new Expression.Items(descend(), listUntil("]"));
        }
        if (first.is("{")) {
            return braces(descend());
        }
        if (first.is("system") && tokens.peek(1).is(".") && tokens.peek(3).is("(")) {
            tokens.expect("system", ".");
        }
        if (tokens.peek(1).is("(") && (tokens.peek().isName() || tokens.at("token"))) {
            return call(descend());
        }
        return new Expression.Name(tokens.nameToken("a column or a value"));
    }

    private Expression braces(Token open) {
        if (tokens.accept("}")) {
            return new Expression.Items(open, List.of());
        }
        List<Expression> keys = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        do {
            keys.add(expression());
            if (!values.isEmpty() || (keys.size() == 1 && tokens.at(":"))) {
                tokens.expect(":");
                values.add(expression());
            }
        } while (tokens.accept(","));
        tokens.expect("}");
        return values.isEmpty()
                ? new Expression.Items(open, keys)
                : new Expression.Entries(open, keys, values);
    }

    private Expression call(Token name) {
        tokens.expect("(");
        if (name.is("cast")) {
            Expression value = expression();
            tokens.expect("AS");
            TypeSyntax type = TypeSyntax.parse(tokens);
            tokens.expect(")");
            return new Expression.Cast(name, value, type);
        }
        if (name.is("count")
                && (tokens.at("*") || tokens.peek().isConstant())
                && tokens.peek(1).is(")")) {
            tokens.next();
            tokens.next();
            return new Expression.Call(name, "count_rows", List.of());
        }
        if ((name.is("writetime") || name.is("ttl")) && tokens.at("*")) {
            tokens.next();
            tokens.expect(")");
            return new Expression.Call(name, name.name() + "(*)", List.of());
        }
        return new Expression.Call(name, name.name(), listUntil(")"));
    }

    private static boolean isFloatWord(Token word) {
        return word.is("NaN") || word.is("Infinity");
    }

    /** Takes the token that opens a deeper level. */
    private Token descend() {
        if (++depth > MAX_DEPTH) {
            throw tokens.error("an expression may nest or chain at most " + MAX_DEPTH + " deep");
        }
        return tokens.next();
    }
}
