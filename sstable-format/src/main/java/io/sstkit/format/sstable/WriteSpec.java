package io.sstkit.format.sstable;

import io.sstkit.core.row.ClusteringOrder;
import io.sstkit.core.row.Times;
import io.sstkit.core.schema.Column;
import io.sstkit.core.schema.TableSchema;
import io.sstkit.core.token.Partitioner;
import io.sstkit.format.row.SerializationHeader;
import io.sstkit.format.row.SerializationHeader.ClusteringColumn;
import io.sstkit.format.row.SerializationHeader.StoredColumn;
import io.sstkit.format.statistics.Lineage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * All that a writer must be told before its first row. Compression, the Bloom filter and the index
 * interval follow the schema's options.
 *
 * @param header must list every column that a cell will have
 * @param order the schema's, perhaps {@linkplain ClusteringOrder#around fitted} to the rows
 */
public record WriteSpec(
        TableSchema schema,
        Partitioner partitioner,
        SerializationHeader header,
        Lineage lineage,
        ClusteringOrder order) {
    public WriteSpec(
            TableSchema schema,
            Partitioner partitioner,
            SerializationHeader header,
            Lineage lineage) {
        this(schema, partitioner, header, lineage, new ClusteringOrder(schema));
    }

    /**
     * For scratch files, which may have any of the columns. Takes the minimums of {@link #header}.
     */
    public static WriteSpec ofAllColumns(
            TableSchema schema, Partitioner partitioner, long minTimestamp, long minLocalTime) {
        SerializationHeader header =
                header(schema, column -> true, minTimestamp, minLocalTime, Times.NO_TTL);
        return new WriteSpec(schema, partitioner, header, Lineage.NONE);
    }

    /**
     * A header for some of a schema's columns. The minimums only make the file smaller: any values
     * will do.
     */
    public static SerializationHeader header(
            TableSchema schema,
            Predicate<Column> isUsed,
            long minTimestamp,
            long minLocalTime,
            int minTtl) {
        List<ClusteringColumn> clustering = new ArrayList<>();
        for (Column column : schema.clustering()) {
            clustering.add(new ClusteringColumn(column.type(), column.isDescending()));
        }
        return new SerializationHeader(
                minTimestamp == Times.NO_TIMESTAMP
                        ? SerializationHeader.EPOCH_MICROS
                        : minTimestamp,
                minLocalTime >= Integer.MAX_VALUE
                        ? SerializationHeader.EPOCH_SECONDS
                        : minLocalTime,
                minTtl,
                schema.partitionKeyType(),
                clustering,
                stored(schema.statics(), isUsed),
                stored(schema.regulars(), isUsed));
    }

    private static List<StoredColumn> stored(List<Column> columns, Predicate<Column> isUsed) {
        List<StoredColumn> stored = new ArrayList<>();
        for (Column column : columns) {
            if (isUsed.test(column)) {
                stored.add(new StoredColumn(column.name(), column.type()));
            }
        }
        return stored;
    }
}
