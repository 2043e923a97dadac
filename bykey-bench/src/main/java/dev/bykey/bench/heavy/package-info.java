/** Jobs far larger or odder than the heap allows for, each of which checks its own answer. */
@NullMarked
package dev.bykey.bench.heavy;

import org.jspecify.annotations.NullMarked;
