package dev.bykey.metrics;

import java.util.List;

/**
 * What a stage wrote to a shuffle.
 *
 * @param id what {@code shuffleId()} gives on the shuffled dataset
 * @param partitioner its class and number of partitions, such as {@code HashPartitioner(4)}
 * @param records values and combiners written
 * @param bytes their encoded size
 * @param recordsByPartition how many of them went to each output partition
 */
public record ShuffleMetrics(
    int id, String partitioner, long records, long bytes, List<Long> recordsByPartition) {}
