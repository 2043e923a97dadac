/** Object files, the format that lasts from one release to the next. */
@NullMarked
package dev.bykey.internal.storage.objects;

import org.jspecify.annotations.NullMarked;
