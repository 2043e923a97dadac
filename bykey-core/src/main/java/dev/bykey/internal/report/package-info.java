/** The run report: one page, made from the public metrics, with no script and no links out. */
@NullMarked
package dev.bykey.internal.report;

import org.jspecify.annotations.NullMarked;
