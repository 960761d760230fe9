package io.sstkit.expression.selector;

import static java.util.Objects.requireNonNull;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cql.Token;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.MultiCellType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.schema.Column;
import io.sstkit.expression.function.Accumulator;
import io.sstkit.expression.function.Functions;
import io.sstkit.expression.function.Overload;
import io.sstkit.expression.syntax.Expression;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns expressions into selectors, noting the columns and aggregates that they use. */
public final class ExpressionBinder {
    private final Scope scope;

    /** Whether calls and literals take their types from their place, as those of a term do. */
    private final boolean isTerm;

    private boolean allowsColumns;
    private final Set<Column> columns = new LinkedHashSet<>();
    private final List<AggregateSelector> aggregates = new ArrayList<>();

    /** Whether an expression here is computed once for a group, and so from its first row. */
    private boolean perGroup;

    private ExpressionBinder(Scope scope, boolean isTerm, boolean perGroup) {
        this.scope = scope;
        this.isTerm = isTerm;
        this.allowsColumns = !isTerm;
        this.perGroup = perGroup;
    }

    static ExpressionBinder forTerms(Scope scope) {
        return new ExpressionBinder(scope, true, false);
    }

    /** For a value that is computed from a row, and whose type is known. */
    public static ExpressionBinder forAssignments(Scope scope) {
        ExpressionBinder binder = forTerms(scope);
        binder.allowsColumns = true;
        return binder;
    }

    public static ExpressionBinder forRows(Scope scope) {
        return new ExpressionBinder(scope, false, false);
    }

    public static ExpressionBinder forGroups(Scope scope) {
        return new ExpressionBinder(scope, false, true);
    }

    /** Refuses an expression that names a column. */
    public static void requireTerm(Scope scope, Expression expression) {
        forTerms(scope).operand(expression);
    }

    public Set<Column> columns() {
        return columns;
    }

    public List<AggregateSelector> aggregates() {
        return aggregates;
    }

    public Selector bind(Column column) {
        columns.add(column);
        return fromFirstRow(Selector.of(column));
    }

    /** Binds an expression that must have a type of its own. */
    public Selector bind(Expression expression) {
        Operand operand = operand(expression);
        CqlType type = operand.ownType();
        if (type == null) {
            CqlType likely = operand.preferredType();
            throw expression
                    .at()
                    .error(
                            "the type of "
                                    + operand.name()
                                    + " cannot be told here. Put it in front, as in ("
                                    + (likely == null ? Types.INT : likely)
                                    + ") "
                                    + operand.name()
                                    + ".");
        }
        return settle(operand, type, expression, "its first element");
    }

    public Selector bind(Expression expression, CqlType type, String receiver) {
        return settle(operand(expression), type, expression, receiver);
    }

    private static Selector settle(
            Operand operand, CqlType type, Expression written, String receiver) {
        if (operand.fit(type) != Operand.Fit.NONE) {
            return operand.as(type);
        }
        String found =
                operand instanceof FunctionCall call ? ", of type " + call.bind(null).type() : "";
        String advice = operand instanceof ConstantLiteral ? quotingAdvice(written.at(), type) : "";
        throw written.at()
                .error(
                        "expected a value of type "
                                + type
                                + " for "
                                + receiver
                                + ", found "
                                + operand.name()
                                + found
                                + "."
                                + advice);
    }

    private static String quotingAdvice(Token literal, CqlType type) {
        boolean wantsQuotes =
                switch (type.kind()) {
                    case TEXT, ASCII, INET, TIMESTAMP, DATE, TIME -> true;
                    default -> false;
                };
        if (wantsQuotes) {
            return " Put it in single quotes.";
        }
        return literal.kind() == Token.Kind.STRING ? " Write it without quotes." : "";
    }

