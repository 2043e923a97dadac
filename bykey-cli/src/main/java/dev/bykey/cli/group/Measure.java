package dev.bykey.cli.group;

import java.util.List;

/**
 * One item of {@code --agg}.
 *
 * @param columns those it reads; none for {@code count()}
 * @param parameter the p of a quantile or the k of a top
 * @param name its column in the output
 */
record Measure(Statistic statistic, List<String> columns, double parameter, String name) {}
