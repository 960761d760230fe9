package io.sstkit.inspector.query.where;

import io.sstkit.core.cqltype.VectorType;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.expression.condition.Condition;
import io.sstkit.expression.condition.Constraint;
import io.sstkit.expression.condition.QueryRefusal;
import io.sstkit.expression.syntax.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cassandra's verdict on whether restrictions need an index or ALLOW FILTERING. */
final class FilteringRules {
    private static final String OR_FILTER = ", or add ALLOW FILTERING.";

    private final TableSchema schema;
    private final Indexes indexes;
    private final RestrictionSet partition;
    private final RestrictionSet clustering;
    private final RestrictionSet others;
    private final boolean allowFiltering;
    private boolean usesIndex;

    FilteringRules(
            TableSchema schema,
            RestrictionSet partition,
            RestrictionSet clustering,
            RestrictionSet others,
            boolean allowFiltering) {
        this.schema = schema;
        this.indexes = new Indexes(schema.indexes());
        this.partition = partition;
        this.clustering = clustering;
        this.others = others;
        this.allowFiltering = allowFiltering;
    }

    boolean usesIndex() {
        return usesIndex;
    }

    boolean namesKeys() {
        return openKeyColumn() == null;
    }

    /** The first partition key column that has neither = nor IN. */
    private @Nullable Column openKeyColumn() {
        for (Column column : schema.partitionKey()) {
            Restriction restriction = partition.on(column);
            if (restriction == null
                    || restriction.operator().isRange()
                    || restriction.operator().isOnElements()) {
                return column;
            }
        }
        return null;
    }

    @Nullable Column listedKeyColumn() {
        for (Restriction restriction : partition.all()) {
            if (restriction.operator() == Operator.IN) {
                return restriction.first();
            }
        }
        return null;
    }

    /** Cassandra checks this as each relation arrives, so with an index their order can matter. */
    void checkNothingFollowsRange(Constraint arriving) {
        if (clustering.isEmpty()
                || allowFiltering
                || indexes.helpAny(List.of(new Restriction(arriving)))) {
            return;
        }
        Restriction last = clustering.all().get(clustering.all().size() - 1);
        Column column = arriving.columns().get(0);
        if (last.operator().isRange() && column.index() > last.first().index()) {
            throw followsRange(column, last.first());
        }
        if (arriving.operator().isRange() && column.index() < last.first().index()) {
            throw followsRange(last.first(), column);
        }
    }

    void check(boolean onToken) {
        boolean indexHelps =
                indexes.helpAny(partition.all())
                        || indexes.helpAny(clustering.all())
                        || indexes.helpAny(others.all());
        boolean keyFiltered = !partition.isEmpty() && !namesKeys();
        boolean clusteringFiltered = clustering.prefixLength() < clustering.all().size();
        boolean scansAll = partition.isEmpty() && !onToken;
        boolean indexedByKeys =
                (indexHelps && (keyFiltered || scansAll || clusteringFiltered))
                        || (!namesKeys() && indexes.helpAny(clustering.all()));
        usesIndex = indexedByKeys || (indexHelps && !others.isEmpty());

        List<Restriction> filtered = new ArrayList<>(keyFiltered ? partition.all() : List.of());
        if (indexedByKeys || clusteringFiltered) {
            filtered.addAll(clustering.all());
            checkFilterableClustering();
        }
        filtered.addAll(others.all());
        checkNoIndexedVector();
        Column listed = listedKeyColumn();
        if (usesIndex && listed != null && !(onToken && keyFiltered)) {
            throw QueryRefusal.of(
                    "A query that uses a secondary index cannot have IN on the partition key, as "
                            + listed
                            + " has.",
                    "Write " + listed + " = ?, in one query for each key.");
        }
        boolean needsFiltering =
                filtered.isEmpty()
                        ? !namesKeys() && !clustering.isEmpty()
                        : !indexes.answerAll(filtered);
        if (needsFiltering && !allowFiltering) {
            throw explain(keyFiltered, clusteringFiltered, filtered);
        }
    }

    /** From the first indexed restriction on, a node filters even those that make a slice. */
    private void checkFilterableClustering() {
        List<Restriction> all = clustering.all();
        int sliced = 0;
        while (sliced < clustering.prefixLength() && !indexes.helpAny(List.of(all.get(sliced)))) {
            sliced++;
        }
        conditionsOf(all.subList(sliced, all.size()));
    }

