/**
 * Results as text: tables for people, and CSV and JSON lines that load again unchanged. Nothing
 * meant for a terminal carries a control character from the data.
 *
 * <p>A table is laid out a <em>page</em> of rows at a time, by the <em>width</em> of its text: the
 * columns of a terminal that it takes. A <em>dialect</em> says for whom CSV is written.
 */
@NullMarked
package io.sstkit.inspector.query.render;

import org.jspecify.annotations.NullMarked;
