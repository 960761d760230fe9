package io.sstkit.ingest.mapping;

import io.sstkit.core.cqltype.TextOptions;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Mappings applied to one table or several: it tells what becomes of each field. Immutable. Binding
 * is slow, so decoders do it once for each field name and keep the result.
 *
 * <p>A decoder need not know how many tables there are. With several, a field's targets pass its
 * value on to the {@linkplain MutationBuilder#tables() draft of each table} that takes it.
 */
public final class FieldBinder {
    /** In the order of the draft's tables. Null for a table that takes nothing here. */
    private final @Nullable TableBinder[] tables;

    private final TableBinder first;

    /**
     * Checks the mapping against the table.
     *
     * @param clock what {@code now()} reads, once
     * @throws InvalidRequestException if they do not fit
     */
    public FieldBinder(TableSchema schema, Mapping mapping, TextOptions text, Clock clock) {
        this(new TableBinder(schema, mapping, text, clock));
    }

    FieldBinder(@Nullable TableBinder... tables) {
        this.tables = tables;
        this.first = present().findFirst().orElseThrow();
    }

    /** Joins binders of one table each. A null stands for a table that takes nothing here. */
    public static FieldBinder together(List<@Nullable FieldBinder> each) {
        return new FieldBinder(
                each.stream()
                        .map(one -> one == null ? null : one.first)
                        .toArray(TableBinder[]::new));
    }

    /** An empty draft for this binder's targets to fill. */
    public MutationBuilder newDraft(Nulls nulls) {
        return MutationBuilder.together(
                present()
                        .map(table -> new MutationBuilder(table.schema, table.computed, nulls))
                        .toList());
    }

    /** That of the first table. */
    public TableSchema schema() {
        return first.schema;
    }

    /** With several tables, it has the rules of all, and drops extra fields only if all do. */
    public Mapping mapping() {
        return present().map(table -> table.mapping).reduce(Mapping::and).orElseThrow();
    }

    public TextOptions text() {
        return first.text;
    }

    /** The same tables, assignments and options with another mapping. */
    public FieldBinder with(Mapping other) {
        return with(other, first.extraFieldAdvice);
    }

    /** The same, with other advice on a field that goes nowhere. */
    public FieldBinder with(Mapping other, String advice) {
        return new FieldBinder(
                Arrays.stream(tables)
                        .map(
                                table ->
                                        table == null
                                                ? null
                                                : table.with(shareOf(table, other), advice))
                        .toArray(TableBinder[]::new));
    }

    /**
     * Leaves out the rules that are for other tables. One that is for none stays, to be refused.
     */
    private Mapping shareOf(TableBinder table, Mapping common) {
        return common.onlyFor(
                name -> table.takes(name) || present().noneMatch(other -> other.takes(name)));
    }

    /** The first table's columns without those that {@code --set} fills from other fields. */
    public List<String> withoutComputed(List<String> columns) {
        return columns.stream().filter(name -> !first.computed.overrides(name)).toList();
    }

    /** The columns and other fields that the first table's primary key is made from, in order. */
    public List<String> keySources() {
        return first.computed.keySources();
    }

    /** The same for one column: itself, unless it is computed. */
    public List<String> sourcesOf(Column column) {
        return first.computed.sourcesOf(column);
    }

    /** The first table's columns and other fields that a mapping can fill. */
    public List<String> fillable() {
        return withoutComputed(first.computed.names());
    }

    /** Puts in the mapping's constants. Call it once for each record. */
    public void putConstants(MutationBuilder draft) {
        for (int place = 0; place < tables.length; place++) {
            TableBinder table = tables[place];
            if (table != null && !draft.table(place).isSkipped()) {
                table.putConstants(draft.table(place));
            }
        }
    }

    /** For formats whose records may leave fields out: call it before their fields are put in. */
    public void presumeAbsent(MutationBuilder draft) {
        for (int place = 0; place < tables.length; place++) {
            TableBinder table = tables[place];
            if (table != null && !draft.table(place).isSkipped()) {
                table.presumeAbsent(draft.table(place));
            }
        }
    }

    /**
     * What becomes of a field.
     *
     * @param name null if fields have no names
     * @param position -1 if fields have no order
     * @throws MalformedValueException if it goes nowhere, and a mapping does not allow for that
     */
    public FieldBinding bind(@Nullable String name, int position) {
        FieldBinding binding = find(name, position);
        if (binding != null) {
            return binding;
        }
        String names =
                present()
                        .filter(table -> !table.mapping.ignoreExtraFields())
                        .map(table -> table.schema.cqlName())
                        .collect(Collectors.joining(" or "));
        return joined(table -> table.unknown(name, position, names));
    }

    /** As {@link #bind}, but null for a field that no mapping and no table knows. */
    public @Nullable FieldBinding find(@Nullable String name, int position) {
        return present().allMatch(table -> findIn(table, name, position) == null)
                ? null
                : joined(
                        table ->
                                Objects.requireNonNullElse(
                                        findIn(table, name, position), FieldBinding.NONE));
    }

    /**
     * A field of another table's key narrows a deletion there, and cannot here. With the keys
     * (user, id) and (user, day), deleting by user and id must not take the user's every day.
     */
    private static @Nullable FieldBinding findIn(
            TableBinder table, @Nullable String name, int position) {
        FieldBinding found = table.find(name, position);
        FieldBinding binding = Objects.requireNonNullElse(found, FieldBinding.NONE);
        List<String> names =
                Arrays.stream(binding.targets())
                        .flatMap(
                                target ->
                                        target instanceof ValueTarget value
                                                ? Stream.of(value.name())
                                                : Stream.empty())
                        .toList();
        String otherKey =
                (names.isEmpty() ? Stream.ofNullable(name) : names.stream())
                        .filter(table.computed::makesOnlyOtherKey)
                        .findFirst()
                        .orElse(null);
        return otherKey == null
                ? found
                : new FieldBinding(
                        binding.targets(),
                        binding.nested(),
                        new DroppedField(
                                "the field '" + otherKey + "' of another table's key",
                                table.schema.clustering()));
    }

    /** All that the rules fill. Of a nested binder, they are what a null record makes null. */
    public FieldTarget[] mappedTargets() {
        return joined(table -> new FieldBinding(table.mappedTargets(), null, null)).targets();
    }

    private FieldBinding joined(Function<TableBinder, FieldBinding> binding) {
        return FieldBinding.together(
                Arrays.stream(tables)
                        .map(table -> table == null ? FieldBinding.NONE : binding.apply(table))
                        .toList());
    }

    /**
     * Checks the fields of an input whose records all have the same: none may go where another
     * does, and every rule must find its field.
     */
    public void checkComplete(List<FieldBinding> fields) {
        present().forEach(table -> table.checkComplete(partOf(table, fields)));
    }

    /** A column of a partition key that neither these fields nor a constant fills, if any. */
    public @Nullable Column missingKey(List<FieldBinding> fields) {
        return present()
                .map(table -> table.missingKey(partOf(table, fields)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private List<FieldBinding> partOf(TableBinder table, List<FieldBinding> fields) {
        int place = Arrays.asList(tables).indexOf(table);
        return fields.stream().map(field -> field.partOf(place)).toList();
    }

    private Stream<TableBinder> present() {
        return Arrays.stream(tables).filter(Objects::nonNull);
    }
}
