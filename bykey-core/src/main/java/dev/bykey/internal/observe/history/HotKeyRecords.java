package dev.bykey.internal.observe.history;

import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.ClassTable;
import dev.bykey.internal.data.codec.Codec;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.HeavyKeys;
import dev.bykey.internal.plan.Node;
import dev.bykey.metrics.HotKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A stage's heavy keys: its tasks' samples while it runs, then the heaviest few, still encoded. */
final class HotKeyRecords {
  private static final int MOST_FOR_EACH_STEP = 5;
  private static final int MOST = 20;
  private static final double LEAST_SHARE = 0.01;

  private Map<Integer, HeavyKeys> samples = new HashMap<>();
  private final List<HeavyKeys.Entry> keys = new ArrayList<>();
  private final List<CallSite> steps = new ArrayList<>();

  void add(HeavyKeys sample) {
    HeavyKeys earlier = samples.putIfAbsent(sample.step(), sample);
    if (earlier != null) {
      earlier.addAll(sample);
    }
  }

  /** Keeps the heaviest keys, of the steps nearest the stage's end if there are too many. */
  void settle(CallSite target, List<Node<?>> nodes) {
    keep(target);
    for (int i = 0; i < nodes.size() && !samples.isEmpty(); i++) {
      keep(nodes.get(i).site());
    }
    samples = Map.of();
  }

  private void keep(CallSite step) {
    HeavyKeys sample = samples.remove(step.id());
    if (sample != null && keys.size() < MOST) {
      for (HeavyKeys.Entry key : sample.top(MOST_FOR_EACH_STEP, LEAST_SHARE)) {
        keys.add(key);
        steps.add(step);
      }
    }
  }

  int weight() {
    int weight = 0;
    for (HeavyKeys.Entry key : keys) {
      weight += 1 + key.item.length / 100;
    }
    return weight;
  }

  List<HotKey> metrics(ClassTable classes) {
    List<HotKey> hot = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      HeavyKeys.Entry key = keys.get(i);
      hot.add(
          new HotKey(
              text(key.item, steps.get(i), classes),
              steps.get(i).toString(),
              key.share,
              key.records));
    }
    hot.sort(Comparator.comparingDouble(HotKey::share).reversed());
    return List.copyOf(hot);
  }

  private static String text(byte[] item, CallSite step, ClassTable classes) {
    if (item.length == 0) {
      return "(a key too long to show)";
    }
    try {
      return step.show(new ItemCoder(new Codec(classes), null).read(item, 0));
    } catch (RuntimeException | LinkageError e) { // The driver may lack the key's class.
      return "(a key that cannot be read here)";
    }
  }
}
