/** What the text formats share: their layout, their bytes and their cells as columns. */
@NullMarked
package dev.bykey.formats.internal.text;

import org.jspecify.annotations.NullMarked;
