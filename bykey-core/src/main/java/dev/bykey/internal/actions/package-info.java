/** What actions do with each partition. */
@NullMarked
package dev.bykey.internal.actions;

import org.jspecify.annotations.NullMarked;
