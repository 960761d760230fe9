/**
 * Parquet files, read and written through sstkit's own storage. Apache's library has the footer's
 * structures, the delta and split encodings, and the order of values. Its file layer needs Hadoop,
 * so that part is here. So are plain values, dictionaries and runs, since the library would make an
 * object of each value.
 *
 * <pre>
 * file    "PAR1", row groups, the footer, its length in 4 bytes, "PAR1"
 * group   a chunk for each column
 * chunk   a dictionary page or none, data pages
 * </pre>
 *
 * <p>A <em>field</em> is a value of a record, at any depth. A <em>column</em> holds one scalar
 * field of all records, as <em>entries</em>. An entry's <em>definition level</em> says how many of
 * the optional and repeated fields on its path are present; only at the highest is there a value.
 * Its <em>repetition level</em> says which list it continues, and is 0 at the start of a row.
 */
@NullMarked
package io.sstkit.parquet.format;

import org.jspecify.annotations.NullMarked;
