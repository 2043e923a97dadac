/** The memory budget, and the sizes of buffers and tables that follow from it. */
@NullMarked
package dev.bykey.internal.memory;

import org.jspecify.annotations.NullMarked;
