/** Serializable function types, named as in Spark. Each task calls its own copy of a function. */
@NullMarked
package dev.bykey.function;

import org.jspecify.annotations.NullMarked;
