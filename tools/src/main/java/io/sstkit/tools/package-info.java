/**
 * The {@code sstkit} command.
 *
 * <p>A <em>subcommand</em> is one thin class, which turns options into a call on a library module
 * and prints what came of it; {@link io.sstkit.tools.Subcommands} lists them. The <em>grammar</em>
 * is the parser made of them. Options that several share are <em>mixins</em>, in {@code cli}.
 */
@NullMarked
package io.sstkit.tools;

import org.jspecify.annotations.NullMarked;