    /** Refuses those that cannot be tested column by column. */
    static List<Condition> conditionsOf(List<Restriction> restrictions) {
        List<Condition> conditions = new ArrayList<>();
        for (Restriction restriction : restrictions) {
            for (Constraint constraint : restriction.constraints()) {
                conditions.addAll(constraint.conditions());
            }
        }
        return conditions;
    }

    private void checkNoIndexedVector() {
        for (Restriction restriction : others.all()) {
            if (restriction.first().type() instanceof VectorType
                    && indexes.isIndexed(restriction.first())) {
                throw QueryRefusal.of(
                        "An indexed vector column cannot stand in WHERE, and "
                                + restriction.first()
                                + " is one.",
                        "Select it, and filter the output.");
            }
        }
    }

    private InvalidRequestException explain(
            boolean keyFiltered, boolean clusteringFiltered, List<Restriction> filtered) {
        String wholeKey = QueryRefusal.equalities(schema.partitionKey());
        Column open = openKeyColumn();
        if (open != null && keyFiltered && !indexes.answerAll(partition.all())) {
            return partition.on(open) == null
                    ? QueryRefusal.of(
                            "The partition key must be restricted whole or not at all, and "
                                    + open
                                    + " is missing.",
                            "Write WHERE " + wholeKey + OR_FILTER)
                    : QueryRefusal.of(
                            "Partitions are stored by token, so the partition key takes only = and"
                                    + " IN, and "
                                    + open
                                    + " has another operator.",
                            "Write WHERE "
                                    + wholeKey
                                    + ", use a range of token("
                                    + Column.names(schema.partitionKey())
                                    + ")"
                                    + OR_FILTER);
        }
        if (clusteringFiltered && !indexes.answerAll(clustering.all())) {
            return explainClustering();
        }
        for (Restriction restriction : others.all()) {
            if (!indexes.helpAny(List.of(restriction))) {
                Column column = restriction.first();
                return QueryRefusal.of(
                        "A column outside the primary key needs a secondary index or filtering, and"
                                + " "
                                + column
                                + " has no index"
                                + (indexes.isIndexed(column)
                                        ? " that answers " + restriction.operator()
                                        : "")
                                + ".",
                        "Add ALLOW FILTERING at the end of the query.");
            }
        }
        if (!clustering.isEmpty() && !namesKeys() && !indexes.answerAll(clustering.all())) {
            return QueryRefusal.of(
                    "Clustering columns can be sought only within a named partition, and "
                            + clustering.all().get(0).first()
                            + " is restricted without the partition key.",
                    "Add " + wholeKey + OR_FILTER);
        }
        List<Column> columns = filtered.stream().map(Restriction::first).toList();
        return QueryRefusal.of(
                "A legacy index answers only one relation, and only SAI indexes work together, so"
                        + " no search covers all those on "
                        + Column.names(columns)
                        + ".",
                "Keep one indexed relation" + OR_FILTER);
    }

    private InvalidRequestException explainClustering() {
        int sliced = clustering.prefixLength();
        Restriction stray = clustering.all().get(sliced);
        Column column = stray.first();
        if (stray.operator().isOnElements()) {
            return QueryRefusal.of(
                    "CONTAINS on a clustering column, such as " + column + ", needs filtering.",
                    "Compare " + column + " whole" + OR_FILTER);
        }
        if (sliced > 0 && clustering.all().get(sliced - 1).operator().isRange()) {
            return followsRange(column, clustering.all().get(sliced - 1).first());
        }
        List<Column> missing =
                schema.clustering().subList(0, column.index()).stream()
                        .filter(earlier -> clustering.on(earlier) == null)
                        .toList();
        return QueryRefusal.of(
                "Clustering columns must be restricted from the first on, and "
                        + column
                        + " is restricted without "
                        + Column.names(missing)
                        + ".",
                "Add " + QueryRefusal.equalities(missing) + OR_FILTER);
    }

    private static InvalidRequestException followsRange(Column later, Column ranged) {
        return QueryRefusal.of(
                "Only the last restricted clustering column may have a range, and "
                        + later
                        + " follows the range on "
                        + ranged
                        + ".",
                "Restrict " + ranged + " with = or IN" + OR_FILTER);
    }
}
