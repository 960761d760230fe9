package io.sstkit.ingest.mapping;

import io.sstkit.core.cql.CqlText;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaBuilder;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.text.NameMatcher;
import io.sstkit.core.token.Partitioner;
import io.sstkit.expression.ColumnAssignment;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.syntax.Expression;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's assignments, checked against it. Immutable.
 *
 * <p>An expression reads the record as it came, as in SQL's UPDATE. A name means a column that is
 * stored as it is, or else an <em>operand</em>: a field with no column, or the incoming value of a
 * column that is itself assigned.
 */
final class ComputedColumns {
    private final TableSchema schema;
    private final List<ColumnAssignment> assignments;
    private final Scope scope;
    private final NameMatcher otherKeys;

    /** Columns of the scope's schema. */
    final List<Column> operands = new ArrayList<>();

    /** By the name of each assigned column, the names that it is computed from. */
    private final Map<String, List<String>> sources = new HashMap<>();

    ComputedColumns(TableSchema schema, Assignments given, Instant now) {
        this.schema = schema;
        this.assignments = given.each();
        Scope table = new Scope(schema, Partitioner.MURMUR3, now);
        Map<String, CqlType> types = assignments.isEmpty() ? Map.of() : given.operandTypes(table);
        scope = types.isEmpty() ? table : new Scope(withOperands(types), table.partitioner(), now);
        types.keySet()
                .forEach(name -> operands.add(Objects.requireNonNull(scope.schema().column(name))));
        for (ColumnAssignment.Bound bound : bind()) {
            sources.put(bound.column().name(), bound.inputs().stream().map(Column::name).toList());
        }
        Set<String> keys = new HashSet<>(given.allKeys());
        keySources().forEach(keys::remove);
        otherKeys = new NameMatcher(keys);
    }

    private TableSchema withOperands(Map<String, CqlType> types) {
        SchemaBuilder record = TableSchema.builder(schema.keyspace(), schema.name());
        Map<String, CqlType> others = new TreeMap<>(types);
        for (Column column : schema.selectAllColumns()) {
            others.putIfAbsent(column.name(), column.type());
        }
        // token() needs the partition key.
        schema.partitionKey()
                .forEach(
                        key ->
                                record.partitionKey(
                                        key.name(),
                                        Objects.requireNonNull(others.remove(key.name()))));
        others.forEach(record::regular);
        return record.build();
    }

    /** For one thread. The inputs are columns of the scope's schema, and not of the table's. */
    List<ColumnAssignment.Bound> bind() {
        List<ColumnAssignment.Bound> all = new ArrayList<>();
        for (ColumnAssignment assignment : assignments) {
            Column target =
                    new Scope(schema, scope.partitioner(), scope.now()).column(assignment.column());
            try {
                all.add(assignment.bind(target, scope));
            } catch (InvalidRequestException e) {
                throw assignment.value().holds(this::isUnknownName)
                        ? new InvalidRequestException(
                                e.getMessage()
                                        + "\nTo read a field that is no column, put its type in front of it, as in (bigint) name.",
                                e)
                        : e;
            }
        }
        return all;
    }

    private boolean isUnknownName(Expression part) {
        return part instanceof Expression.Name name
                && scope.schema().column(name.at().name()) == null;
    }

    /** Those of the columns and the operands. */
    List<String> names() {
        return scope.schema().selectAllColumns().stream().map(Column::name).toList();
    }

    /** The names that any expression reads. */
    Set<String> inputs() {
        return sources.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Whether this is an assigned column whose incoming value nothing reads. */
    boolean overrides(@Nullable String name) {
        return sources.containsKey(name) && slotOf(name) < 0;
    }

    /** The place of an operand, or -1. */
    int slotOf(@Nullable String name) {
        return operands.stream()
                .map(Column::name)
                .toList()
                .indexOf(Objects.requireNonNullElse(name, ""));
    }

    List<String> sourcesOf(Column column) {
        return sources.getOrDefault(column.name(), List.of(column.name()));
    }

    List<String> keySources() {
        return Stream.concat(schema.partitionKey().stream(), schema.clustering().stream())
                .flatMap(key -> sourcesOf(key).stream())
                .distinct()
                .toList();
    }

    /** Whether another table's primary key is made from this name, and this table's is not. */
    boolean makesOnlyOtherKey(String name) {
        return otherKeys.find(name) != null;
    }

    /** Where a field goes that is mapped to one of the {@link #names}. */
    ValueTarget targetFor(String name) {
        if (overrides(name)) {
            throw new InvalidRequestException(
                    "both the mapping and --set give the column "
                            + CqlText.name(name)
                            + ". Leave it out of one.");
        }
        int slot = slotOf(name);
        boolean makesKey = keySources().contains(name);
        return slot < 0
                ? new ValueTarget.Stored(Objects.requireNonNull(schema.column(name)), makesKey)
                : new ValueTarget.Operand(operands.get(slot), slot, makesKey);
    }
}
