package io.sstkit.core.schema;

import io.sstkit.core.cql.Token;
import io.sstkit.core.cql.Token.Kind;
import io.sstkit.core.cql.Tokens;
import io.sstkit.core.cql.TypeSyntax;
import io.sstkit.core.schema.TableDraft.Definition;
import io.sstkit.core.schema.TableDraft.Option;
import io.sstkit.core.schema.TableDraft.Order;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what follows the name in CREATE TABLE and ALTER TABLE into a draft. */
record TableParser(Tokens tokens, TableDraft table) {
    private static final String COLUMN = "a column name";

    void create() {
        tokens.expect("(");
        do {
            if (tokens.at("PRIMARY", "KEY")) {
                primaryKey();
            } else if (!tokens.at(",") && !tokens.at(")")) {
                Definition column = definition();
                table.add(column);
                if (tokens.at("PRIMARY")) {
                    startPrimaryKey();
                    table.partitionKey.add(column.name());
                }
            }
        } while (tokens.accept(","));
        if (!tokens.accept(")")) {
            throw tokens.expected("',' or ')'");
        }
        if (table.partitionKey.isEmpty()) {
            throw table.name.at().error("table " + table.name.cql() + " has no PRIMARY KEY");
        }
        if (tokens.accept("WITH")) {
            properties();
        }
    }

    void alter() {
        if (tokens.accept("WITH")) {
            properties();
        } else if (tokens.at("DROP", "COMPACT", "STORAGE")) {
            throw tokens.error(
                    "DROP COMPACT STORAGE cannot be replayed. Give the table as DESCRIBE shows it"
                            + " now.");
        } else if (tokens.accept("ADD")) {
            add();
        } else if (tokens.accept("DROP")) {
            drop();
        } else if (tokens.accept("RENAME")) {
            rename();
        } else if (tokens.accept("ALTER")) {
            alterColumn();
        } else {
            throw tokens.expected("ADD, DROP, RENAME, ALTER or WITH");
        }
    }

    /** Reads {@code PRIMARY KEY ((a, b), c, d)}. */
    void primaryKey() {
        startPrimaryKey();
        tokens.expect("(");
        if (tokens.accept("(")) {
            table.partitionKey.addAll(columnNames());
            tokens.expect(")");
        } else {
            table.partitionKey.add(columnName());
        }
        if (tokens.accept(",")) {
            table.clustering.addAll(columnNames());
        }
        tokens.expect(")");
    }

    /** Reads what follows WITH. */
    void properties() {
        Set<String> given = new HashSet<>();
        do {
            Token start = tokens.peek();
            if (tokens.accept("DROPPED", "COLUMN", "RECORD")) {
                droppedColumnRecord();
            } else if (!given.add(start.name())) {
                throw start.error(start.describe() + " is given twice");
            } else if (tokens.accept("COMPACT", "STORAGE")) {
                table.compactStorage = true;
            } else if (tokens.accept("CLUSTERING")) {
                clusteringOrder();
            } else {
                table.set(option(tokens));
            }
        } while (tokens.accept("AND"));
    }

    /** Reads {@code name = value}, of a table, keyspace or index. */
    static Option option(Tokens tokens) {
        Token name = tokens.nameToken("an option");
        tokens.expect("=");
        if (tokens.at("{")) {
            return new Option(name, null, tokens.optionMap());
        }
        if (!tokens.peek().isConstant() && !tokens.at(Kind.WORD)) {
            throw tokens.expected("a value for " + name.name());
        }
        return new Option(name, tokens.next(), Map.of());
    }

    List<Token> columnNames() {
        List<Token> names = new ArrayList<>();
        do {
            if (names.size() == TableDraft.MAX_COLUMNS) {
                throw tokens.error("a table may have at most " + names.size() + " columns");
            }
            names.add(columnName());
        } while (tokens.accept(","));
        return names;
    }

    private void startPrimaryKey() {
        if (!table.partitionKey.isEmpty()) {
            throw tokens.error(
                    "a table has one PRIMARY KEY. For a key of several columns, write PRIMARY KEY"
                            + " (a, b) after the columns.");
        }
        tokens.expect("PRIMARY", "KEY");
    }

    private void clusteringOrder() {
        tokens.expect("ORDER", "BY", "(");
        table.order.clear();
        do {
            Token column = columnName();
            if (!tokens.at("ASC") && !tokens.at("DESC")) {
                throw tokens.expected("ASC or DESC");
            }
            table.order.add(new Order(column, tokens.next().is("DESC")));
        } while (tokens.accept(","));
        tokens.expect(")");
    }

    private void alterColumn() {
        boolean ifPresent = tokens.accept("IF", "EXISTS");
        Token column = columnName();
        String mask = mask();
        if (mask == null && !tokens.accept("DROP", "MASKED")) {
            throw tokens.error(
                    "a change of type cannot be replayed. Give the new type in CREATE TABLE.");
        }
        if (!ifPresent || table.columns.containsKey(column.name())) {
            table.mask(column, mask);
        }
    }

    private void add() {
        boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS");
        boolean bracketed = tokens.accept("(");
        do {
            Definition column = definition();
            if (!ifAbsent || !table.columns.containsKey(column.name().name())) {
                table.add(column);
            }
        } while (bracketed && tokens.accept(","));
        if (bracketed) {
            tokens.expect(")");
        }
    }

    private void drop() {
        boolean ifPresent = tokens.accept("IF", "EXISTS");
        boolean bracketed = tokens.accept("(");
        List<Token> columns = bracketed ? columnNames() : List.of(columnName());
        if (bracketed) {
            tokens.expect(")");
        }
        Long time = dropTime();
        for (Token column : columns) {
            if (!ifPresent || table.columns.containsKey(column.name())) {
                table.drop(column, time);
            }
        }
    }

    private void rename() {
        boolean ifPresent = tokens.accept("IF", "EXISTS");
        do {
            Token from = columnName();
            tokens.expect("TO");
            Token to = columnName();
            if (!ifPresent || table.columns.containsKey(from.name())) {
                table.rename(from, to);
            }
        } while (tokens.accept("AND"));
    }

    /** How DataStax's releases describe a dropped column, which may have been added again. */
    private void droppedColumnRecord() {
        Definition column = definition();
        Definition current = table.columns.remove(column.name().name());
        table.add(column);
        table.drop(column.name(), dropTime());
        if (current != null) {
            table.add(current);
        }
    }

    private @Nullable Long dropTime() {
        if (!tokens.accept("USING", "TIMESTAMP")) {
            return null;
        }
        return tokens.integer("a time in microseconds", Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private Definition definition() {
        Token name = columnName();
        return new Definition(name, TypeSyntax.parse(tokens), tokens.accept("STATIC"), mask());
    }

    /** The text after MASKED WITH, if that comes next. A mask changes nothing in the files. */
    private @Nullable String mask() {
        if (!tokens.accept("MASKED", "WITH")) {
            return null;
        }
        if (tokens.accept("DEFAULT")) {
            return "DEFAULT";
        }
        Token first = tokens.peek();
        QualifiedName.parse(tokens, "a masking function", "system");
        tokens.expect("(");
        for (int depth = 1; depth > 0; tokens.next()) {
            if (tokens.atEnd() || tokens.at(";")) {
                throw tokens.expected("')'");
            }
            depth += tokens.at("(") ? 1 : tokens.at(")") ? -1 : 0;
        }
        return tokens.textFrom(first);
    }

    /** Tables from the Thrift era may have a column whose name is empty. */
    private Token columnName() {
        return tokens.at(Kind.QUOTED_NAME) ? tokens.next() : tokens.nameToken(COLUMN);
    }
}
