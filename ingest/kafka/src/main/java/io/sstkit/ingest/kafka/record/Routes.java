package io.sstkit.ingest.kafka.record;

import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.ingest.mapping.FieldBinder;
import io.sstkit.ingest.mapping.FieldBinding;
import io.sstkit.ingest.mapping.Mapping;
import io.sstkit.ingest.mapping.Mapping.Named;
import io.sstkit.ingest.mapping.Mapping.Numbered;
import io.sstkit.ingest.mapping.Mapping.Role;
import io.sstkit.ingest.mapping.Mapping.Rule;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A mapping, divided among the parts of a message. Immutable.
 *
 * <p>A key has two destinations. Beside a value, it gives what the mapping takes from it. When it
 * must name the row, as for a deletion, it is also asked for the key columns that the mapping takes
 * from the value or leaves open: to overlook one would widen the deletion.
 */
final class Routes {
    private static final String KEY = "key";
    private static final String VALUE = "value";
    private static final String HEADER = "header.";

    private static final String ENVELOPE = "envelope.";

    /**
     * The fields of Debezium's envelope that a mapping may take, where the row has none of the
     * name.
     */
    static final Set<String> ENVELOPE_FIELDS =
            Set.of("before", "source", "transaction", "op", "ts_ms", "ts_us", "ts_ns");

    /**
     * One field of an envelope that the mapping takes.
     *
     * @param isInside whether it takes fields inside that one, which it then does whatever the row
     *     has
     */
    record EnvelopeRoute(String field, boolean isInside, Destination destination) {}

    /** One header that the mapping takes. */
    record HeaderRoute(String name, FieldBinding binding) {}

    /** Holds the constants. */
    final FieldBinder root;

    final List<HeaderRoute> headers;
    final Destination value;
    final Destination namingKey;

    /** Null if the mapping takes nothing from the key. */
    final @Nullable Destination mappedKey;

    private final Mapping mapping;

    /** What has no names, as a line of CSV or a key of one value, has those of the first table. */
    private final @Nullable Routes first;

    private final boolean takesWholeEvents;
    private final boolean storesDeletedFlag;
    private final boolean takesWriteTimeFromValue;

    /**
     * The same mapping, where a value is an envelope and its fields are those of the row inside.
     */
    Routes inEnvelopes(Formats formats) {
        List<Rule> rules = new ArrayList<>();
        for (Rule rule : mapping.rules()) {
            String field =
                    fieldOf(rule)
                            .replaceFirst("^value\\.(?=(before|source|transaction)\\.)", ENVELOPE)
                            .replaceFirst("^value\\.after\\.", "value.");
            rules.add(field.isEmpty() ? rule : rule.from(new Named(field)));
        }
        return new Routes(root.schema(), formats, mapping.withRules(rules), first);
    }

    /**
     * Checks the mapping against the table.
     *
     * @param first that of the first table, if this is another
     * @throws InvalidRequestException if they do not fit
     */
    Routes(TableSchema schema, Formats formats, Mapping mapping, @Nullable Routes first) {
        this.first = first;
        this.mapping = mapping;
        takesWholeEvents =
                formats.value() != Formats.Value.DEBEZIUM
                        && formats.value() != Formats.Value.FLATTENED
                        && ((mapping.byName()
                                        && schema.column("after") != null
                                        && schema.column("op") != null)
                                || takes(VALUE)
                                || takes("value.after"));
        storesDeletedFlag =
                (mapping.byName() && schema.column(Event.DELETED) != null)
                        || takes(VALUE + "." + Event.DELETED);
        root =
                new FieldBinder(
                        schema,
                        new Mapping(mapping.rules(), false, Set.of(), true)
                                .setting(mapping.assignments()),
                        mapping.applyTo(formats.text()),
                        Clock.systemUTC());
        headers =
                mapping.rules().stream()
                        .map(Routes::fieldOf)
                        .filter(field -> field.startsWith(HEADER))
                        .distinct()
                        .map(
                                field ->
                                        new HeaderRoute(
                                                field.substring(HEADER.length()),
                                                root.bind(field, -1)))
                        .toList();
        takesWriteTimeFromValue =
                mapping.rules().stream()
                        .anyMatch(
                                rule ->
                                        rule.role() == Role.WRITE_TIME
                                                && (fieldOf(rule).startsWith(VALUE + ".")
                                                        || fieldOf(rule).startsWith(ENVELOPE)));
        value = valueDestination(formats.columnOrder());
        List<Rule> fromKey = within(KEY);
        boolean usesKey = !fromKey.isEmpty() || !whole(KEY).isDropped();
        mappedKey =
                usesKey
                        ? new Destination(
                                fromKey.isEmpty() ? null : binder(fromKey, true),
                                whole(KEY),
                                whole(KEY),
                                numbered(fromKey, true))
                        : null;
        namingKey = namingDestination(fromKey);
    }

