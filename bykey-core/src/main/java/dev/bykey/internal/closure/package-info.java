/** Gives each task its own copy of what a function captures. */
@NullMarked
package dev.bykey.internal.closure;

import org.jspecify.annotations.NullMarked;
