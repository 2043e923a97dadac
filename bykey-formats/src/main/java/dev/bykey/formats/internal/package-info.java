/** Tables as batches of columns, whatever the format of their files. */
@NullMarked
package dev.bykey.formats.internal;

import org.jspecify.annotations.NullMarked;
