/**
 * The benchmarks that {@code conformance/benchmark} runs.
 *
 * <p>A <em>workload</em> is a table with seeded rows. A <em>scenario</em> does one job twice: on
 * sstkit's <em>side</em>, and on the side of a <em>baseline</em> that is given every advantage. Its
 * <em>targets</em> say how the two measurements must compare. The <em>bench</em> runs processes and
 * keeps the inputs, which are made on first use and never inside a measurement. A <em>section</em>
 * is the scenarios of one table of the report.
 */
@NullMarked
package io.sstkit.conformance.benchmark;

import org.jspecify.annotations.NullMarked;
