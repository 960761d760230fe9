/**
 * The API for reading SSTables from Java. Start at {@link io.sstkit.inspector.TableReader}.
 *
 * <p>A <em>reader</em> holds one table directory as it was on opening. Each SELECT gives
 * <em>results</em>, which are read row by row. The packages below this one are the engine, except
 * for the results' classes.
 */
@NullMarked
package io.sstkit.inspector;

import org.jspecify.annotations.NullMarked;