    boolean byName() {
        return mapping.byName();
    }

    boolean takesWriteTimeFromValue() {
        return takesWriteTimeFromValue;
    }

    /**
     * Whether the table keeps events as they are, as an audit log does, and so does not apply them.
     */
    boolean takesWholeEvents() {
        return takesWholeEvents;
    }

    /** Whether the table keeps the deleted rows of flattened events, with the flag that says so. */
    boolean storesDeletedFlag() {
        return storesDeletedFlag;
    }

    private boolean takes(String field) {
        return mapping.rules().stream().anyMatch(rule -> fieldOf(rule).equals(field));
    }

    /** The fields that the primary key is made from, as a mapping names them. */
    List<String> keyFields() {
        return root.keySources().stream().map(this::fieldFor).toList();
    }

    List<EnvelopeRoute> envelopeRoutes() {
        List<EnvelopeRoute> routes = new ArrayList<>();
        List<Rule> inside = within("envelope");
        if (!inside.isEmpty()) {
            routes.add(new EnvelopeRoute("", true, onlyFields(inside)));
        }
        for (Rule rule : within(VALUE)) {
            if (ENVELOPE_FIELDS.contains(fieldOf(rule))) {
                routes.add(new EnvelopeRoute(fieldOf(rule), false, onlyFields(List.of(rule))));
            }
        }
        return routes;
    }

    /** Takes the key from the old values that a flattened event has beside the new ones. */
    Destination oldKey() {
        return onlyFields(
                openKeySources().stream()
                        .map(
                                name ->
                                        Rule.value(
                                                new Named(
                                                        Event.BEFORE
                                                                + fieldFor(name)
                                                                        .substring(
                                                                                VALUE.length()
                                                                                        + 1)),
                                                name))
                        .toList());
    }

    private Destination onlyFields(List<Rule> rules) {
        FieldBinder fields = binder(rules, true);
        return new Destination(fields, FieldBinding.NONE, FieldBinding.NONE, fields);
    }

    private Destination valueDestination(List<String> columnOrder) {
        List<Rule> rules = within(VALUE);
        Set<String> givenElsewhere = new HashSet<>();
        for (String name : root.fillable()) {
            if (!fieldFor(name).startsWith(VALUE + ".")) {
                givenElsewhere.add(name);
            }
        }
        FieldBinder fields =
                root.with(
                        new Mapping(
                                rules,
                                mapping.byName(),
                                givenElsewhere,
                                mapping.ignoreExtraFields()));
        List<Rule> byPosition = new ArrayList<>(rules);
        if (mapping.byName()) {
            Routes namer = Objects.requireNonNullElse(first, this);
            byPosition.addAll(inOrder(namer.unmapped(columnOrder), unmapped(root.fillable())));
        }
        boolean onlyWhole = rules.isEmpty() && !mapping.byName() && !whole(VALUE).isDropped();
        return new Destination(
                onlyWhole ? null : fields,
                whole(VALUE),
                whole(VALUE),
                numbered(byPosition, mapping.ignoreExtraFields()));
    }

