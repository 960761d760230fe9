package io.sstkit.spark.read;

import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.CompositeType;
import io.sstkit.core.cqltype.CqlType;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Slice;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.PartitionKeys;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.condition.Inequalities;
import io.sstkit.expression.syntax.Operator;
import io.sstkit.spark.value.Encoder;
import io.sstkit.spark.value.SparkTypes;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a query's filters say about which partitions and rows need reading.
 *
 * <p>Invariant: it may let too many rows through, never too few, and Spark applies every filter
 * again. So a column counts only if values that Spark finds equal have equal bytes, which is not so
 * for 0.0 and -0.0; and its ranges only if Spark orders it as Cassandra does, which it does not for
 * uuids.
 */
final class Pushdown {
    /** Beyond this many keys, reading everything is about as quick. */
    private static final int MAX_KEYS = 100_000;

    private static final Set<CqlType> ORDERED =
            Set.of(
                    Types.TINYINT,
                    Types.SMALLINT,
                    Types.INT,
                    Types.BIGINT,
                    Types.TEXT,
                    Types.ASCII,
                    Types.BLOB,
                    Types.DATE,
                    Types.TIME,
                    Types.TIMESTAMP);
    private static final Set<CqlType> UNORDERED = Set.of(Types.UUID, Types.TIMEUUID);

    private final TableSchema table;
    private final Map<Column, List<byte[]>> allowed = new HashMap<>();
    private final Map<Column, byte[]> lowest = new HashMap<>();
    private final Map<Column, byte[]> highest = new HashMap<>();
    private final Map<Predicate, Column> understood = new LinkedHashMap<>();

    private record Values(Column column, List<byte[]> values) {}

    /** All of the filters must hold. Of two that say the same kind of thing, one is enough. */
    Pushdown(TableSchema table, Predicate[] filters) {
        this.table = table;
        for (Predicate filter : filters) {
            Values equal = equalities(filter);
            if (equal != null) {
                allowed.merge(
                        equal.column(), equal.values(), (a, b) -> a.size() <= b.size() ? a : b);
                understood.put(filter, equal.column());
            } else if (filter.name().matches("[<>]=?")) {
                addBound(filter);
            }
        }
    }

    /** Bounds are taken as inclusive, which also covers a timestamp's lost microseconds. */
    private void addBound(Predicate filter) {
        Values bound = operands(filter);
        if (bound != null
                && bound.column().kind() == Column.Kind.CLUSTERING
                && ORDERED.contains(bound.column().type())) {
            (filter.name().startsWith(">") ? lowest : highest)
                    .put(bound.column(), bound.values().get(0));
            understood.put(filter, bound.column());
        }
    }

    private @Nullable Values equalities(Predicate filter) {
        if (Set.of("=", "<=>", "IN").contains(filter.name())) {
            return operands(filter);
        }
        if (!filter.name().equals("OR")) {
            return null;
        }
        Values left = filter.children()[0] instanceof Predicate first ? equalities(first) : null;
        Values right = filter.children()[1] instanceof Predicate second ? equalities(second) : null;
        return left == null || right == null || left.column() != right.column()
                ? null
                : new Values(
                        left.column(),
                        Stream.concat(left.values().stream(), right.values().stream()).toList());
    }

    /** Null unless they are a key column and then values that it could hold. */
    private @Nullable Values operands(Predicate filter) {
        Expression[] operands = filter.children();
        Column column =
                operands[0] instanceof NamedReference name && name.fieldNames().length == 1
                        ? table.column(name.fieldNames()[0])
                        : null;
        if (column == null
                || !column.isPrimaryKey()
                || !(ORDERED.contains(column.type()) || UNORDERED.contains(column.type()))) {
            return null;
        }
        List<byte[]> values = new ArrayList<>();
        for (int i = 1; i < operands.length; i++) {
            byte[] value =
                    operands[i] instanceof Literal<?> literal
                            ? serialize(literal, column.type())
                            : null;
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return new Values(column, values);
    }

    private static byte @Nullable [] serialize(Literal<?> literal, CqlType type) {
        if (literal.value() == null || !literal.dataType().equals(SparkTypes.of(type))) {
            return null;
        }
        try {
            ByteWriter out = new ByteWriter();
            Encoder.of(literal.dataType(), type)
                    .encode(new GenericInternalRow(new Object[] {literal.value()}), 0, out);
            return out.size() <= PartitionKeys.MAX_LENGTH ? out.toByteArray() : null;
        } catch (MalformedValueException leftToSpark) {
            return null;
        }
    }

    /** The filters that narrow the read, for Spark to show in its plan. */
    Predicate[] used() {
        List<Column> narrowed = new ArrayList<>(keys() == null ? List.of() : table.partitionKey());
        int depth = Math.min(table.clustering().size(), prefix().size() + 1);
        narrowed.addAll(table.clustering().subList(0, depth));
        return understood.keySet().stream()
                .filter(filter -> narrowed.contains(understood.get(filter)))
                .toArray(Predicate[]::new);
    }

    /** The only partition keys to read, each once; or null for all. */
    @Nullable List<byte[]> keys() {
        List<List<byte[]>> combinations = List.of(List.of());
        for (Column column : table.partitionKey()) {
            List<byte[]> values = allowed.get(column);
            if (values == null || (long) values.size() * combinations.size() > MAX_KEYS) {
                return null;
            }
            combinations =
                    combinations.stream()
                            .flatMap(
                                    start -> values.stream().map(value -> followedBy(start, value)))
                            .toList();
        }
        CqlType keyType = table.partitionKeyType();
        return combinations.stream()
                .map(
                        values ->
                                keyType instanceof CompositeType composite
                                        ? composite.build(values)
                                        : values.get(0))
                .map(ByteBuffer::wrap)
                .distinct()
                .map(ByteBuffer::array)
                .toList();
    }

    /** The rows to read of each partition. */
    Bounds bounds() {
        List<byte[]> prefix = prefix();
        if (prefix.size() == table.clustering().size()) {
            return new Bounds(prefix, null, null);
        }
        Column next = table.clustering().get(prefix.size());
        byte[] low = lowest.get(next);
        byte[] high = highest.get(next);
        List<byte[]> values = allowed.get(next);
        if (values != null) {
            Comparator<byte[]> order =
                    (a, b) -> next.type().compare(a, 0, a.length, b, 0, b.length);
            low = values.stream().min(order).orElse(low);
            high = values.stream().max(order).orElse(high);
        }
        return new Bounds(prefix, low, high);
    }

    /** The values of the leading clustering columns that can have only one. */
    private List<byte[]> prefix() {
        return table.clustering().stream()
                .map(column -> allowed.getOrDefault(column, List.of()))
                .takeWhile(values -> values.size() == 1)
                .map(values -> values.get(0))
                .toList();
    }

    private static List<byte[]> followedBy(List<byte[]> values, byte[] last) {
        return Stream.concat(values.stream(), Stream.of(last)).toList();
    }

    /** The rows that begin with the prefix, and whose next value is from low to high. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Bounds(List<byte[]> prefix, byte @Nullable [] low, byte @Nullable [] high)
            implements Serializable {

        List<Slice> toSlices(ClusteringOrder order) {
            Slice slice =
                    low == null
                            ? Slice.ofPrefix(prefix)
                            : Inequalities.slice(order, prefix, Operator.GE, low);
            if (high != null) {
                slice =
                        slice.intersect(
                                Inequalities.slice(order, prefix, Operator.LE, high), order);
            }
            return slice.isEmpty(order) ? List.of() : List.of(slice);
        }
    }
}