    Operand operand(Expression expression) {
        Token at = expression.at();
        if (expression instanceof Expression.Constant constant) {
            return new ConstantLiteral(at, constant.text(), scope.now());
        }
        if (expression instanceof Expression.Null) {
            return new UntypedValue(at, null);
        }
        if (expression instanceof Expression.Marker marker) {
            return new UntypedValue(at, scope.values().get(marker.index()));
        }
        if (expression instanceof Expression.Name) {
            return name(at);
        }
        if (expression instanceof Expression.Items items) {
            return new CollectionLiteral(at, operands(items.items()), isTerm);
        }
        if (expression instanceof Expression.Entries entries) {
            return new MapLiteral(
                    entries, () -> operands(entries.keys()), operands(entries.values()));
        }
        if (expression instanceof Expression.Hint hint) {
            CqlType type = scope.resolve(hint.type());
            Selector value = bind(hint.value(), type, "the type in front of it");
            boolean keepsType = value.type() instanceof ListType;
            return value.relabel(
                    "("
                            + ColumnHeadings.ofType(hint.type(), scope.schema().keyspace())
                            + ")"
                            + value.name(),
                    keepsType ? value.type() : type);
        }
        if (expression instanceof Expression.Cast cast) {
            return cast(cast);
        }
        if (expression instanceof Expression.Call call) {
            if (RowTime.isNamed(call.function())) {
                if (!allowsColumns) {
                    throw at.error("expected a value, found " + call.function());
                }
                return fromFirstRow(new RowTime(call.function(), scope.now().getEpochSecond()));
            }
            return CellTimes.isNamed(call.function()) ? cellTimes(call) : call(call);
        }
        return part(expression);
    }

    private List<Operand> operands(List<Expression> expressions) {
        List<Operand> operands = new ArrayList<>();
        for (Expression expression : expressions) {
            operands.add(operand(expression));
        }
        return operands;
    }

    private Operand name(Token name) {
        if (name.kind() == Token.Kind.WORD && ConstantLiteral.isIsoDuration(name.text())) {
            return new ConstantLiteral(name, name.text(), scope.now());
        }
        if (!allowsColumns) {
            throw name.error(
                    "expected a value, found the name "
                            + name.describe()
                            + ". No column can stand here, and text goes in single quotes: "
                            + CqlText.string(name.text())
                            + ".");
        }
        return bind(scope.column(name));
    }

    private Operand cast(Expression.Cast cast) {
        CqlType type = scope.resolve(cast.type());
        Operand value = isTerm ? operand(cast.value()) : bind(cast.value());
        if (!type.subtypes().isEmpty()) {
            throw cast.at().error("CAST converts only to scalar types, and " + type + " is none");
        }
        if (type.equals(value.ownType())) {
            return value;
        }
        if (cast.type().name().is("varchar")) {
            throw cast.at().error("Cassandra has no CAST to varchar; write text");
        }
        return new FunctionCall(
                        cast.at(),
                        "cast(" + value.name() + " as " + type + ")",
                        List.of(value),
                        wanted -> Functions.castsTo(type))
                .bind(null);
    }

    private Operand call(Expression.Call call) {
        boolean aggregate = Functions.isAggregate(call.function());
        if (aggregate && !perGroup) {
            throw call.at()
                    .error(
                            "an aggregate may stand only in the select list, and not inside"
                                    + " another");
        }
        List<Operand> arguments =
                aggregate ? perRow(() -> operands(call.arguments())) : operands(call.arguments());
        List<@Nullable CqlType> types = new ArrayList<>();
        for (Operand argument : arguments) {
            types.add(argument.preferredType());
        }

        FunctionCall invocation =
                new FunctionCall(
                        call.at(),
                        ColumnHeadings.ofCall(call, arguments),
                        arguments,
                        wanted -> overloadsOf(call, types, wanted));
        if (isTerm) {
            return invocation;
        }
        Selector selector = invocation.bind(null);
        if (selector instanceof AggregateSelector chosen) {
            aggregates.add(chosen);
        }
        return selector;
    }

    private List<Overload> overloadsOf(
            Expression.Call call, List<@Nullable CqlType> types, @Nullable CqlType wanted) {
        Functions functions = new Functions(scope.schema(), scope.partitioner(), scope.now());
        List<Overload> overloads = functions.named(call.function(), types, wanted);
        if (overloads == null) {
            String problem = "there is no built-in function " + CqlText.name(call.function());
            throw call.at().error(problem + ", and user-defined ones run only on a node");
        }
        return overloads;
    }

