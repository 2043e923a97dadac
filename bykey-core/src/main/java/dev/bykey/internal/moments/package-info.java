/** The running mean and variance that aggregations and statistics share. */
@NullMarked
package dev.bykey.internal.moments;

import org.jspecify.annotations.NullMarked;
