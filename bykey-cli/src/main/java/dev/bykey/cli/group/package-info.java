/** {@code bykey group}: a query parsed from flags, run as a job, and printed. */
@NullMarked
package dev.bykey.cli.group;

import org.jspecify.annotations.NullMarked;
