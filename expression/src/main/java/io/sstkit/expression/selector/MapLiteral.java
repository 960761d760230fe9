package io.sstkit.expression.selector;

import io.sstkit.core.cql.Token;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.MapType;
import io.sstkit.core.cqltype.UserType;
import io.sstkit.expression.syntax.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;

/**
 * {@code {key: value, ...}}: a map, or a user type whose fields are the keys.
 *
 * <p>The keys are bound only if this turns out to be a map: a field's name is no column.
 */
record MapLiteral(Expression.Entries written, Supplier<List<Operand>> mapKeys, List<Operand> values)
        implements Operand {

    @Override
    public String name() {
        StringJoiner names = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < values.size(); i++) {
            Token key = written.keys().get(i).at();
            names.add(
                    (key.kind() == Token.Kind.STRING ? "'" + key.text() + "'" : key.name())
                            + ": "
                            + values.get(i).name());
        }
        return names.toString();
    }

    @Override
    public Fit fit(CqlType wanted) {
        List<Operand> parts = partsOf(wanted);
        Fit fit = parts.isEmpty() ? Fit.NONE : Fit.EXACT;
        for (int i = 0; i < parts.size(); i++) {
            fit = fit.and(parts.get(i).fit(partType(wanted, i)));
        }
        return fit;
    }

    @Override
    public Selector as(CqlType wanted) {
        List<Selector> parts = new ArrayList<>();
        for (Operand part : partsOf(wanted)) {
            parts.add(part.as(partType(wanted, parts.size())));
        }
        return new CollectionSelector(written.at(), name(), wanted, parts);
    }

    /** Keys and values in turn, or every field in order; none if the type is of another kind. */
    private List<Operand> partsOf(CqlType type) {
        List<Operand> parts = new ArrayList<>();
        if (type instanceof MapType) {
            List<Operand> keys = mapKeys.get();
            for (int i = 0; i < values.size(); i++) {
                parts.add(keys.get(i));
                parts.add(values.get(i));
            }
        } else if (type instanceof UserType user) {
            parts.addAll(
                    Collections.nCopies(
                            user.fieldNames().size(), new UntypedValue(written.at(), null)));
            for (int i = 0; i < values.size(); i++) {
                if (!(written.keys().get(i) instanceof Expression.Name field)) {
                    return List.of();
                }
                parts.set(ElementSelectors.fieldIndex(user, field.at()), values.get(i));
            }
        }
        return parts;
    }

    private static CqlType partType(CqlType type, int index) {
        return type.subtypes().get(index % type.subtypes().size());
    }
}
