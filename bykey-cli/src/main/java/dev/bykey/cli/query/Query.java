package dev.bykey.cli.query;

import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import dev.bykey.formats.internal.ColumnNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to compute. Keys, the filter and the measures' operands are about a row. Results and {@code
 * having} are about a group, whose columns go by their number: the keys, then the measures.
 */
public record Query(
    @Nullable Expression where,
    List<Output> keys,
    List<Measure> measures,
    List<Output> results,
    @Nullable Expression having) {

  public static Query parse(Arguments arguments, Names columns) {
    List<Output> keys = new ArrayList<>();
    for (String text : arguments.all(Flag.BY)) {
      keys.addAll(new QueryParser("--by", text, columns, null).outputs());
    }
    List<Output> written = new ArrayList<>();
    for (String text : arguments.has(Flag.AGG) ? arguments.all(Flag.AGG) : List.of("count()")) {
      written.addAll(new QueryParser("--agg", text, columns, namesOf(keys)).outputs());
    }
    GroupBinder binder = new GroupBinder(keys);
    List<Output> results = new ArrayList<>();
    for (Output result : written) {
      results.add(new Output(result.name(), binder.bind(result.expression(), List.of())));
    }
    List<String> names = namesOf(keys);
    names.addAll(namesOf(results));
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new UsageException(
            "the output would have two columns named \""
                + name
                + "\"; drop one, or rename an aggregate as in 'count() as n'");
      }
    }
    Expression having = condition(arguments, Flag.HAVING, columns, names);
    having = having == null ? null : binder.bind(having, results);
    return new Query(
        condition(arguments, Flag.WHERE, columns, null), keys, binder.measures, results, having);
  }

  /** All of a flag's conditions must hold. */
  private static @Nullable Expression condition(
      Arguments arguments, Flag flag, Names columns, @Nullable List<String> groupNames) {
    List<Expression> all = new ArrayList<>();
    for (String text : arguments.all(flag)) {
      all.add(new QueryParser(flag.longName, text, columns, groupNames).condition());
    }
    return all.isEmpty()
        ? null
        : all.size() == 1 ? all.get(0) : Expression.of(Operator.AND, "", all, all.get(0).place());
  }

  static List<String> namesOf(List<Output> outputs) {
    List<String> names = new ArrayList<>();
    for (Output output : outputs) {
      names.add(output.name());
    }
    return names;
  }

  /** The keys that are columns as they stand. */
  public List<Expression> plainKeys() {
    List<Expression> plain = new ArrayList<>();
    for (Output key : keys) {
      if (key.expression().isColumn()) {
        plain.add(key.expression());
      }
    }
    return plain;
  }

  /** Every other mention of a column of the input. */
  public List<Expression> valueColumns() {
    List<Expression> found = new ArrayList<>();
    for (Output key : keys) {
      if (!key.expression().isColumn()) {
        key.expression().find(Operator.COLUMN, found);
      }
    }
    for (Measure measure : measures) {
      for (Expression operand : measure.operands()) {
        operand.find(Operator.COLUMN, found);
      }
    }
    if (where != null) {
      where.find(Operator.COLUMN, found);
    }
    return found;
  }

  public List<String> outputColumns() {
    List<String> columns = namesOf(keys);
    columns.addAll(namesOf(results));
    return columns;
  }

  /** The place of the output column that {@code --sort} names. */
  public int sortColumn(String name) {
    List<String> columns = outputColumns();
    List<Integer> places = ColumnNames.places(name, columns);
    if (places.isEmpty()) {
      throw new UsageException(
          "--sort " + name + ": the output's columns are " + String.join(", ", columns));
    }
    return places.get(0);
  }
}
