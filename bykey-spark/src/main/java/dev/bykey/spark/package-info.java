/** Runs bykey's datasets on Apache Spark. */
@NullMarked
package dev.bykey.spark;

import org.jspecify.annotations.NullMarked;
