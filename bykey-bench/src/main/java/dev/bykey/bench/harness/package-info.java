/** Runs engines in JVMs of their own, checks that they agree, and reports ratios. */
@NullMarked
package dev.bykey.bench.harness;

import org.jspecify.annotations.NullMarked;
