package io.sstkit.expression.syntax;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cql.Token;
import io.sstkit.core.cql.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Reads what follows WHERE. */
public record RelationParser(Tokens tokens, ExpressionParser expressions) {
    private static final String COLUMN = "a column name";

    /** One or more, joined by AND. */
    public List<Relation> relations() {
        List<Relation> relations = new ArrayList<>();
        do {
            int parentheses = 0;
            while (tokens.at("(") && !tokens.peek(2).is(",") && !tokens.peek(2).is(")")) {
                tokens.next();
                parentheses++;
            }
            relations.add(relation());
            for (int i = 0; i < parentheses; i++) {
                refuseOr();
                tokens.expect(")");
            }
        } while (tokens.accept("AND"));
        refuseOr();
        return relations;
    }

    private void refuseOr() {
        if (tokens.at("OR")) {
            throw tokens.error(
                    "CQL has no OR. Use column IN (a, b), or one query for each alternative.");
        }
    }

    private Relation relation() {
        if (tokens.accept("TOKEN")) {
            List<Token> columns = columnTuple();
            return new Relation(
                    Relation.Subject.TOKEN,
                    columns,
                    comparison("the token"),
                    List.of(expressions.expression()));
        }
        boolean isTuple = tokens.at("(");
        Relation.Subject subject = isTuple ? Relation.Subject.TUPLE : Relation.Subject.COLUMN;
        List<Token> columns = isTuple ? columnTuple() : List.of(tokens.nameToken(COLUMN));
        String name = CqlText.name(columns.get(0).name());
        if (tokens.accept("IN")) {
            tokens.expect("(");
            return new Relation(subject, columns, Operator.IN, expressions.listUntil(")"));
        }
        if (!isTuple && tokens.accept("[")) {
            Expression key = expressions.expression();
            tokens.expect("]");
            if (!tokens.accept("=")) {
                throw tokens.error(
                        "a map entry can only be compared with =, as in " + name + "[key] = value");
            }
            return new Relation(
                    subject, columns, Operator.ENTRY, List.of(key, expressions.expression()));
        }
        Operator operator;
        if (!isTuple && tokens.accept("CONTAINS")) {
            operator = tokens.accept("KEY") ? Operator.CONTAINS_KEY : Operator.CONTAINS;
        } else {
            operator = comparison(name);
        }
        return new Relation(subject, columns, operator, List.of(expressions.expression()));
    }

    private List<Token> columnTuple() {
        List<Token> columns = new ArrayList<>();
        tokens.expect("(");
        do {
            columns.add(tokens.nameToken(COLUMN));
        } while (tokens.accept(","));
        tokens.expect(")");
        return columns;
    }

    private Operator comparison(String subject) {
        for (Operator operator : Operator.values()) {
            if ((operator == Operator.EQ || operator.isRange())
                    && tokens.accept(operator.toString())) {
                return operator;
            }
        }
        if (tokens.at("!=") || tokens.at("NOT")) {
            throw tokens.error(
                    "CQL cannot exclude values of "
                            + subject
                            + ". Name those to keep with IN, or query with < and then with >.");
        }
        if (tokens.at("LIKE")) {
            throw tokens.error(
                    "LIKE on "
                            + subject
                            + " needs a SASI index, which only a node can search. For a prefix, use"
                            + " a range: "
                            + subject
                            + " >= 'ab' AND "
                            + subject
                            + " < 'ac' ALLOW FILTERING.");
        }
        if (tokens.at("IS")) {
            throw tokens.error(
                    "a query cannot test "
                            + subject
                            + " for null. Any comparison leaves nulls out, and count("
                            + subject
                            + ") counts the other values.");
        }
        if (tokens.at("BETWEEN")) {
            throw tokens.error(
                    "Cassandra 5.0 has no BETWEEN. Write "
                            + subject
                            + " >= a AND "
                            + subject
                            + " <= b.");
        }
        throw tokens.expected("an operator such as = or < after " + subject);
    }
}
