package io.sstkit.core.schema;

import io.sstkit.core.cql.Suggestions;
import io.sstkit.core.cql.TypeResolver;
import io.sstkit.core.display.Printable;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.ring.Replication;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** All that a script defines, from which one table is picked and built. */
final class Script {
    /** Opens the script of a view, which must define the base table too, and names the view. */
    static final String VIEW_HEADING = "-- view: ";

    /** Tables and views, by {@link QualifiedName#cql()}. */
    final Map<String, TableDraft> tables = new LinkedHashMap<>();

    /** Where a statement changes a table that is not defined at that point. */
    final List<QualifiedName> undefined = new ArrayList<>();

    final Map<String, Replication> keyspaces = new HashMap<>();

    /** The keyspaces that use ScyllaDB's tablets. */
    final Set<String> withTablets = new HashSet<>();

    /**
     * Such a keyspace's tables are refused: it may use tablets, which decide what may be purged.
     */
    final Map<String, InvalidRequestException> brokenKeyspaces = new HashMap<>();

    final TypeResolver types = new TypeResolver();

    private final String source;
    private final String text;

    Script(String source, String text) {
        this.source = source;
        this.text = text;
    }

    /** The table that needs no naming. DESCRIBE TABLE shows views too; they do not count. */
    TableDraft onlyTable() {
        if (!undefined.isEmpty()) {
            throw notDefined(undefined.get(0), ", or pick another table with --table");
        }
        List<TableDraft> candidates = new ArrayList<>();
        for (TableDraft table : tables.values()) {
            if (table.view == null) {
                candidates.add(table);
            } else if (text.startsWith(VIEW_HEADING + table.name.cql() + "\n")) {
                return table;
            }
        }
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        if (tables.size() == 1) {
            return tables.values().iterator().next();
        }
        throw tables.isEmpty()
                ? noTable()
                : error("defines several tables. Pick one with --table: " + list(tables.values()));
    }

    /**
     * Takes a name as a shell leaves it, with or without its quotes, and in any case if need be.
     */
    TableDraft pick(String wanted) {
        String bare = wanted.replace("\"", "");
        List<TableDraft> matches = named(bare);
        if (matches.isEmpty() && bare.equals(wanted)) {
            matches = named(bare.toLowerCase(Locale.ROOT));
        }
        if (matches.size() == 1) {
            return matches.get(0);
        }
        if (matches.size() > 1) {
            throw error("has several tables of that name. Pick one with --table: " + list(matches));
        }
        throw tables.isEmpty()
                ? noTable()
                : error(
                        "has no table "
                                + wanted
                                + "."
                                + suggestion(bare.substring(bare.indexOf('.') + 1))
                                + " It defines: "
                                + list(tables.values()));
    }

    /** The tables called exactly {@code name} or {@code keyspace.name}. */
    List<TableDraft> named(String wanted) {
        List<TableDraft> matches = new ArrayList<>();
        for (TableDraft table : tables.values()) {
            QualifiedName name = table.name;
            if (wanted.equals(name.name()) || wanted.equals(name.keyspace() + "." + name.name())) {
                matches.add(table);
            }
        }
        return matches;
    }

    /** The table that a statement refers to, if it is defined. */
    @Nullable TableDraft find(QualifiedName name) {
        TableDraft table = tables.get(name.cql());
        List<TableDraft> namesakes = table == null ? named(name.name()) : List.of(table);
        return table == null && !name.isQualified() && namesakes.size() == 1
                ? namesakes.get(0)
                : table;
    }

    /** Refuses a table if a statement that could not be replayed may be about it. */
    private void checkReplayed(TableDraft draft) {
        InvalidRequestException ofKeyspace = brokenKeyspaces.get(draft.name.keyspace());
        if (ofKeyspace != null) {
            throw ofKeyspace;
        }
        draft.checkReplayed();
        for (QualifiedName name : undefined) {
            if (name.mayBe(draft.name)) {
                throw notDefined(name, "");
            }
        }
    }

    private InvalidRequestException notDefined(QualifiedName name, String otherWay) {
        return name.at()
                .error(
                        "table "
                                + name.cql()
                                + " is not defined. Put its CREATE TABLE before this statement"
                                + otherWay
                                + "."
                                + suggestion(name.name()));
    }

    TableSchema build(TableDraft draft) {
        checkReplayed(draft);
        ViewDraft view = draft.view;
        SchemaBuilder builder;
        if (view == null) {
            builder = new TableRules(draft, types).apply();
        } else {
            TableDraft base = find(view.base());
            if (base == null) {
                throw view.base()
                        .at()
                        .error(
                                "the view takes its columns from table "
                                        + view.base().cql()
                                        + ", which is not defined here, as in any snapshot of a"
                                        + " view.\n"
                                        + "Give --schema the output of DESCRIBE KEYSPACE.");
            }
            checkReplayed(base);
            if (base.view != null) {
                throw view.base().at().error("a view must select from a table, not from a view");
            }
            builder = new TableRules(view.asTable(draft, base), types).apply();
            builder.view = new View(build(base), view.where());
        }
        builder.replication(keyspaces.get(draft.name.keyspace()));
        if (withTablets.contains(draft.name.keyspace())) {
            builder.tablets = true;
            builder.options(builder.options.withDefaultTombstoneGc(Map.of("mode", "repair")));
        }
        TableSchema unindexed = builder.build();
        for (IndexDraft index : draft.indexes) {
            builder.index(index.resolve(unindexed));
        }
        return draft.indexes.isEmpty() ? unindexed : builder.build();
    }

    private String suggestion(String table) {
        return Suggestions.didYouMean(
                table, tables.values().stream().map(draft -> draft.name.name()).toList());
    }

    private InvalidRequestException noTable() {
        return error("has no CREATE TABLE statement");
    }

    private InvalidRequestException error(String problem) {
        return new InvalidRequestException(source + " " + Printable.line(problem));
    }

    private static String list(Collection<TableDraft> drafts) {
        StringJoiner names = new StringJoiner(", ");
        for (TableDraft draft : drafts) {
            names.add(draft.name.cql());
        }
        return names.toString();
    }
}
