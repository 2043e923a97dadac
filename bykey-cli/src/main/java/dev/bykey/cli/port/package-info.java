/** {@code bykey port}: turns source written for Spark into source for bykey. */
@NullMarked
package dev.bykey.cli.port;

import org.jspecify.annotations.NullMarked;
