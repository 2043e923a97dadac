package dev.bykey.cli.group;

import dev.bykey.Pair;
import dev.bykey.cli.eval.Decimals;
import dev.bykey.cli.eval.Evaluators;
import dev.bykey.cli.eval.Form;
import dev.bykey.cli.eval.Input;
import dev.bykey.cli.eval.Numbers;
import dev.bykey.cli.eval.Selection;
import dev.bykey.cli.eval.Strings;
import dev.bykey.cli.eval.Typing;
import dev.bykey.cli.query.Expression;
import dev.bykey.formats.TableException;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.function.FlatMapFunction;
import dev.bykey.internal.data.batch.Decimal64;
import dev.bykey.internal.data.batch.TextKeys;
import dev.bykey.internal.data.batch.Texts;
import dev.bykey.internal.util.ByteSink;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Computes the results of groups from their measures, a batch at a time, and applies {@code
 * --having}.
 */
@SuppressWarnings("NullAway") // It cannot yet infer nullable type arguments of generic methods.
final class GroupResults implements Iterator<Pair<String, Object>>, Input {
  /** What to compute. */
  record Plan(GroupScope scope, int keys, List<Expression> results, @Nullable Expression having)
      implements FlatMapFunction<Iterator<Pair<String, Object>>, Pair<String, Object>> {
    @Override
    public Iterator<Pair<String, Object>> call(Iterator<Pair<String, Object>> groups) {
      return new GroupResults(this, groups);
    }
  }

  /** A group's list may be large, so few are held at a time. */
  private static final int BATCH_GROUPS = 64;

  private final Plan plan;
  private final Iterator<Pair<String, Object>> groups;
  private final @Nullable Numbers having;

  /** For each result, its {@link Numbers} or {@link Strings}, or the number of its column. */
  private final List<Object> results = new ArrayList<>();

  private final List<Form> forms = new ArrayList<>();
  private final List<Pair<String, Object>> batch = new ArrayList<>();
  private final Map<Integer, Texts> texts = new HashMap<>();
  private final Map<Integer, long[]> numbers = new HashMap<>();
  private final Selection all = new Selection();
  private final Selection passed = new Selection();
  private Iterator<Pair<String, Object>> ready = Collections.emptyIterator();

  GroupResults(Plan plan, Iterator<Pair<String, Object>> groups) {
    this.plan = plan;
    this.groups = groups;
    Evaluators evaluators = new Evaluators(plan.scope, this);
    having = plan.having == null ? null : evaluators.condition(plan.having);
    for (Expression result : plan.results) {
      Form form = new Typing(plan.scope).formOf(result);
      int column = result.isColumn() ? plan.scope.indexOf(result.text()) : -1;
      forms.add(form);
      results.add(
          column >= plan.keys
              ? (Object) column
              : form.isNumber() ? evaluators.number(result) : evaluators.text(result));
    }
  }

  @Override
  public boolean hasNext() {
    while (!ready.hasNext() && groups.hasNext()) {
      batch.clear();
      texts.clear();
      while (batch.size() < BATCH_GROUPS && groups.hasNext()) {
        batch.add(groups.next());
      }
      all.all(batch.size());
      ready = compute(having == null ? all : passed.where(all, having.of(all), Numbers.TRUE, true));
    }
    return ready.hasNext();
  }

  @Override
  public Pair<String, Object> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ready.next();
  }

  private Iterator<Pair<String, Object>> compute(Selection rows) {
    Object[][] values = new Object[rows.size][results.size()];
    for (int result = 0; result < results.size(); result++) {
      Object source = results.get(result);
      long[] computed = source instanceof Numbers node ? node.of(rows) : null;
      Texts text = source instanceof Strings node ? node.of(rows) : null;
      for (int i = 0; i < rows.size; i++) {
        int row = rows.rows[i];
        if (computed != null) {
          values[i][result] =
              Decimals.result((Numbers) source, computed[row], row, forms.get(result));
        } else {
          values[i][result] =
              text == null ? cell((Integer) source, row) : text.isEmpty(row) ? null : text.get(row);
        }
      }
    }
    List<Pair<String, Object>> finished = new ArrayList<>();
    for (int i = 0; i < rows.size; i++) {
      finished.add(new Pair<>(batch.get(rows.rows[i]).first(), values[i]));
    }
    return finished.iterator();
  }

  private @Nullable Object cell(int column, int row) {
    Pair<String, Object> group = batch.get(row);
    if (column >= plan.keys) {
      return ((Object[]) group.second())[column - plan.keys];
    }
    String key = TextKeys.cells(group.first(), plan.keys).get(column);
    return key.isEmpty() ? null : key;
  }

  @Override
  public Texts texts(int column) {
    return texts.computeIfAbsent(column, this::readTexts);
  }

  private Texts readTexts(int column) {
    Texts cells = new Texts();
    ByteSink bytes = new ByteSink(0);
    for (int row = 0; row < batch.size(); row++) {
      cells.starts[row] = bytes.size();
      byte[] text = Objects.toString(cell(column, row), "").getBytes(StandardCharsets.UTF_8);
      bytes.write(text, 0, text.length);
      cells.ends[row] = bytes.size();
    }
    cells.bytes = bytes.array();
    return cells;
  }

  @Override
  public long[] numbers(int column, Selection rows) {
    long[] values = numbers.computeIfAbsent(column, unused -> new long[BATCH_GROUPS]);
    for (int i = 0; i < rows.size; i++) {
      int row = rows.rows[i];
      Object cell = cell(column, row);
      long packed =
          cell == null
              ? Decimal64.NONE
              : cell instanceof Long known ? known : Decimal64.of(wide(column, row));
      values[row] = cell != null && packed == Decimal64.NONE ? Decimal64.WIDE : packed;
    }
    return values;
  }

  @Override
  public BigDecimal wide(int column, int row) {
    if (!(cell(column, row) instanceof String text)) {
      return Decimals.big(cell(column, row));
    }
    ColumnType type = plan.scope.typeOf(column);
    try {
      return (type != null && Typing.isNumber(type) ? type : ColumnType.NUMBERS).value(text);
    } catch (IllegalArgumentException e) {
      throw error(column, row, TableException.quote(text) + " " + e.getMessage());
    }
  }

  @Override
  public RuntimeException error(int column, int row, String problem) {
    return new TableException(
        "in the group " + TextKeys.cells(batch.get(row).first(), plan.keys) + ", " + problem);
  }

  @Override
  public boolean needsTypes() {
    return true;
  }

  @Override
  public String file() {
    throw new UnsupportedOperationException("a group has no file");
  }
}
