package io.sstkit.expression.selector;

import io.sstkit.core.cql.Token;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.ListType;
import io.sstkit.core.cqltype.SetType;
import io.sstkit.core.cqltype.TupleType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.core.cqltype.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Items in brackets: a list or vector, a set, a tuple, or one operand in parentheses. */
record CollectionLiteral(Token open, List<Operand> items, boolean isTerm) implements Operand {

    @Override
    public String name() {
        StringJoiner names =
                new StringJoiner(", ", open.text(), open.is("(") ? ")" : open.is("[") ? "]" : "}");
        for (Operand item : items) {
            names.add(item.name());
        }
        return names.toString();
    }

    @Override
    public @Nullable CqlType ownType() {
        return infer(false);
    }

    @Override
    public @Nullable CqlType preferredType() {
        return infer(true);
    }

    private @Nullable CqlType infer(boolean preferred) {
        List<CqlType> known = new ArrayList<>();
        for (Operand item : items) {
            CqlType type = preferred ? item.preferredType() : item.ownType();
            if (type != null) {
                known.add(type);
            }
        }
        if (known.isEmpty()) {
            return null;
        }
        if (open.is("(")) {
            // One item in parentheses may be a tuple or not;
            // like Cassandra, leave that to its place.
            return known.size() < items.size() || items.size() == 1 ? null : new TupleType(known);
        }
        return open.is("[") ? new ListType(known.get(0), true) : new SetType(known.get(0), true);
    }

    @Override
    public Fit fit(CqlType wanted) {
        if (isParenthesized(wanted)) {
            return items.get(0).fit(wanted);
        }
        boolean suits =
                switch (wanted.kind()) {
                    case LIST -> open.is("[");
                    case VECTOR ->
                            open.is("[") && ((VectorType) wanted).dimension() == items.size();
                    case SET -> open.is("{");
                    case MAP -> open.is("{") && items.isEmpty();
                    case TUPLE, USER -> open.is("(") && items.size() <= wanted.subtypes().size();
                    default -> false;
                };
        Fit fit = !suits ? Fit.NONE : items.isEmpty() ? Fit.WEAK : Fit.EXACT;
        for (int i = 0; suits && i < items.size(); i++) {
            fit = fit.and(items.get(i).fit(itemType(wanted, i)));
        }
        return fit;
    }

    @Override
    public Selector as(CqlType wanted) {
        if (isParenthesized(wanted)) {
            Selector inner = items.get(0).as(wanted);
            return inner.relabel(name(), inner.type());
        }
        List<Selector> parts = new ArrayList<>();
        for (Operand item : items) {
            parts.add(item.as(itemType(wanted, parts.size())));
        }
        CqlType type =
                wanted instanceof ListType list && !isTerm
                        ? ListType.withNulls(list.element())
                        : wanted;
        return new CollectionSelector(open, name(), type, parts);
    }

    private boolean isParenthesized(CqlType wanted) {
        return open.is("(")
                && items.size() == 1
                && (!(wanted instanceof TupleType || wanted instanceof UserType)
                        || wanted.equals(items.get(0).ownType()));
    }

    private CqlType itemType(CqlType container, int index) {
        return container.subtypes().get(open.is("(") ? index : 0);
    }
}
