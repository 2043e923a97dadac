/** What is compared with what, and the target for each ratio. */
@NullMarked
package dev.bykey.bench.suites;

import org.jspecify.annotations.NullMarked;
