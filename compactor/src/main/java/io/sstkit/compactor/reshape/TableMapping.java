package io.sstkit.compactor.reshape;

import static java.util.Objects.requireNonNull;

import io.sstkit.compactor.step.StepContext;
import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.expression.ColumnAssignment;
import io.sstkit.expression.selector.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link Reshape} fitted to a table, which refuses what cannot work. For one thread. */
public final class TableMapping {
    final Reshape request;
    final TableSchema old;
    final Partitioner oldPartitioner;
    final long now;

    /** For each column of the target that has a source, in storage order. */
    final List<ColumnSource> sources = new ArrayList<>();

    private final TableSchema target;
    private final Partitioner partitioner;

    public TableMapping(Reshape request, StepContext context) {
        Scope scope = context.scopeAt(request.now());
        this.request = request;
        old = scope.schema();
        oldPartitioner = scope.partitioner();
        now = scope.now().getEpochSecond();
        target = request.cql() == null ? old : Reshape.parseTarget(request.cql(), old.keyspace());
        partitioner = Objects.requireNonNullElse(request.partitioner(), oldPartitioner);
        Map<Column, ColumnAssignment> assignments =
                assignmentsTo(new Scope(target, partitioner, scope.now()));
        for (Column column : target.storedColumns()) {
            ColumnAssignment assignment = assignments.get(column);
            Column namesake = namesakeOf(column);
            if (assignment != null) {
                sources.add(ColumnSource.assigned(column, assignment, scope));
            } else if (namesake != null) {
                sources.add(ColumnSource.moving(namesake, column));
            } else if (column.isPrimaryKey()) {
                throw new InvalidRequestException(
                        "The new key has the column %s, which %s lacks.\nGive its value with --set '%s = EXPR'; to rename a column, EXPR is its old name."
                                .formatted(column, old.cqlName(), column));
            }
        }
        requireWorkable(context);
    }

    private Map<Column, ColumnAssignment> assignmentsTo(Scope scope) {
        Map<Column, ColumnAssignment> assignments = new HashMap<>();
        for (String text : request.assignments()) {
            ColumnAssignment assignment = ColumnAssignment.parse("--set", text);
            Column column = scope.column(assignment.column());
            if (assignments.put(column, assignment) != null) {
                throw assignment.column().error("column " + column + " is set twice");
            }
        }
        return assignments;
    }

    private @Nullable Column namesakeOf(Column column) {
        if (!column.isHidden()) {
            return old.column(column.name());
        }
        // Dropped columns, and those that compact storage adds, stay only in a table that has them.
        return old.storedColumns().stream()
                .filter(each -> each.isHidden() && each.name().equals(column.name()))
                .findAny()
                .orElse(null);
    }

    private void requireWorkable(StepContext context) {
        if (target.isCounterTable()) {
            if (!keepsKey()) {
                context.requireNoCounters(
                        "the shards of a counter belong to the nodes that own its key");
            }
            for (ColumnSource source : sources) {
                if (source.target().isCounter() && !source.movesCells()) {
                    throw new InvalidRequestException(
                            "Column "
                                    + source.target()
                                    + " is a counter, which only a node can set.\nUse a bigint column.");
                }
            }
        }
        if (target.view() != null
                || (target.isCompactStorage() && !(keepsKey() && old.isCompactStorage()))) {
            throw new InvalidRequestException(
                    target.cqlName()
                            + (target.view() != null
                                    ? " is a materialized view, which only Cassandra writes.\nRewrite its base table."
                                    : " has COMPACT STORAGE, which cannot record that a row exists.\nGive --to-schema a table without it."));
        }
    }

    /** The table to write, with the hidden columns of the old one if the schema stays. */
    public TableSchema target() {
        return target;
    }

    public Partitioner partitioner() {
        return partitioner;
    }

    /** Whether a column of the target gets cells, given which of the old columns have any. */
    public boolean fills(Column column, Predicate<Column> hasCells) {
        return sources.stream()
                .anyMatch(
                        source ->
                                source.target().equals(column)
                                        && (!source.movesCells()
                                                || hasCells.test(requireNonNull(source.moved()))));
    }

    /** Whether only values change, so that the output can stand in for the input. */
    public boolean isSameTable() {
        return !hasNewSchema() && keepsKey();
    }

    public boolean hasNewSchema() {
        return request.cql() != null;
    }

    List<ColumnSource> sourcesOf(Column.Kind kind) {
        return sources.stream().filter(source -> source.target().kind() == kind).toList();
    }

