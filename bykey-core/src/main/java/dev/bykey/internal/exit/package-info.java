/** What must still be done if the program exits in the middle of a job. */
@NullMarked
package dev.bykey.internal.exit;

import org.jspecify.annotations.NullMarked;