    private Destination namingDestination(List<Rule> fromKey) {
        List<Rule> rules = new ArrayList<>(fromKey);
        List<String> open = openKeySources();
        Set<String> others = new HashSet<>(root.fillable());
        for (String name : open) {
            rules.add(Rule.value(new Named(fieldFor(name).substring(VALUE.length() + 1)), name));
            others.remove(name);
        }
        Routes namer = Objects.requireNonNullElse(first, this);
        List<String> single =
                namer.root.schema().partitionKey().stream()
                        .flatMap(key -> namer.root.sourcesOf(key).stream())
                        .distinct()
                        .toList();
        FieldBinding scalar = whole(KEY);
        if (scalar.isDropped() && single.size() == 1 && open.containsAll(single)) {
            scalar = binder(List.of(Rule.value(new Named(KEY), single.get(0))), true).bind(KEY, -1);
        }
        // Unless the user has chosen among its fields, one that is unknown may be a
        // misspelt key column.
        FieldBinder fields =
                root.with(
                        new Mapping(rules, false, others, !fromKey.isEmpty()),
                        "To drop it might widen a deletion, so name the key's fields that count, as"
                                + " in --mapping 'id = key.id, * = *'.");
        boolean onlyWhole = fromKey.isEmpty() && !whole(KEY).isDropped();
        FieldBinder positions =
                fromKey.isEmpty()
                        ? binder(inOrder(namer.openKeySources(), open), first != null)
                        : numbered(fromKey, true);
        return new Destination(onlyWhole ? null : fields, whole(KEY), scalar, positions);
    }

    /** What the primary key is made from, and the mapping takes from the value or leaves open. */
    private List<String> openKeySources() {
        return root.keySources().stream()
                .filter(name -> fieldFor(name).startsWith(VALUE + "."))
                .toList();
    }

    private List<String> unmapped(List<String> names) {
        return root.withoutComputed(names).stream()
                .filter(name -> ruleFor(name).isEmpty())
                .toList();
    }

    /** Maps the positions that have these names, where they are wanted. */
    private static List<Rule> inOrder(List<String> names, List<String> wanted) {
        return Mapping.inOrder(names).rules().stream()
                .filter(rule -> wanted.containsAll(rule.columns()))
                .toList();
    }

    private String fieldFor(String name) {
        return ruleFor(name).map(Routes::fieldOf).orElse(VALUE + "." + name);
    }

    private Optional<Rule> ruleFor(String name) {
        NameMatcher names = new NameMatcher(root.fillable());
        return mapping.rules().stream()
                .filter(
                        rule ->
                                rule.role() == Role.VALUE
                                        && name.equals(names.find(rule.columns().get(0))))
                .findFirst();
    }

    /** The rules for the fields of a payload, without its prefix. */
    private List<Rule> within(String payload) {
        return mapping.rules().stream()
                .filter(rule -> fieldOf(rule).startsWith(payload + "."))
                .map(rule -> rule.from(new Named(fieldOf(rule).substring(payload.length() + 1))))
                .toList();
    }

    private FieldBinding whole(String payload) {
        return binder(
                        mapping.rules().stream()
                                .filter(rule -> fieldOf(rule).equals(payload))
                                .toList(),
                        true)
                .bind(payload, -1);
    }

    private FieldBinder numbered(List<Rule> rules, boolean ignoreExtraFields) {
        return binder(
                rules.stream()
                        .map(
                                rule ->
                                        Mapping.field(fieldOf(rule)) instanceof Numbered position
                                                ? rule.from(position)
                                                : rule)
                        .toList(),
                ignoreExtraFields);
    }

    private FieldBinder binder(List<Rule> rules, boolean ignoreExtraFields) {
        return root.with(new Mapping(rules, false, Set.of(), ignoreExtraFields));
    }

    private static String fieldOf(Rule rule) {
        return rule.source() instanceof Named named ? named.name() : "";
    }
}
