/** JSON Lines. */
@NullMarked
package dev.bykey.formats.internal.json;

import org.jspecify.annotations.NullMarked;
