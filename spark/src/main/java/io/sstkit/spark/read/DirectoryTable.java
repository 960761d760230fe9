package io.sstkit.spark.read;

import io.sstkit.spark.job.JobOptions;
import io.sstkit.spark.value.SparkTypes;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** A table directory as Spark's planner sees it. Making one touches no file. */
public final class DirectoryTable implements SupportsRead {
    private static final List<String> OPTIONS =
            JobOptions.names(JobOptions.OF_SOURCE, "path", "paths", "asOf", "now", "partitions");

    /** What Spark adds to the options of a table that is in a catalog. */
    private static final Set<String> CATALOG_PROPERTIES =
            Set.of("owner", "provider", "location", "comment", "external", "collation");

    private final SparkSession spark;
    private final StructType columns;
    private final Map<String, String> options;
    private @Nullable String latestQuery;
    private WeakReference<PinnedTable> latestPin = new WeakReference<>(null);

    public DirectoryTable(SparkSession spark, StructType columns, Map<String, String> options) {
        this.spark = spark;
        this.columns = columns;
        this.options = options;
    }

    /** The columns that the directory has now. */
    public static StructType columnsOf(SparkSession spark, Map<String, String> options) {
        try (PinnedTable pin = new PinnedTable(parse(spark, options))) {
            return SparkTypes.of(pin.table().schema());
        }
    }

    private static JobOptions parse(SparkSession spark, Map<String, String> options) {
        Map<String, String> ours = new HashMap<>(options);
        ours.keySet().removeAll(CATALOG_PROPERTIES);
        return new JobOptions(spark, ours, OPTIONS);
    }

    @Override
    public String name() {
        return "sstkit " + options.getOrDefault("path", "");
    }

    @Override
    @SuppressWarnings("deprecation") // Still what Spark derives the columns from.
    public StructType schema() {
        return columns;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    /** All scans of one query share a pin, so that a join with itself sees one state. */
    @Override
    public synchronized ScanBuilder newScanBuilder(CaseInsensitiveStringMap ofScan) {
        Map<String, String> all = new HashMap<>(options);
        all.putAll(ofScan.asCaseSensitiveMap());
        JobOptions parsed = parse(spark, all);
        String query = spark.sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        PinnedTable pin = query != null && query.equals(latestQuery) ? latestPin.get() : null;
        if (pin == null) {
            pin = new PinnedTable(parsed);
            if (query != null) {
                pin.closeAfter(spark.sparkContext(), Long.parseLong(query));
            }
            latestQuery = query;
            latestPin = new WeakReference<>(pin);
        }
        return new ScanPlanner(spark, parsed, pin, columns);
    }
}
