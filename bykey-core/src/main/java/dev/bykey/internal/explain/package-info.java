/** A plan as text, before it runs. */
@NullMarked
package dev.bykey.internal.explain;

import org.jspecify.annotations.NullMarked;
