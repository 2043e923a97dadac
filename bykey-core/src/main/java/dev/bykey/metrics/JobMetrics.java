package dev.bykey.metrics;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What one job did. An action runs one job or, as {@code take} may, several.
 *
 * @param number counts the context's jobs from 1, in the order they began
 * @param action the action and its line, such as {@code collect at Job.java:12}
 * @param start when it began
 * @param duration how long it took
 * @param failure the error's message, if it failed
 * @param recordsIn records read from sources and caches
 * @param recordsShuffled records written to shuffles
 * @param recordsOut records given to the action
 * @param bytesShuffled bytes written to shuffles
 * @param bytesSpilled bytes written to disk
 * @param peakMemoryBytes the most that any one task held in tables and buffers
 * @param stages the stages that ran, in order; a shuffle that was kept from before has none
 * @param omittedStages how many early stages of a very long job are only in the totals
 */
public record JobMetrics(
    long number,
    String action,
    Instant start,
    Duration duration,
    Optional<String> failure,
    long recordsIn,
    long recordsShuffled,
    long recordsOut,
    long bytesShuffled,
    long bytesSpilled,
    long peakMemoryBytes,
    List<StageMetrics> stages,
    int omittedStages) {}
