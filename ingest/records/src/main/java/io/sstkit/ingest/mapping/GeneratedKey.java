package io.sstkit.ingest.mapping;

import io.sstkit.core.cqltype.Types;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.NameMatcher;
import java.util.List;
import java.util.stream.Stream;

/**
 * The key of a table whose records have none. The table asks for it in its comment, which a node
 * keeps and does not read. Each record gets a new time UUID. Its number in the file would not do,
 * since the next file's records would then replace these.
 */
public final class GeneratedKey implements Mapping.Source {
    private static final GeneratedKey SOURCE = new GeneratedKey();

    private GeneratedKey() {}

    /** The comment that asks for it. The column must be the whole primary key, and a timeuuid. */
    public static String commentFor(String column) {
        return "sstkit load generates " + column;
    }

    /**
     * The mapping with a rule for the key, if the table asks for one and the mapping gives none. A
     * record that has the key's field, as an export does, still keeps its own.
     */
    public static Mapping addTo(Mapping mapping, TableSchema table) {
        List<Column> key = table.partitionKey();
        String name = key.get(0).name();
        boolean isWanted =
                key.size() == 1
                        && table.clustering().isEmpty()
                        && key.get(0).type().equals(Types.TIMEUUID)
                        && table.options().comment().contains(commentFor(name));
        // A deletion by a new key would delete nothing, and say nothing of it.
        boolean mayDelete =
                mapping.rules().stream().anyMatch(rule -> rule.role() == Mapping.Role.OPERATION);
        NameMatcher keyName = new NameMatcher(List.of(name));
        boolean isFilled =
                Stream.concat(
                                mapping.rules().stream().flatMap(rule -> rule.columns().stream()),
                                mapping.assignments().each().stream()
                                        .map(set -> set.column().text()))
                        .anyMatch(column -> keyName.find(column) != null);
        return isWanted && !mayDelete && !isFilled
                ? mapping.with(Mapping.Rule.value(SOURCE, name))
                : mapping;
    }
}
