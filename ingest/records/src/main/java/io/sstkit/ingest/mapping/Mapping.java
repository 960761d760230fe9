package io.sstkit.ingest.mapping;

import io.sstkit.core.cqltype.TextOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which field goes where, whatever syntax said so. Independent of any table.
 *
 * @param byName whether a field that no rule names goes to the column of its name
 * @param excluded the fields and columns that are left out of mapping by name
 * @param ignoreExtraFields whether a field that goes nowhere is dropped, instead of being an error
 * @param ignoreNestedFields the same for the fields inside a column's value
 * @param infersRowTimes whether an exported row with no times and no cells takes the load's times
 * @param assignments the columns that are computed
 */
public record Mapping(
        List<Rule> rules,
        boolean byName,
        Set<String> excluded,
        boolean ignoreExtraFields,
        boolean ignoreNestedFields,
        boolean infersRowTimes,
        Assignments assignments) {
    /** Every field goes to the column of its name. */
    public static final Mapping BY_NAME = new Mapping(List.of(), true, Set.of(), false);

    /** Where a rule's content comes from. */
    public sealed interface Source permits Named, Numbered, Literal, Now, FromFile, GeneratedKey {}

    /** The field of that name. Dots lead into nested records, unless a field has just that name. */
    public record Named(String name) implements Source {}

    /** The field at that position, from 0. */
    public record Numbered(int position) implements Source {}

    /** The same CQL literal for every record. */
    public record Literal(String cql) implements Source {}

    /** The time of the work, as a timestamp, date, time or time UUID. */
    public record Now() implements Source {}

    /** What a record's file can tell. A mapping spells it without the underscore. */
    public enum FileFact {
        FILE_NAME,
        FILE_PATH,
        FILE_DATE,
        FILE_TIME,
        FOLDER,
        RECORD_NUMBER;

        /** Whether it comes from the date in the file's name or folders. */
        public boolean isDate() {
            return this == FILE_DATE || this == FILE_TIME;
        }
    }

    /**
     * Something of the file that a record is in.
     *
     * @param argument a pattern that picks a part of a name or path, or a folder's name; or empty
     */
    public record FromFile(FileFact fact, String argument) implements Source {}

    /** What a rule's content stands for. */
    public enum Role {
        VALUE,
        TTL,
        WRITE_TIME,
        /** The time from which TTLs run. Its field still goes to the column of its name. */
        TTL_START,
        OPERATION
    }

    /**
     * One pair of a mapping.
     *
     * @param columns for a value, its column; for a TTL or write time, the columns that it is for,
     *     or none for the whole record
     * @param unit of a bare number, or null: then a TTL is in seconds and a write time is read as a
     *     timestamp would be
     */
    public record Rule(Source source, Role role, List<String> columns, @Nullable TimeUnit unit) {
        public static Rule value(Source source, String column) {
            return new Rule(source, Role.VALUE, List.of(column), null);
        }

        /** A rule that is about the whole record, and no column. */
        public static Rule ofRecord(Source source, Role role) {
            return new Rule(source, role, List.of(), null);
        }

        /** The same rule with its content from elsewhere. */
        public Rule from(Source other) {
            return new Rule(other, role, columns, unit);
        }
    }

    public Mapping {
        rules = List.copyOf(rules);
        excluded = Set.copyOf(excluded);
    }

    /** A mapping that drops nothing inside the values that it takes. */
    public Mapping(
            List<Rule> rules, boolean byName, Set<String> excluded, boolean ignoreExtraFields) {
        this(rules, byName, excluded, ignoreExtraFields, false, false, Assignments.NONE);
    }

    /** A number without leading zeros is a position. Anything else is a name. */
    public static Source field(String name) {
        return name.matches("0|[1-9][0-9]{0,3}")
                ? new Numbered(Integer.parseInt(name))
                : new Named(name);
    }

    /** Fields by position, in the order of these columns. */
    public static Mapping inOrder(List<String> columns) {
        List<Rule> rules = new ArrayList<>();
        for (String column : columns) {
            rules.add(Rule.value(new Numbered(rules.size()), column));
        }
        return new Mapping(rules, false, Set.of(), false);
    }

    /**
     * As {@link #inOrder}, keeping this mapping's constants and the times that it takes from the
     * fields of those columns. Null if it needs fields to have other names.
     */
    public @Nullable Mapping forFieldsInOrder(List<String> columns) {
        List<String> fields = new ArrayList<>(columns);
        rules.stream()
                .filter(rule -> rule.role == Role.VALUE)
                .forEach(rule -> fields.removeAll(rule.columns));
        Mapping ordered = inOrder(fields);
        for (Rule rule : rules.stream().distinct().toList()) {
            Source source = rule.source;
            if (source instanceof Named named) {
                if (rule.role == Role.VALUE || !fields.contains(named.name)) {
                    return null;
                }
                source = new Numbered(fields.indexOf(named.name));
            }
            ordered = ordered.with(rule.from(source));
        }
        return byName ? ordered : null;
    }

    public Mapping with(Rule rule) {
        List<Rule> more = new ArrayList<>(rules);
        more.add(rule);
        return withRules(more);
    }

    /** Runs TTLs from a field's time, which is the write time too unless a rule gives that. */
    public Mapping withTtlFrom(Source field) {
        Mapping more = with(Rule.ofRecord(field, Role.TTL_START));
        return rules.stream()
                        .anyMatch(rule -> rule.role == Role.WRITE_TIME && rule.columns.isEmpty())
                ? more
                : more.with(Rule.ofRecord(field, Role.WRITE_TIME));
    }

    /** Whether the field that starts a record's TTL is its write time too. */
    public boolean writesAtTtlStart() {
        return rules.stream()
                .filter(rule -> rule.role == Role.TTL_START)
                .anyMatch(start -> rules.contains(Rule.ofRecord(start.source, Role.WRITE_TIME)));
    }

    public Mapping withRules(List<Rule> others) {
        return new Mapping(
                others,
                byName,
                excluded,
                ignoreExtraFields,
                ignoreNestedFields,
                infersRowTimes,
                assignments);
    }

    public Mapping setting(Assignments computed) {
        return new Mapping(
                rules,
                byName,
                excluded,
                ignoreExtraFields,
                ignoreNestedFields,
                infersRowTimes,
                computed);
    }

    /** Without the rules, or the parts of them, that are for other columns than these. */
    Mapping onlyFor(Predicate<String> columns) {
        List<Rule> kept = new ArrayList<>();
        for (Rule rule : rules) {
            List<String> own = rule.columns.stream().filter(columns).toList();
            if (rule.columns.isEmpty() || !own.isEmpty()) {
                kept.add(new Rule(rule.source, rule.role, own, rule.unit));
            }
        }
        return withRules(kept);
    }

    /** What this mapping and another table's ask of an input. */
    Mapping and(Mapping other) {
        return new Mapping(
                Stream.concat(rules.stream(), other.rules.stream()).toList(),
                byName || other.byName,
                excluded,
                ignoreExtraFields && other.ignoreExtraFields);
    }

    /** Drops the fields that go nowhere, at any depth. */
    public Mapping ignoringExtraFields() {
        return new Mapping(rules, byName, excluded, true, true, infersRowTimes, assignments);
    }

    public Mapping inferringRowTimes() {
        return new Mapping(
                rules, byName, excluded, ignoreExtraFields, ignoreNestedFields, true, assignments);
    }

    /** The options with which values are read under this mapping. */
    public TextOptions applyTo(TextOptions text) {
        return ignoreNestedFields ? text.ignoringExtraFields() : text;
    }

    /** Whether any field is taken by its position. */
    public boolean isPositional() {
        return rules.stream().anyMatch(rule -> rule.source() instanceof Numbered);
    }
}
