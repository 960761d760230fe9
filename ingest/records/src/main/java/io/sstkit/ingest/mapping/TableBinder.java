package io.sstkit.ingest.mapping;

import io.sstkit.core.cql.Suggestions;
import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.ingest.mapping.Mapping.Named;
import io.sstkit.ingest.mapping.Mapping.Numbered;
import io.sstkit.ingest.mapping.Mapping.Role;
import io.sstkit.ingest.mapping.Mapping.Rule;
import io.sstkit.ingest.mapping.TimeTarget.Origin;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A mapping applied to one table, for a {@link FieldBinder}. Immutable. */
final class TableBinder {
    /**
     * What Debezium adds to a flattened row. Loose matching of names could take these for columns.
     */
    private static final Pattern EVENT_FIELDS =
            Pattern.compile("__op|__deleted|__(source_)?(lsn|snapshot)|__before_.+");

    final TableSchema schema;
    final Mapping mapping;
    final TextOptions text;
    final ComputedColumns computed;
    private final Clock clock;
    private final NameMatcher columns;
    private final NameMatcher namedFields;
    private final NameMatcher excluded;
    private final Set<String> taken = new HashSet<>();
    private final MappedConstant[] constants;
    private final FileField[] fileFields;
    private final boolean needsTtlStart;
    final String extraFieldAdvice;

    TableBinder(TableSchema schema, Mapping mapping, TextOptions text, Clock clock) {
        this(
                schema,
                mapping,
                text,
                clock,
                new ComputedColumns(schema, mapping.assignments(), clock.instant()),
                "Give it one with --mapping, or drop it with --ignore-extra-fields.");
    }

