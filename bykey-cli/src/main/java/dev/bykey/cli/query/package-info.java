/** The flags that make a query, parsed into expressions. */
@NullMarked
package dev.bykey.cli.query;

import org.jspecify.annotations.NullMarked;