    /** Whether each row keeps its place, and no value moves between rows and the static row. */
    public boolean keepsKey() {
        return partitioner == oldPartitioner
                && keepsBytesOf(Column.Kind.PARTITION_KEY, old.partitionKey())
                && keepsBytesOf(Column.Kind.CLUSTERING, old.clustering())
                && sourcesOf(Column.Kind.STATIC).stream().allMatch(ColumnSource::isOfPartition)
                && sourcesOf(Column.Kind.REGULAR).stream()
                        .noneMatch(source -> source.moved() != null && source.moved().isStatic());
    }

    private boolean keepsBytesOf(Column.Kind kind, List<Column> key) {
        List<ColumnSource> parts = sourcesOf(kind);
        boolean same = parts.size() == key.size();
        for (int i = 0; same && i < key.size(); i++) {
            ColumnSource part = parts.get(i);
            same =
                    key.get(i).equals(part.moved())
                            && part.widening() == Widening.SAME
                            && part.target().isDescending() == key.get(i).isDescending()
                            && (kind == Column.Kind.PARTITION_KEY
                                    || part.target().type().canReadKey(key.get(i).type()));
        }
        return same;
    }

    /** Whether the stored cells serve the target as they are, as when only names change. */
    boolean keepsCells() {
        List<Column> columns = old.storedColumns();
        boolean same =
                sources.size() == columns.size() && sources.size() == target.storedColumns().size();
        for (int i = 0; same && i < columns.size(); i++) {
            ColumnSource source = sources.get(i);
            same = columns.get(i).equals(source.moved()) && columns.get(i).equals(source.target());
        }
        return same;
    }

    /** Whether the new key, or its first part, has each of those old columns. */
    private boolean holdsAll(List<Column> columns, boolean partitionKeyOnly) {
        return sources.stream()
                .filter(
                        source ->
                                partitionKeyOnly
                                        ? source.target().kind() == Column.Kind.PARTITION_KEY
                                        : source.target().isPrimaryKey())
                .map(ColumnSource::moved)
                .toList()
                .containsAll(columns);
    }

    /** Whether two rows, or the static values of two rows or partitions, may get the same key. */
    boolean mayCollide() {
        List<ColumnSource> statics = sourcesOf(Column.Kind.STATIC);
        return !holdsAll(old.partitionKey(), false)
                || !(old.isStaticCompact() || holdsAll(old.clustering(), false))
                || !(statics.isEmpty()
                        || (holdsAll(old.partitionKey(), true)
                                && statics.stream().allMatch(ColumnSource::isOfPartition)));
    }

    /** Whether each partition becomes one partition, so that its deletion means the same. */
    boolean keepsPartitions() {
        return holdsAll(old.partitionKey(), true)
                && sourcesOf(Column.Kind.PARTITION_KEY).stream()
                        .flatMap(source -> source.inputs().stream())
                        .allMatch(old.partitionKey()::contains);
    }

    /** Whether the old key alone gives each row a new key of its own, even if it is deleted. */
    boolean keepsRows() {
        return !mayCollide()
                && sources.stream()
                        .filter(source -> source.target().isPrimaryKey())
                        .flatMap(source -> source.inputs().stream())
                        .allMatch(Column::isPrimaryKey);
    }

    /**
     * How many clustering columns, from the first, are the same in both and sort alike or reversed.
     */
    int sharedClustering() {
        List<ColumnSource> parts = sourcesOf(Column.Kind.CLUSTERING);
        int shared = 0;
        while (shared < Math.min(parts.size(), old.clustering().size())
                && old.clustering().get(shared).equals(parts.get(shared).moved())
                && Widening.keepsOrder(
                        old.clustering().get(shared).type(), parts.get(shared).target().type())) {
            shared++;
        }
        return shared;
    }

    /** For the summary: the columns that are left behind, and those that start out empty. */
    public List<String> notes() {
        List<Column> dropped =
                old.selectAllColumns().stream()
                        .filter(column -> target.column(column.name()) == null)
                        .filter(
                                column ->
                                        sources.stream().noneMatch(it -> column.equals(it.moved())))
                        .toList();
        List<Column> empty =
                target.selectAllColumns().stream()
                        .filter(column -> !fills(column, any -> true))
                        .toList();
        List<String> notes = new ArrayList<>();
        if (!dropped.isEmpty()) {
            notes.add("Columns left behind: " + Column.names(dropped) + ".");
        }
        if (!empty.isEmpty()) {
            notes.add(
                    "New columns without values: "
                            + Column.names(empty)
                            + "."
                            + (dropped.isEmpty()
                                    ? ""
                                    : " To rename a column, give --set 'NEW = OLD'."));
        }
        return notes;
    }
}
