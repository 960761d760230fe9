package io.sstkit.table;

import io.sstkit.core.error.InvalidRequestException;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaBuilder;
import io.sstkit.core.schema.TableSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the schemas that copies of one table had at different times into the latest.
 *
 * <p>Invariant: the order of the copies makes no difference.
 */
final class SchemaUnion {
    /** The schema of the copy at this location. */
    record Part(String location, TableSchema schema) {}

    private SchemaUnion() {}

    /**
     * Joins one or more schemas, or refuses them if they cannot be of one table.
     *
     * @param overruled whether the user gives a schema, which then settles the keyspace and the
     *     names of key columns
     */
    static TableSchema of(List<Part> parts, boolean overruled) {
        if (parts.size() == 1) {
            return parts.get(0).schema;
        }
        List<Part> sorted = new ArrayList<>(parts);
        // The first gives the options. The longest grace keeps the most tombstones.
        sorted.sort(
                Comparator.comparingInt((Part part) -> -graceOf(part.schema))
                        .thenComparing(part -> part.schema.replication() == null)
                        .thenComparing(part -> part.schema.toCql()));
        TableSchema union = sorted.get(0).schema;
        for (int i = 1; i < sorted.size(); i++) {
            Part part = sorted.get(i);
            for (Part earlier : sorted.subList(0, i)) {
                String conflict = conflict(earlier.schema, part.schema, overruled);
                if (conflict != null) {
                    throw new InvalidRequestException(
                            "%s and %s are not copies of one table: %s.\nRead each by itself. If a schema.cql is wrong, mend it."
                                    .formatted(earlier.location, part.location, conflict));
                }
            }
            union = join(union, part.schema);
        }
        return union;
    }

    private static int graceOf(TableSchema schema) {
        return schema.options().gcGraceSeconds().orElse(Integer.MAX_VALUE);
    }

    /** The user's schema, with the columns that the stored one has dropped and their times. */
    static TableSchema withDrops(TableSchema given, TableSchema stored) {
        SchemaBuilder merged = given.toBuilder();
        for (Column old : stored.storedColumns()) {
            if (!old.wasDropped()) {
                continue;
            }
            if (given.storedColumn(old.name(), old.isStatic()) != null) {
                merged.droppedAt(old.name(), old.droppedAt());
            } else if (given.column(old.name()) == null) {
                merged.hidden(old.name(), old.type(), old.isStatic());
                merged.droppedAt(old.name(), old.droppedAt());
            }
        }
        return merged.keepSafeguardsOf(stored).build();
    }

    private static TableSchema join(TableSchema union, TableSchema other) {
        SchemaBuilder joined = union.toBuilder();
        for (Column column : other.storedColumns()) {
            Column known = counterpart(column, union);
            boolean renamed = known != null && !known.name().equals(column.name());
            if (known == null || (!renamed && isLater(column, known))) {
                joined.put(column);
            }
            joined.droppedAt(column.name(), column.droppedAt());
        }
        return joined.keepSafeguardsOf(other).build();
    }

    private static @Nullable Column counterpart(Column column, TableSchema in) {
        return switch (column.kind()) {
            case PARTITION_KEY -> in.partitionKey().get(column.index());
            case CLUSTERING -> in.clustering().get(column.index());
            case STATIC, REGULAR -> in.storedColumn(column.name(), column.isStatic());
        };
    }

    /** A column is dropped, then perhaps added again, and its type can only grow. */
    private static boolean isLater(Column column, Column than) {
        if (column.droppedAt() != than.droppedAt()) {
            return column.droppedAt() > than.droppedAt();
        }
        if (column.isHidden() != than.isHidden()) {
            return than.isHidden();
        }
        return !than.type().canRead(column.type());
    }

    /** Why no history of one table passes through both schemas, or null. */
    private static @Nullable String conflict(TableSchema a, TableSchema b, boolean overruled) {
        if (!(overruled ? a.name().equals(b.name()) : a.cqlName().equals(b.cqlName()))) {
            return "their schemas name " + a.cqlName() + " and " + b.cqlName();
        }
        if (a.isCompactStorage() != b.isCompactStorage()) {
            return "only one has COMPACT STORAGE";
        }
        if (a.partitionKey().size() != b.partitionKey().size()
                || a.clustering().size() != b.clustering().size()
                || (!overruled && !keyOf(a).equals(keyOf(b)))) {
            return "their primary keys are " + keyOf(a) + " and " + keyOf(b);
        }
        for (Column column : a.storedColumns()) {
            Column other = counterpart(column, b);
            if (other == null) {
                if (!column.isHidden() && b.column(column.name()) != null) {
                    return "column " + column + " is of a different kind in each";
                }
            } else if (column.isDescending() != other.isDescending()) {
                return "column " + column + " is ascending in one and descending in the other";
            } else if (!column.isHidden() && !other.isHidden() && !typesAgree(column, other)) {
                return "column %s is %s in one and %s in the other"
                        .formatted(column, column.type(), other.type());
            }
        }
        return null;
    }

    /** Only a drop, or a new field of a user type, changes what a column is. */
    private static boolean typesAgree(Column a, Column b) {
        return (a.droppedAt() != b.droppedAt() || a.type().cqlName().equals(b.type().cqlName()))
                && (a.type().canRead(b.type()) || b.type().canRead(a.type()));
    }

    private static String keyOf(TableSchema schema) {
        return schema.partitionKey() + "" + schema.clustering();
    }
}
