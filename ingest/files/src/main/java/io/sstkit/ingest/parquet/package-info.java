/**
 * Parquet files as inputs. A row group is too large for a chunk, so a chunk is a <em>stretch</em>
 * of its rows. The thread that parses the chunk converts their values straight into mutations.
 */
@NullMarked
package io.sstkit.ingest.parquet;

import org.jspecify.annotations.NullMarked;
