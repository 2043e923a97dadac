/** The benchmark command, and its list of suites. */
@NullMarked
package dev.bykey.bench;

import org.jspecify.annotations.NullMarked;
