package io.sstkit.core.schema;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cql.Token;
import io.sstkit.core.cql.Token.Kind;
import io.sstkit.core.cql.Tokens;
import io.sstkit.core.cql.UserTypeDraft;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Replication;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Replays the statements that shape tables, and passes over the rest. An error in a statement about
 * one table, type or keyspace is kept with it, so that the script's other tables can still be used.
 */
final class ScriptParser {
    private static final List<String> OTHER_STATEMENTS =
            List.of(
                    "grant",
                    "revoke",
                    "restrict",
                    "list",
                    "insert",
                    "update",
                    "delete",
                    "select",
                    "begin",
                    "apply",
                    "truncate",
                    "describe",
                    "desc",
                    "copy",
                    "consistency",
                    "attach");

    /** What CREATE, ALTER and DROP can name without touching any table's files. */
    private static final List<String> OTHER_OBJECTS =
            List.of(
                    "or",
                    "function",
                    "aggregate",
                    "trigger",
                    "role",
                    "user",
                    "search",
                    "service",
                    "service_level",
                    "identity");

    /** How the lines begin that cqlsh prints around the output of DESCRIBE. */
    private static final List<String> CQLSH_LINES =
            List.of("warning", "warnings", "recommendation", "connected", "cqlsh");

    private final Tokens tokens;
    private final Script script;
    private String keyspace;
    private boolean keyspaceWasChosen;

    private ScriptParser(String source, String text, @Nullable String chosenKeyspace) {
        tokens = new Tokens(source, CommentedTables.reveal(text));
        script = new Script(source, text);
        keyspace = chosenKeyspace != null ? chosenKeyspace : SchemaParser.DEFAULT_KEYSPACE;
        keyspaceWasChosen = chosenKeyspace != null;
    }

    static Script parse(String source, String text, @Nullable String keyspace) {
        ScriptParser parser = new ScriptParser(source, text, keyspace);
        while (!parser.tokens.atEnd()) {
            parser.statement();
        }
        return parser.script;
    }

    private void statement() {
        if (atOneOf(CQLSH_LINES) || tokens.at("[", "cqlsh") || tokens.at("USE", "HELP", "FOR")) {
            tokens.skipLine();
            return;
        }
        if (tokens.accept("CREATE")) {
            create();
        } else if (tokens.accept("ALTER")) {
            alter();
        } else if (tokens.accept("DROP")) {
            drop();
        } else if (tokens.accept("USE")) {
            keyspace = tokens.name("a keyspace name");
            keyspaceWasChosen = true;
        } else if (!tokens.at(";")) {
            skipOneOf(OTHER_STATEMENTS, "a statement such as CREATE TABLE");
        }
        if (!tokens.atEnd()) {
            tokens.expect(";");
        }
    }

    private void create() {
        boolean view = tokens.accept("MATERIALIZED", "VIEW");
        if (view || acceptTable()) {
            createTable(view);
        } else if (tokens.accept("TYPE")) {
            createType();
        } else if (acceptKeyspace()) {
            boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS");
            String name = tokens.name("a keyspace name");
            if (ifAbsent && script.keyspaces.containsKey(name)) {
                skipStatement();
            } else if (tokens.atEnd() || tokens.at(";")) {
                script.withTablets.add(name); // Only ScyllaDB takes this, and defaults to tablets.
            } else {
                replayKeyspace(name);
            }
            keyspace = keyspaceWasChosen ? keyspace : name;
        } else if (tokens.accept("INDEX") || tokens.accept("CUSTOM", "INDEX")) {
            createIndex();
        } else {
            skipOtherObject();
        }
    }

    private void createTable(boolean view) {
        boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS");
        TableDraft table = new TableDraft(name("a table name"));
        if (view) {
            replay(() -> ViewDraft.parse(tokens, table), table::fail);
        } else {
            replay(() -> new TableParser(tokens, table).create(), table::fail);
        }
        TableDraft earlier = script.tables.putIfAbsent(table.name.cql(), table);
        if (earlier != null && !ifAbsent) {
            earlier.fail(table.name.at().error("table " + table.name.cql() + " is defined twice"));
        }
    }

    private void createType() {
        boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS");
        QualifiedName name = name("a type name");
        UserTypeDraft type = new UserTypeDraft(name.keyspace(), name.name());
        replay(() -> type.create(tokens), type::fail);
        if (!script.types.define(type) && !ifAbsent) {
            Objects.requireNonNull(script.types.find(name.keyspace(), name.name()))
                    .fail(name.at().error("type " + name.cql() + " is defined twice"));
        }
    }

    private void createIndex() {
        boolean ifAbsent = tokens.accept("IF", "NOT", "EXISTS");
        String name = tokens.at("ON") ? null : name("an index name").name();
        tokens.expect("ON");
        change(name("a table name"), table -> addIndex(table, name, ifAbsent));
    }

    private void addIndex(TableDraft table, @Nullable String name, boolean ifAbsent) {
        IndexDraft index = IndexDraft.parse(tokens, name, table);
        if (index == null) {
            skipStatement();
            return;
        }
        for (IndexDraft earlier : table.indexes) {
            if (index.repeats(earlier)) {
                if (ifAbsent) {
                    return;
                }
                throw index.column().error("this repeats index " + CqlText.name(earlier.name()));
            }
        }
        table.indexes.add(index);
    }

