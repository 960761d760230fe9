package io.sstkit.inspector.query.where;

import io.sstkit.core.error.MalformedValueException;
import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Slice;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.PartitionKeys;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.core.token.TokenRange;
import io.sstkit.expression.condition.Condition;
import io.sstkit.expression.condition.Constraint;
import io.sstkit.expression.condition.QueryRefusal;
import io.sstkit.expression.selector.Scope;
import io.sstkit.expression.syntax.Operator;
import io.sstkit.expression.syntax.Relation;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A WHERE clause that Cassandra accepts, as what to seek and what to test. Immutable. */
public final class Where {
    private final Scope scope;
    private final TokenBounds tokens;
    private final RestrictionSet partition = new RestrictionSet();
    private final RestrictionSet clustering = new RestrictionSet();
    private final RestrictionSet others = new RestrictionSet();
    private final FilteringRules rules;

    /** Throws {@code InvalidRequestException} with the rule that the clause breaks. */
    public Where(Scope scope, List<Relation> relations, boolean allowFiltering) {
        this.scope = scope;
        tokens = new TokenBounds(scope.partitioner());
        rules = new FilteringRules(scope.schema(), partition, clustering, others, allowFiltering);
        for (Relation relation : relations) {
            if (relation.subject() == Relation.Subject.TOKEN) {
                tokens.add(relation, scope);
                continue;
            }
            Constraint constraint = Constraint.of(relation, scope);
            Column column = constraint.columns().get(0);
            if (column.kind() == Column.Kind.CLUSTERING) {
                rules.checkNothingFollowsRange(constraint);
            }
            restrictionsOf(column).add(constraint);
        }
        rules.check(!tokens.isEmpty());
    }

    private RestrictionSet restrictionsOf(Column column) {
        return switch (column.kind()) {
            case PARTITION_KEY -> partition;
            case CLUSTERING -> clustering;
            case STATIC, REGULAR -> others;
        };
    }

    /** Whether it gives the whole partition key, so that no scan is needed. */
    public boolean namesKeys() {
        return rules.namesKeys();
    }

    /** Whether it names keys with an IN list that has more or fewer values than one. */
    public boolean hasKeyList() {
        return namesKeys() && rules.listedKeyColumn() != null;
    }

    /** Whether a node would answer it from a secondary index. */
    public boolean usesIndex() {
        return rules.usesIndex();
    }

    /** Whether it allows the column just one value. */
    public boolean fixes(Column column) {
        Restriction restriction = restrictionsOf(column).on(column);
        return restriction != null && restriction.operator() == Operator.EQ;
    }

    /**
     * A clustering column that it restricts, or else a regular one; null if it takes whole
     * partitions.
     */
    public @Nullable Column rowRestriction() {
        if (!clustering.isEmpty()) {
            return clustering.all().get(0).first();
        }
        for (Restriction restriction : others.all()) {
            if (!restriction.first().isStatic()) {
                return restriction.first();
            }
        }
        return null;
    }

    /**
     * The keys that it {@linkplain #namesKeys names}, in the order of their values. Each is made
     * when it is asked for.
     */
    public List<PartitionKey> keys() {
        List<List<byte[]>> values = partition.combinations(partition.all().size());
        int[] admitted = new int[values.size()];
        int count = 0;
        for (int i = 0; i < admitted.length; i++) {
            if (tokens.admitsNamed(keyOf(values.get(i)))) {
                admitted[count++] = i;
            }
        }
        int size = count;
        return new AbstractList<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public PartitionKey get(int index) {
                return keyOf(values.get(admitted[Objects.checkIndex(index, size)]));
            }
        };
    }

    private PartitionKey keyOf(List<byte[]> values) {
        try {
            return scope.partitioner().key(PartitionKeys.build(scope.schema(), values));
        } catch (MalformedValueException e) {
            throw QueryRefusal.of(
                    "No row has this key: " + e.getMessage() + ".",
                    "Give (" + Column.names(scope.schema().partitionKey()) + ") another value.");
        }
    }

    /** What to scan if it names no keys; null if that is nothing. */
    public @Nullable TokenRange tokenRange() {
        return tokens.range();
    }

    /** Whether {@link #admitsScanned} can refuse any key. */
    public boolean boundsTokens() {
        return !tokens.isEmpty();
    }

    /** Settles the keys at the very ends of the {@link #tokenRange}. */
    public boolean admitsScanned(PartitionKey key) {
        return tokens.admitsScanned(key);
    }

    public List<Slice> slices(ClusteringOrder order) {
        return new ClusteringSlices(order).of(clustering);
    }

    /** All that keys, tokens and slices leave to be tested. */
    public List<Condition> conditions() {
        List<Restriction> tested = new ArrayList<>(namesKeys() ? List.of() : partition.all());
        tested.addAll(clustering.all().subList(clustering.prefixLength(), clustering.all().size()));
        tested.addAll(others.all());
        return FilteringRules.conditionsOf(tested);
    }

    /** The conditions that an index may help with: those to be tested, and those of the slices. */
    public List<Condition> searchConditions() {
        List<Condition> conditions = conditions();
        for (Restriction restriction : clustering.all().subList(0, clustering.prefixLength())) {
            for (Constraint constraint : restriction.constraints()) {
                if (!constraint.isTuple()) {
                    conditions.addAll(constraint.conditions());
                }
            }
        }
        return conditions;
    }
}
