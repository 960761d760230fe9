/**
 * JSON objects as records: one to a line, one after another, or in an array.
 *
 * <p>A scanner checks the syntax and finds the fields. Values are converted from the bytes in which
 * they stand, so a number keeps every digit and nothing is built for a nested value.
 */
@NullMarked
package io.sstkit.ingest.json;

import org.jspecify.annotations.NullMarked;