    private Selector part(Expression part) {
        Selector whole = bindWhole(requireNonNull(wholeOf(part)));
        if (part instanceof Expression.Element element) {
            return ElementSelectors.element(
                    whole.name() + "[" + keyName(element.key()) + "]",
                    whole,
                    key(whole, element.key()));
        }
        if (part instanceof Expression.Range range) {
            return ElementSelectors.range(
                    whole.name() + "[" + keyName(range.from()) + ".." + keyName(range.to()) + "]",
                    whole,
                    keysOf(whole, part));
        }
        return ElementSelectors.field(whole, part.at());
    }

    private Selector bindWhole(Expression whole) {
        if (whole instanceof Expression.Items group
                && group.at().is("(")
                && group.items().size() == 1) {
            Selector inner = bind(group.items().get(0));
            return inner.relabel("(" + inner.name() + ")", inner.type());
        }
        return bind(whole);
    }

    /** What a field, element or range is taken from; null for any other expression. */
    private static @Nullable Expression wholeOf(Expression part) {
        if (part instanceof Expression.Field field) {
            return field.value();
        }
        if (part instanceof Expression.Element element) {
            return element.value();
        }
        return part instanceof Expression.Range range ? range.value() : null;
    }

    /** The cell paths that a field, element or range covers. */
    private ElementSelectors.KeyRange keysOf(Selector whole, Expression part) {
        if (part instanceof Expression.Range range) {
            return new ElementSelectors.KeyRange(
                    ElementSelectors.keyType(whole, part.at()),
                    range.from() == null ? null : key(whole, range.from()),
                    range.to() == null ? null : key(whole, range.to()));
        }
        byte[] path =
                part instanceof Expression.Element element
                        ? key(whole, element.key())
                        : Scope.fieldPath((UserType) whole.type(), part.at());
        return new ElementSelectors.KeyRange(((MultiCellType) whole.type()).pathType(), path, path);
    }

    private byte[] key(Selector whole, Expression key) {
        return scope.evaluate(
                key, ElementSelectors.keyType(whole, key.at()), "a key of " + whole.name());
    }

    private String keyName(@Nullable Expression key) {
        return key == null ? "" : forTerms(scope).operand(key).name();
    }

    private Selector cellTimes(Expression.Call call) {
        Expression root = call.arguments().size() == 1 ? call.arguments().get(0) : call;
        Expression outermostPart = null;
        for (Expression whole = wholeOf(root); whole != null; whole = wholeOf(root)) {
            outermostPart = root;
            root = whole;
        }
        if (!(root instanceof Expression.Name)) {
            throw call.at()
                    .error(call.function() + " takes one column, or a field or element of one");
        }
        Selector selected = perRow(() -> bind(call.arguments().get(0)));
        Column column = scope.column(root.at());
        if (column.isPrimaryKey()) {
            throw root.at()
                    .error(
                            column
                                    + " is part of the primary key, which has no "
                                    + call.function()
                                    + ". Name a column outside the key.");
        }
        if (call.function().equals(CellTimes.PATHS)
                && (outermostPart != null
                        || !column.isComplex()
                        || column.type().kind() != CqlType.Kind.LIST)) {
            throw root.at().error("cellpaths takes a whole list column that is not frozen");
        }
        if (outermostPart instanceof Expression.Range) {
            selected = ElementSelectors.nullIfEmpty(selected);
        }
        ElementSelectors.KeyRange paths =
                outermostPart == null || !column.isComplex()
                        ? null
                        : keysOf(Selector.of(column), outermostPart);
        return fromFirstRow(
                new CellTimes(
                        call.function(), selected, column, paths, scope.now().getEpochSecond()));
    }

    private <T> T perRow(Supplier<T> binding) {
        boolean outer = perGroup;
        perGroup = false;
        T bound = binding.get();
        perGroup = outer;
        return bound;
    }

    private Selector fromFirstRow(Selector selector) {
        if (!perGroup) {
            return selector;
        }
        AggregateSelector first =
                new AggregateSelector(
                        selector.name(), selector.type(), selector, Accumulator.first());
        aggregates.add(first);
        return first;
    }
}
