/** Finds and opens files as {@code textFile} does, for programs that read formats of their own. */
@NullMarked
package dev.bykey.io;

import org.jspecify.annotations.NullMarked;
