/** Evaluates expressions over batches of rows or of groups. */
@NullMarked
package dev.bykey.cli.eval;

import org.jspecify.annotations.NullMarked;
