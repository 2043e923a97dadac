/** What shared variables need to know of the task that is running on their thread. */
@NullMarked
package dev.bykey.internal.scope;

import org.jspecify.annotations.NullMarked;
