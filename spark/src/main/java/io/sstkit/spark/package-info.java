/**
 * The entry points for Spark.
 *
 * <p>The <em>data source</em> {@code sstkit} writes a DataFrame to a table directory, or reads one.
 * A <em>job</em> is such a write or a compaction: its <em>tasks</em> each stage the SSTables of
 * some token ranges, and the <em>driver</em> publishes them all at once.
 */
@NullMarked
package io.sstkit.spark;

import org.jspecify.annotations.NullMarked;
