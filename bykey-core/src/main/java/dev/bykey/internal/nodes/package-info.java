/** The kinds of node that operators are made of. */
@NullMarked
package dev.bykey.internal.nodes;

import org.jspecify.annotations.NullMarked;
