/**
 * The data model, and the cursor through which all data flows.
 *
 * <p>A <em>partition</em> has a key, perhaps a deletion and a static row, and <em>items</em> in
 * clustering order. An item is a row or a <em>marker</em>: a place between rows at which the range
 * deletion in force changes. A row has <em>liveness</em> (it was INSERTed, so it exists even
 * without cells), perhaps a deletion, and <em>cells</em>. A <em>complex</em> column (a collection
 * or UDT that is not frozen) has a cell for each element, told apart by its <em>path</em>.
 *
 * <p>A <em>timestamp</em> is a write time in microseconds and decides which write wins. A <em>local
 * time</em> is in seconds and says when something was deleted or expires; it decides when that may
 * be purged.
 *
 * <p>Every object here is mutable and reused. Values stay serialized in their source's buffer, so
 * what a cursor lends is good only until the cursor moves.
 *
 * <p>A reference field is stored only when it changes, which is seldom. Programs that call the API
 * mostly run under G1, where each store into an aged object costs a memory fence and a card to
 * scan.
 */
@NullMarked
package io.sstkit.core.row;

import org.jspecify.annotations.NullMarked;
