/** The engines that bykey is compared with, each with its best settings. */
@NullMarked
package dev.bykey.bench.peers;

import org.jspecify.annotations.NullMarked;
