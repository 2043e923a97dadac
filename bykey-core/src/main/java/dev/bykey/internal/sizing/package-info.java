/** Estimates how much heap an object keeps alive. */
@NullMarked
package dev.bykey.internal.sizing;

import org.jspecify.annotations.NullMarked;
