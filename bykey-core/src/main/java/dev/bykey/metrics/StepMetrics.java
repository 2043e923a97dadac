package dev.bykey.metrics;

import java.util.List;

/**
 * What one step did in one stage.
 *
 * @param id the same in every stage that computes this step's dataset
 * @param name the operator, such as {@code mapToPair}
 * @param site the line that declared it, such as {@code Job.java:12}
 * @param inputs the ids of the steps that it reads without a shuffle
 * @param records the records that it gave
 * @param cached whether its dataset is cached
 */
public record StepMetrics(
    int id, String name, String site, List<Integer> inputs, long records, boolean cached) {}
