package dev.bykey.metrics;

import java.time.Duration;
import java.time.Instant;

/**
 * What one stage did for one partition.
 *
 * @param partition the partition's index
 * @param start when it began, by the clock of the machine that ran it
 * @param duration how long it took
 * @param recordsIn records read from sources, caches and shuffles
 * @param recordsOut records that the stage's last step gave
 * @param failed whether it failed or was stopped
 */
public record TaskMetrics(
    int partition,
    Instant start,
    Duration duration,
    long recordsIn,
    long recordsOut,
    boolean failed) {}
