/** The line on standard error that follows a long job. */
@NullMarked
package dev.bykey.internal.progress;

import org.jspecify.annotations.NullMarked;
