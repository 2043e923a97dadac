package dev.bykey.cli.query;

/** One item of {@code --by} or {@code --agg}, and its column's name in the output. */
public record Output(String name, Expression expression) {}
