package dev.bykey.internal.exec.combine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.Pair;
import dev.bykey.Seeds;
import dev.bykey.internal.data.batch.Batch;
import dev.bykey.internal.exec.shuffle.BatchConsumer;
import dev.bykey.internal.exec.shuffle.Batcher;
import dev.bykey.internal.exec.shuffle.Shortcut;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.exec.task.Tasks;
import dev.bykey.internal.storage.block.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fold that depends on the order of rows, with the shortcut on and off and in a plain map. */
class ShortcutTest {
  record Point(int x, int y) {}

  private static Object key(String kind, int id, Random random) {
    return switch (kind) {
      case "long" -> (id * 0x9E3779B97F4A7C15L) >> 20;
      case "text" -> "k" + id;
      case "record" -> new Point(id, -id);
      default -> random.nextBoolean() ? List.of(id) : new ArrayList<>(List.of(id));
    };
  }

  private static long step(long sum, Object value) {
    return 31 * sum + (value instanceof long[] array ? array[0] : value.hashCode());
  }

  @ParameterizedTest
  @ValueSource(strings = {"long", "text", "record", "list"})
  void noRowOvertakesAnotherOfItsKey(String kind) {
    Random random = new Random(Seeds.announced());
    List<Pair<Object, Object>> rows = new ArrayList<>();
    Map<Object, Object> model = new HashMap<>();
    for (long row = 0; row < 40_000; row++) {
      // New keys keep coming, and a late mutable value closes the shortcut within a batch.
      Object key = key(kind, random.nextInt(20 + (int) row / 1000), random);
      Object value =
          row > 30_000 && row % 97 == 0
              ? new long[] {row}
              : row % 5 == 0 ? "v" + row : (Object) row;
      rows.add(new Pair<>(key, value));
      model.put(key, step((Long) model.getOrDefault(key, 0L), value));
    }
    Folder on = new Folder(true);
    assertThat(on.fold(rows)).isEqualTo(model);
    assertThat(on.shortcutRows).isGreaterThan(rows.size() / 2);
    assertThat(new Folder(false).fold(rows)).isEqualTo(model);
  }

  private static final class Folder implements BatchConsumer {
    final Task task = Tasks.roomy();
    final CallSite site = new CallSite("test");
    final CombineTable table =
        new CombineTable(
            new CombineFunctions<Object, Long>(
                value -> step(0, value), ShortcutTest::step, null, null, site),
            task);
    final boolean switchedOn;
    int shortcutRows;

    Folder(boolean switchedOn) {
      this.switchedOn = switchedOn;
    }

    @Override
    public Shortcut shortcut() {
      return switchedOn ? table.shortcut() : null;
    }

    @Override
    public void accept(Batch batch) {
      shortcutRows += batch.shortcutRows;
      for (int row = 0; row < batch.size; ) {
        row = table.fold(batch, row, Origin.PLAIN, true);
      }
    }

    Map<Object, Object> fold(List<Pair<Object, Object>> rows) {
      Batcher.drain(Rows.of(rows.iterator(), task), task.newBatch(null), this, site, task);
      Map<Object, Object> results = new HashMap<>();
      for (int entry = 0; entry < table.keyTable.size(); entry++) {
        results.put(
            table.keyTable.keys.get(entry), ((ObjectCombiners) table.combiners).open.get(entry));
      }
      return results;
    }
  }
}
