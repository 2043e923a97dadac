package dev.bykey.metrics;

/**
 * What a function captures, and so each task copies.
 *
 * @param step the function's operator or action, and its line
 * @param bytes about how large each copy is
 */
public record Capture(String step, long bytes) {}
