package io.sstkit.ingest.mapping;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.expression.ColumnAssignment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Deals out {@code --mapping} and {@code --set} among the tables that one input feeds.
 *
 * <p>One that starts with a table's name and a colon is for that table alone. Any other is for
 * every table that has its columns and was given none of its own.
 */
public final class TableMappings {
    private static final String NAME = "(?:\\w+|\"[^\"]+\")";
    private static final Pattern ADDRESSED =
            Pattern.compile("\\s*(" + NAME + "(?:\\." + NAME + ")?)\\s*:(.*)", Pattern.DOTALL);

    /** An option's text, and the table that it names, if any. */
    private record Given(@Nullable TableSchema table, String text) {}

    private final List<TableSchema> tables;

    /** Refuses a table that is given twice. */
    public TableMappings(List<TableSchema> tables) {
        this.tables = tables;
        Set<String> names = new HashSet<>();
        for (TableSchema table : tables) {
            if (!names.add(table.cqlName())) {
                throw new InvalidRequestException("--table gives " + table.cqlName() + " twice.");
            }
        }
    }

    /**
     * The mapping of each table.
     *
     * @param syntax parses a mapping
     * @param fieldPrefix what stands before a field's name in that syntax
     */
    public List<Mapping> resolve(
            List<String> mappings,
            List<String> assignments,
            Function<String, Mapping> syntax,
            String fieldPrefix) {
        List<Given> sets = assignments.stream().map(text -> split("--set", text)).toList();
        List<Given> maps = mappings.stream().map(text -> split("--mapping", text)).toList();
        List<Assignments> assigned =
                tables.stream().map(table -> assignmentsOf(table, sets)).toList();
        List<ComputedColumns> computed = new ArrayList<>();
        List<NameMatcher> names = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            computed.add(new ComputedColumns(tables.get(i), assigned.get(i), Instant.EPOCH));
            names.add(new NameMatcher(computed.get(i).names()));
        }
        Set<String> keys =
                computed.stream()
                        .flatMap(table -> table.keySources().stream())
                        .collect(Collectors.toSet());
        List<Mapping> resolved = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            NameMatcher own = names.get(i);
            // A common mapping's rule for a column that no table has stays, to be refused.
            Predicate<String> isOurs =
                    name ->
                            own.find(name) != null
                                    || names.stream().allMatch(other -> other.find(name) == null);
            Mapping mapping =
                    last(maps, tables.get(i))
                            .map(syntax)
                            .or(() -> last(maps, null).map(syntax).map(all -> all.onlyFor(isOurs)))
                            .orElse(Mapping.BY_NAME);
            resolved.add(
                    withInputs(mapping, computed.get(i), own, fieldPrefix)
                            .setting(
                                    new Assignments(
                                            assigned.get(i).each(),
                                            assigned.get(i).otherColumns(),
                                            keys)));
        }
        return resolved;
    }

    private Given split(String option, String text) {
        Matcher parts = ADDRESSED.matcher(text);
        // In dsbulk's syntax, a colon may also stand between a field and its column.
        boolean mayBePair = tables.size() == 1 && !text.contains("=");
        if (!parts.matches() || mayBePair) {
            return new Given(null, text);
        }
        String name =
                parts.group(1).contains("\"")
                        ? parts.group(1)
                        : parts.group(1).toLowerCase(Locale.ROOT);
        List<TableSchema> named =
                tables.stream()
                        .filter(
                                table ->
                                        name.equals(table.cqlName())
                                                || name.equals(CqlText.name(table.name())))
                        .toList();
        if (named.size() == 1) {
            return new Given(named.get(0), parts.group(2));
        }
        if (option.equals("--mapping") && !text.contains("=")) {
            return new Given(null, text);
        }
        throw new InvalidRequestException(
                option
                        + " is for the table "
                        + name
                        + ", which is not just one of "
                        + tables.stream().map(TableSchema::cqlName).toList()
                        + ". Name one of those, or add it to --table.");
    }

    private static Optional<String> last(List<Given> all, @Nullable TableSchema table) {
        return all.stream()
                .filter(given -> Objects.equals(given.table, table))
                .map(Given::text)
                .reduce((earlier, later) -> later);
    }

    private Assignments assignmentsOf(TableSchema table, List<Given> sets) {
        Map<String, ColumnAssignment> common = new LinkedHashMap<>();
        Map<String, ColumnAssignment> own = new LinkedHashMap<>();
        for (Given given : sets) {
            ColumnAssignment assignment = ColumnAssignment.parse("--set", given.text);
            String column = assignment.column().name();
            // An assignment to a column that no table has stays, to be refused.
            boolean applies =
                    given.table == null
                            ? table.column(column) != null
                                    || tables.stream()
                                            .allMatch(other -> other.column(column) == null)
                            : given.table.equals(table);
            if (applies && (given.table == null ? common : own).put(column, assignment) != null) {
                throw new InvalidRequestException(
                        "--set gives the column " + CqlText.name(column) + " twice.");
            }
        }
        common.putAll(own);
        return new Assignments(
                List.copyOf(common.values()),
                common.isEmpty() ? Map.of() : agreedTypes(),
                Set.of());
    }

    /** The type of each column on which all tables that have it agree. */
    private Map<String, CqlType> agreedTypes() {
        Map<String, CqlType> types = new HashMap<>();
        List<Column> all =
                tables.stream().flatMap(table -> table.selectAllColumns().stream()).toList();
        all.forEach(column -> types.put(column.name(), column.type().freeze()));
        all.forEach(
                column ->
                        types.computeIfPresent(
                                column.name(),
                                (name, type) -> type.equals(column.type().freeze()) ? type : null));
        return types;
    }

    /** A mapping that lists its fields need not list those that only {@code --set} reads. */
    private static Mapping withInputs(
            Mapping given, ComputedColumns computed, NameMatcher names, String fieldPrefix) {
        Set<String> unmapped = given.byName() ? new HashSet<>() : computed.inputs();
        given.rules().stream()
                .filter(rule -> rule.role() == Mapping.Role.VALUE)
                .map(rule -> Objects.requireNonNullElse(names.find(rule.columns().get(0)), ""))
                .forEach(unmapped::remove);
        Mapping mapping = given;
        for (String name : unmapped) {
            if (computed.slotOf(name) < 0) {
                throw new InvalidRequestException(
                        "--set reads the column "
                                + CqlText.name(name)
                                + ", which --mapping does not fill. Give it a field there.");
            }
            mapping = mapping.with(Mapping.Rule.value(new Mapping.Named(fieldPrefix + name), name));
        }
        return mapping;
    }
}
