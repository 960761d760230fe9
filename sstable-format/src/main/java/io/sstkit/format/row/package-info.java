/**
 * The one row codec: partitions, rows, markers and cells as Data.db has them. Sort buffers and
 * spilled runs use it too.
 *
 * <p>A <em>layout</em> is what the bytes cannot be read without: which columns they may hold, and
 * the <em>bases</em> from which their times are deltas. A <em>bound kind</em> is Cassandra's byte
 * for a marker's side and for whether it closes a range, opens one, or both.
 *
 * <p>Three classes walk a stored row. Only the first has to be complete: the other two are fast
 * paths, which leave every row that they have a doubt about to it.
 *
 * <ul>
 *   <li>{@code RowDecoder} reads any item, across chunks, builds its cells and reports damage.
 *   <li>{@code RowPacker} builds no cell. It proves that all cells have the row's times, so that a
 *       merge or {@code RunCopier} can copy them as bytes, and counts them for the statistics.
 *   <li>{@code RowSkimmer} builds no row. It accepts live cells with any times, tests their values
 *       for a filter, and may leave a row after its last test.
 * </ul>
 *
 * <p>The fast paths thus differ in what they do at each cell. One loop for both would branch, or
 * call back, once a cell.
 */
@NullMarked
package io.sstkit.format.row;

import org.jspecify.annotations.NullMarked;
