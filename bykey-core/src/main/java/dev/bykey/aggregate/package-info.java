/** Aggregators: how the values of one key become one result, with ready-made ones. */
@NullMarked
package dev.bykey.aggregate;

import org.jspecify.annotations.NullMarked;
