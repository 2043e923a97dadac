/** Aggregates that take a batch of rows at a time, and keep all groups' states in arrays. */
package dev.bykey.internal.exec.fold;
