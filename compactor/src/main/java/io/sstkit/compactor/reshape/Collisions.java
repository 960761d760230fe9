package io.sstkit.compactor.reshape;

import static java.util.Objects.requireNonNull;

import io.sstkit.compactor.step.Effects;
import io.sstkit.core.bytes.ByteWriter;
import io.sstkit.core.cqltype.Types;
import io.sstkit.core.row.Cell;
import io.sstkit.core.row.Clustering;
import io.sstkit.core.row.Partition;
import io.sstkit.core.row.Row;
import io.sstkit.core.row.RowCursor;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.SchemaBuilder;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.PartitionKey;
import io.sstkit.writer.mutation.RowSink;
import java.util.List;

/**
 * Keeps rows with the same new key apart while they are sorted, since the sorter would merge them
 * without a word. For one thread.
 *
 * <p>They are sorted in a <em>tagged</em> schema, with one more clustering column that is unique to
 * each old row. Static values may collide too, so there they are rows like any other, whose
 * clustering values are null. Rows that collide come out of the sorter side by side.
 */
public final class Collisions {
    private final TableSchema target;
    private final TableSchema tagged;

    /** The tagged column for each static and regular one, and the reverse. */
    private final Column[] ofStatics;

    private final Column[] ofRegulars;
    private final Column[] untagged;

    private long token;
    private long rowsOfToken;

    Collisions(TableMapping mapping) {
        target = mapping.target();
        tagged = tag(target);
        untagged = new Column[tagged.regulars().size()];
        ofStatics = counterparts(target.statics());
        ofRegulars = counterparts(target.regulars());
    }

    /** The schema in which a mapping's rows are sorted. */
    public static TableSchema schemaToSort(TableMapping mapping) {
        return mapping.mayCollide() ? tag(mapping.target()) : mapping.target();
    }

    /** Takes over the sorter's rows, and lends the target's. */
    public static RowCursor resolve(RowCursor sorted, TableMapping mapping, Effects effects) {
        return mapping.mayCollide()
                ? new CollisionCursor(sorted, new Collisions(mapping), mapping, effects)
                : sorted;
    }

    private static TableSchema tag(TableSchema target) {
        SchemaBuilder schema =
                TableSchema.builder(target.keyspace(), target.name()).options(target.options());
        for (Column column : target.storedColumns()) {
            switch (column.kind()) {
                case PARTITION_KEY -> schema.partitionKey(column.name(), column.type());
                case CLUSTERING ->
                        schema.clustering(column.name(), column.type(), column.isDescending());
                default -> schema.regular(taggedName(column), column.type());
            }
        }
        return schema.clustering("\0origin", Types.BLOB, false).build();
    }

    /** A dropped static column may share its name with a regular one. */
    private static String taggedName(Column column) {
        return column.name() + (column.isStatic() ? "\0" : "");
    }

    private Column[] counterparts(List<Column> columns) {
        Column[] found = new Column[columns.size()];
        for (Column column : columns) {
            Column other = requireNonNull(tagged.storedColumn(taggedName(column), false));
            found[column.index()] = other;
            untagged[other.index()] = column;
        }
        return found;
    }

    /** Tags depend only on the old table, and not on how the work was divided. */
    void startPartition(PartitionKey key) {
        rowsOfToken = key.token() == token ? rowsOfToken : 0;
        token = key.token();
    }

    RowSink tagging(RowSink sorter) {
        Row row = new Row();
        ByteWriter place = new ByteWriter();
        return new RowSink() {
            @Override
            public void addHead(Partition partition) {
                if (partition.deletion().exists()) {
                    sorter.addHead(partition);
                } else {
                    add(partition.key(), partition.staticRow(), ofStatics);
                }
            }

            @Override
            public void addItem(PartitionKey key, Row item) {
                add(key, item, ofRegulars);
            }

            private void add(PartitionKey key, Row item, Column[] columns) {
                copy(item, columns, row);
                Clustering tag = row.clustering();
                tag.copyFrom(item.clustering(), place);
                while (tag.size() < target.clustering().size()) {
                    tag.add(0, Clustering.NULL);
                }
                tag.add(place.size(), 2 * Long.BYTES);
                place.writeLong(token);
                place.writeLong(rowsOfToken++);
                tag.pointInto(place.array());
                sorter.addItem(key, row);
            }
        };
    }

    /** Gives a tagged row the target's columns and place. */
    void untag(Row sorted, Row row) {
        copy(sorted, untagged, row);
        Clustering tag = sorted.clustering();
        boolean isStatic = tag.length(0) == Clustering.NULL;
        row.clustering().set(tag, Clustering.Side.AT, isStatic ? 0 : tag.size() - 1);
    }

    private static void copy(Row from, Column[] columns, Row to) {
        to.clear();
        to.liveness().set(from.liveness());
        for (int i = 0; i < from.cellCount(); i++) {
            Cell cell = to.addCell(from.cell(i));
            cell.setColumn(columns[cell.column().index()]);
        }
    }
}
