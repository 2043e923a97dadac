/** What all commands share: the engine flags, and how a command refuses its input. */
@NullMarked
package dev.bykey.cli.options;

import org.jspecify.annotations.NullMarked;
