/** Numbers as people read them. */
@NullMarked
package dev.bykey.internal.figures;

import org.jspecify.annotations.NullMarked;
