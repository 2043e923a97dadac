/** The entry point of the command line, and its list of commands. */
@NullMarked
package dev.bykey.cli;

import org.jspecify.annotations.NullMarked;
