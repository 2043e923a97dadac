/** {@code bykey group} on the group-by questions of the h2o db-benchmark, beside other tools. */
@NullMarked
package dev.bykey.bench.group;

import org.jspecify.annotations.NullMarked;
