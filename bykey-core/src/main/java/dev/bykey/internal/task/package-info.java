/** One partition's work in progress: its resources, its rows and how it fails. */
@NullMarked
package dev.bykey.internal.task;

import org.jspecify.annotations.NullMarked;
