/** The in-process back end: threads, finished shuffles and caches. */
@NullMarked
package dev.bykey.internal.local;

import org.jspecify.annotations.NullMarked;
