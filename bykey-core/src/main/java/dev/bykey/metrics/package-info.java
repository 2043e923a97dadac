/** What jobs did, as plain records. {@code ByKey.metrics()} gives them. */
@NullMarked
package dev.bykey.metrics;

import org.jspecify.annotations.NullMarked;
