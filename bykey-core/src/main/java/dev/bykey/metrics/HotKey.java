package dev.bykey.metrics;

/**
 * A key that many records have. It is found in a sample, so its figures are estimates.
 *
 * @param key the key as text, cut to 80 characters
 * @param step the operator that it went into, and its line
 * @param share its part of the records that the stage gave that operator, from 0 to 1
 * @param records about how many records that is
 */
public record HotKey(String key, String step, double share, long records) {}
