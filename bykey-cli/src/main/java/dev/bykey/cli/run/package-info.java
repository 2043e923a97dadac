/** {@code bykey run}: compiles a job, caches it and runs it. */
@NullMarked
package dev.bykey.cli.run;

import org.jspecify.annotations.NullMarked;
