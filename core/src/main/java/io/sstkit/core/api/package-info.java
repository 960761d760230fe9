/**
 * The line between the API and the engine.
 *
 * <p>The <em>API</em> is the classes that docs/java-api.md lists, less their <em>internal</em>
 * members. All else is the <em>engine</em>: it is public only where another package needs it.
 */
@NullMarked
package io.sstkit.core.api;

import org.jspecify.annotations.NullMarked;