    private TableBinder(
            TableSchema schema,
            Mapping mapping,
            TextOptions text,
            Clock clock,
            ComputedColumns computed,
            String extraFieldAdvice) {
        this.computed = computed;
        this.extraFieldAdvice = extraFieldAdvice;
        this.schema = schema;
        this.mapping = mapping;
        this.text = mapping.applyTo(text);
        this.clock = clock;
        columns = new NameMatcher(computed.names());
        excluded = new NameMatcher(mapping.excluded());
        List<String> fields = new ArrayList<>();
        List<FileField> fromFile = new ArrayList<>();
        List<MappedConstant> given = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Rule rule : mapping.rules()) {
            for (FieldTarget target : targetsOf(rule)) {
                if (!seen.add(target.toString())) {
                    throw new InvalidRequestException("the mapping gives " + target + " twice.");
                }
                if (target instanceof ValueTarget value
                        && !(rule.source() instanceof GeneratedKey)) {
                    taken.add(value.name());
                }
                if (rule.source() instanceof Named named) {
                    fields.add(named.name());
                } else if (rule.source() instanceof Mapping.FromFile file) {
                    fromFile.add(new FileField(file, target));
                } else if (!(rule.source() instanceof Numbered)) {
                    given.add(MappedConstant.of(rule.source(), target, text, clock.instant()));
                }
            }
        }
        needsTtlStart = mapping.rules().stream().anyMatch(rule -> rule.role() == Role.TTL_START);
        namedFields = new NameMatcher(fields);
        fileFields = fromFile.toArray(new FileField[0]);
        constants = given.toArray(new MappedConstant[0]);
    }

    TableBinder with(Mapping other, String advice) {
        return new TableBinder(schema, other, text, clock, computed, advice);
    }

    void putConstants(MutationBuilder draft) {
        draft.needsTtlStart |= needsTtlStart;
        for (MappedConstant constant : constants) {
            constant.putInto(draft);
        }
        for (FileField field : fileFields) {
            field.putInto(draft, text);
        }
    }

    void presumeAbsent(MutationBuilder draft) {
        if (draft.deletesBlanks()) {
            for (Column column : schema.selectAllColumns()) {
                if (!column.isPrimaryKey()
                        && isMapped(column)
                        && !draft.mutation().hasValue(column)) {
                    draft.setBlank(column);
                }
            }
        }
    }

    /** What becomes of a field that no table knows. */
    FieldBinding unknown(@Nullable String name, int position, String tableNames) {
        if (mapping.ignoreExtraFields()) {
            return dropped(name, position);
        }
        throw new MalformedValueException(
                describe(name, position)
                        + " matches no column of "
                        + tableNames
                        + "."
                        + (name == null ? "" : suggestionFor(name))
                        + " "
                        + extraFieldAdvice);
    }

    /**
     * A mapping that lists its fields and has none for a column means to do without that column,
     * unless the dropped field bears its very name.
     */
    private FieldBinding dropped(@Nullable String name, int position) {
        Column namesake = name == null ? null : column(name);
        List<Column> mayBe = new ArrayList<>();
        for (Column column : schema.clustering()) {
            if (isMapped(column) || column.equals(namesake)) {
                mayBe.add(column);
            }
        }
        return mayBe.isEmpty()
                ? FieldBinding.NONE
                : new FieldBinding(
                        new FieldTarget[0],
                        null,
                        new DroppedField(describe(name, position), mayBe));
    }

    private String suggestionFor(String name) {
        List<String> names = schema.selectAllColumns().stream().map(Column::name).toList();
        return Suggestions.didYouMean(name.strip().replace(' ', '_'), names);
    }

    private boolean isMapped(Column column) {
        return taken.contains(column.name())
                || (mapping.byName() && !mapping.excluded().contains(column.name()));
    }

    private static String describe(@Nullable String name, int position) {
        return name == null ? "field " + (position + 1) : "the field '" + name + "'";
    }

    @Nullable FieldBinding find(@Nullable String name, int position) {
        Named field =
                name == null
                        ? null
                        : new Named(Objects.requireNonNullElse(namedFields.find(name), name));
        // Where fields have no order, a number in the mapping is a name.
        Mapping.Source numbered =
                position < 0 && name != null ? Mapping.field(name) : new Numbered(position);
        List<FieldTarget> targets = new ArrayList<>();
        Set<Role> roles = EnumSet.noneOf(Role.class);
        for (Rule rule : mapping.rules()) {
            if (rule.source().equals(field) || rule.source().equals(numbered)) {
                targets.addAll(targetsOf(rule));
                roles.add(rule.role());
            }
        }
        TableBinder inner = name == null ? null : nestedIn(name);
        if (name != null && roles.contains(Role.TTL_START) && !roles.contains(Role.VALUE)) {
            String own =
                    mapping.byName() && excluded.find(name) == null ? columns.find(name) : null;
            if (own != null && !taken.contains(own) && !computed.overrides(own)) {
                targets.add(computed.targetFor(own));
            }
        } else if (name != null && targets.isEmpty()) {
            if (excluded.find(name) != null
                    || (inner == null
                            && EVENT_FIELDS.matcher(name).matches()
                            && schema.column(name) == null)) {
                return FieldBinding.NONE;
            }
            // A field gives way to the one that a rule sends to the column of its name.
            if (mapping.byName() && taken.contains(columns.find(name))) {
                return dropped(name, position);
            }
            if (mapping.byName() && computed.overrides(columns.find(name))) {
                return FieldBinding.NONE;
            }
            FieldTarget own = mapping.byName() ? targetNamed(name) : null;
            if (own != null) {
                targets.add(own);
            }
        }
        return targets.isEmpty() && inner == null
                ? null
                : new FieldBinding(
                        targets.toArray(new FieldTarget[0]),
                        inner == null ? null : new FieldBinder(inner),
                        null);
    }

    FieldTarget[] mappedTargets() {
        return mapping.rules().stream()
                .flatMap(rule -> targetsOf(rule).stream())
                .toArray(FieldTarget[]::new);
    }

    private @Nullable TableBinder nestedIn(String field) {
        List<Rule> inside = new ArrayList<>();
        for (Rule rule : mapping.rules()) {
            if (rule.source() instanceof Named named && named.name().startsWith(field + ".")) {
                Named rest = new Named(named.name().substring(field.length() + 1));
                inside.add(rule.from(rest));
            }
        }
        return inside.isEmpty()
                ? null
                : with(new Mapping(inside, false, Set.of(), true), extraFieldAdvice);
    }

    /** A column, or what an export says about one or about the row, such as {@code ttl(c)}. */
    private @Nullable FieldTarget targetNamed(String name) {
        String own = columns.find(name);
        if (own != null) {
            return computed.targetFor(own);
        }
        int open = name.indexOf('(');
        int close = name.lastIndexOf(')');
        String argument = open < 0 || close < open ? "" : name.substring(open + 1, close);
        Column column = column(argument);
        if (column == null ? !argument.strip().equals("*") : column.isPrimaryKey()) {
            return null;
        }
        Origin origin = mapping.infersRowTimes() ? Origin.EXPORT_WITHOUT_ROW_TIMES : Origin.EXPORT;
        return switch (name.substring(0, Math.max(0, open))
                .replace("\"", "")
                .strip()
                .toLowerCase(Locale.ROOT)) {
            case "ttl" -> new TimeTarget(Role.TTL, column, null, origin);
            case "writetime", "maxwritetime" ->
                    new TimeTarget(Role.WRITE_TIME, column, TimeUnit.MICROSECONDS, origin);
            case "cellpaths" ->
                    column != null && TimeFields.isList(column)
                            ? new ListPathsTarget(column)
                            : null;
            default -> null;
        };
    }

    /** Whether a mapping may send a field to this name. */
    boolean takes(String name) {
        String own = columns.find(name);
        return own != null && !computed.overrides(own);
    }

    @Nullable Column column(String given) {
        String name = columns.find(given);
        return name == null ? null : schema.column(name);
    }

    private List<FieldTarget> targetsOf(Rule rule) {
        if (rule.role() == Role.OPERATION) {
            return List.of(new OperationTarget());
        }
        if (rule.role() == Role.TTL_START) {
            return List.of(new TimeTarget(Role.WRITE_TIME, null, rule.unit(), Origin.TTL_FROM));
        }
        if (rule.columns().isEmpty()) {
            return List.of(new TimeTarget(rule.role(), null, rule.unit(), Origin.MAPPING));
        }
        List<FieldTarget> targets = new ArrayList<>();
        for (String name : rule.columns()) {
            String own = columns.find(name);
            if (own != null && rule.role() == Role.VALUE) {
                targets.add(computed.targetFor(own));
                continue;
            }
            Column column = column(name);
            if (column == null) {
                throw new InvalidRequestException(
                        "the mapping names the column '"
                                + name
                                + "', which "
                                + schema.cqlName()
                                + " does not have."
                                + suggestionFor(name));
            }
            if (column.isPrimaryKey()) {
                throw new InvalidRequestException(
                        "the mapping gives a TTL or write time to the key column "
                                + column
                                + ", which has neither. Use ttl(*) or writetime(*) for the whole"
                                + " row.");
            }
            targets.add(new TimeTarget(rule.role(), column, rule.unit(), Origin.MAPPING));
        }
        return targets;
    }

    void checkComplete(List<FieldBinding> fields) {
        Set<String> filled = new HashSet<>();
        for (FieldBinding field : fields) {
            for (FieldTarget target : field.targets()) {
                if (!filled.add(target.toString())) {
                    throw new MalformedValueException(
                            "two fields go to "
                                    + target
                                    + ". Rename one, or choose by position with --mapping.");
                }
            }
        }
        for (Rule rule : mapping.rules()) {
            FieldTarget target = targetsOf(rule).get(0);
            String field =
                    rule.source() instanceof Named named
                            ? "'" + named.name() + "'"
                            : rule.source() instanceof Numbered numbered
                                    ? "at position " + numbered.position() + ", counting from 0,"
                                    : null;
            boolean mayBeNested =
                    field != null
                            && field.contains(".")
                            && fields.stream().anyMatch(other -> other.nested() != null);
            if (field != null && !mayBeNested && !filled.contains(target.toString())) {
                throw new MalformedValueException(
                        "there is no field " + field + " for " + target + ".");
            }
        }
    }

    @Nullable Column missingKey(List<FieldBinding> fields) {
        List<FieldTarget> targets = new ArrayList<>();
        fields.forEach(field -> targets.addAll(Arrays.asList(field.targets())));
        Arrays.stream(fileFields).forEach(field -> targets.add(field.target()));
        Arrays.stream(constants).forEach(constant -> targets.add(constant.target));
        Set<String> filled = new HashSet<>();
        for (FieldTarget target : targets) {
            if (target instanceof ValueTarget value) {
                filled.add(value.name());
            }
        }
        for (Column key : schema.partitionKey()) {
            if (!filled.containsAll(computed.sourcesOf(key))) {
                return key;
            }
        }
        return null;
    }
}
