/** What one task counts while it runs, on any back end. */
@NullMarked
package dev.bykey.internal.stats;

import org.jspecify.annotations.NullMarked;