    private void alter() {
        if (acceptTable() || tokens.accept("MATERIALIZED", "VIEW")) {
            boolean ifPresent = tokens.accept("IF", "EXISTS");
            QualifiedName name = name("a table name");
            if (ifPresent && script.find(name) == null) {
                skipStatement();
            } else {
                change(name, table -> new TableParser(tokens, table).alter());
            }
        } else if (tokens.accept("TYPE")) {
            alterType();
        } else if (acceptKeyspace()) {
            tokens.accept("IF", "EXISTS");
            replayKeyspace(tokens.name("a keyspace name"));
        } else {
            skipOtherObject();
        }
    }

    private void alterType() {
        boolean ifPresent = tokens.accept("IF", "EXISTS");
        QualifiedName name = name("a type name");
        UserTypeDraft type = script.types.find(name.keyspace(), name.name());
        if (type != null) {
            replay(() -> type.alter(tokens), type::fail);
            return;
        }
        if (!ifPresent) {
            UserTypeDraft unknown = new UserTypeDraft(name.keyspace(), name.name());
            unknown.fail(name.at().error("type " + name.cql() + " is not defined"));
            script.types.define(unknown);
        }
        skipStatement();
    }

    private void change(QualifiedName name, Consumer<TableDraft> rest) {
        TableDraft table = script.find(name);
        if (table == null) {
            script.undefined.add(name);
            skipStatement();
        } else {
            replay(() -> rest.accept(table), table::fail);
        }
    }

    /** Reads the rest of a statement. An error goes to what the statement is about. */
    private void replay(Runnable rest, Consumer<InvalidRequestException> subject) {
        try {
            rest.run();
        } catch (InvalidRequestException e) {
            subject.accept(e);
            skipStatement();
        }
    }

    /** Scripts often drop things that they never created, so that is no error. */
    private void drop() {
        if (acceptTable() || tokens.accept("MATERIALIZED", "VIEW")) {
            String name = droppedName("a table name").cql();
            script.tables.remove(name);
            script.undefined.removeIf(table -> table.cql().equals(name));
        } else if (tokens.accept("TYPE")) {
            QualifiedName name = droppedName("a type name");
            script.types.forget(name.keyspace(), name.name());
        } else if (tokens.accept("INDEX")) {
            QualifiedName name = droppedName("an index name");
            for (TableDraft table : script.tables.values()) {
                if (table.name.keyspace().equals(name.keyspace())) {
                    table.indexes.removeIf(index -> index.name().equals(name.name()));
                }
            }
        } else if (acceptKeyspace()) {
            String name = droppedName("a keyspace name").name();
            script.keyspaces.remove(name);
            script.brokenKeyspaces.remove(name);
            script.withTablets.remove(name);
            script.tables.values().removeIf(table -> table.name.keyspace().equals(name));
            script.undefined.removeIf(table -> table.keyspace().equals(name));
            script.types.forgetKeyspace(name);
        } else {
            skipOtherObject();
        }
    }

    private void replayKeyspace(String name) {
        replay(
                () -> keyspaceOptions(name),
                error -> script.brokenKeyspaces.putIfAbsent(name, error));
    }

    private void keyspaceOptions(String name) {
        List<String> racks = new ArrayList<>();
        Map<String, String> tablets = null;
        tokens.expect("WITH");
        do {
            Token option = tokens.peek();
            if (tokens.accept("replication", "=")) {
                script.keyspaces.put(name, replication(option, tokens.replicationMap(racks)));
            } else {
                Map<String, String> settings = TableParser.option(tokens).map();
                tablets = option.is("tablets") ? settings : tablets;
            }
        } while (tokens.accept("AND"));
        if (tablets != null && "false".equalsIgnoreCase(tablets.get("enabled"))) {
            script.withTablets.remove(name);
        } else if (tablets != null || !racks.isEmpty()) {
            script.withTablets.add(name);
        }
    }

    private static Replication replication(Token option, Map<String, String> settings) {
        try {
            return new Replication(settings);
        } catch (InvalidRequestException e) {
            throw option.error(e.getMessage());
        }
    }

    private void skipOtherObject() {
        skipOneOf(OTHER_OBJECTS, "TABLE, TYPE, KEYSPACE, INDEX or MATERIALIZED VIEW");
    }

    /** Only what is known to be harmless is passed over: a misspelt ALTER must not be. */
    private void skipOneOf(List<String> firstWords, String expected) {
        if (!atOneOf(firstWords)) {
            throw tokens.expected(expected);
        }
        skipStatement();
    }

    /**
     * Stops early where a semicolon was forgotten, so that the next statement is not skipped too.
     */
    private void skipStatement() {
        while (!tokens.atEnd()
                && !tokens.at(";")
                && !((tokens.at("CREATE") || tokens.at("ALTER"))
                        && (tokens.peek(1).is("TABLE") || tokens.peek(1).is("TYPE")))) {
            tokens.next();
        }
    }

    private boolean atOneOf(List<String> words) {
        return tokens.at(Kind.WORD) && words.contains(tokens.peek().name());
    }

    private boolean acceptTable() {
        return tokens.accept("TABLE") || tokens.accept("COLUMNFAMILY");
    }

    private boolean acceptKeyspace() {
        return tokens.accept("KEYSPACE") || tokens.accept("SCHEMA");
    }

    private QualifiedName droppedName(String what) {
        tokens.accept("IF", "EXISTS");
        return name(what);
    }

    private QualifiedName name(String what) {
        return QualifiedName.parse(tokens, what, keyspace);
    }
}
