/**
 * From mutations in any order to rows in storage order, within a memory budget.
 *
 * <p>Each thread encodes mutations as <em>entries</em> of a <em>batch</em>. The same thread copies
 * the batch into the <em>sort buffer</em> as a <em>segment</em>, which has its entries in
 * <em>buckets</em> by the top bits of the token. Only adding a segment to the list takes turns. A
 * bucket is sorted only when it is read, while it fits a core's cache. A full buffer is
 * <em>spilled</em> to disk as a <em>run</em>; the one merge joins the runs and the last buffer.
 */
@NullMarked
package io.sstkit.writer.sort;

import org.jspecify.annotations.NullMarked;
