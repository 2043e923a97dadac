/** The types that a column can have, and records as rows of them. */
@NullMarked
package dev.bykey.formats.internal.records;

import org.jspecify.annotations.NullMarked;
