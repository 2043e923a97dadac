/** The values that programs pass to bykey and get back: tuples, partitioners, shared variables. */
@NullMarked
package dev.bykey;

import org.jspecify.annotations.NullMarked;
