/**
 * Delimited text: CSV, TSV and their dialects.
 *
 * <p>The <em>scanner</em> alone says where records and fields end, and on which line. A field whose
 * bytes are its value is converted where it lies; one that holds <em>escapes</em> is first decoded.
 * The <em>cutter</em> finds a record's end far ahead by looking only at quotes.
 */
@NullMarked
package io.sstkit.ingest.csv;

import org.jspecify.annotations.NullMarked;
