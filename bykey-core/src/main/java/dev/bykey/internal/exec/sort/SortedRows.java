package dev.bykey.internal.exec.sort;

import dev.bykey.Pair;
import dev.bykey.internal.data.batch.ItemCoder;
import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.exec.shuffle.Cursor;
import dev.bykey.internal.exec.task.CallSite;
import dev.bykey.internal.exec.task.Rows;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.PageReader;
import dev.bykey.internal.storage.block.Pages;
import dev.bykey.internal.storage.memory.Reservation;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The records of some pages, sorted by key and decoded. */
public final class SortedRows<K extends @Nullable Object, V extends @Nullable Object>
    extends Rows<Pair<K, V>> {
  private final CallSite site;
  private final ItemCoder coder;
  private final Reservation reservation;
  private final Cursor cursor;
  private final @Nullable Object[] keys;
  private int position;
  private boolean ready;

  /** Sorts at once; {@code order} is the task's own copy. */
  public SortedRows(Pages pages, Comparator<? super K> order, CallSite site, Task task) {
    super(task);
    this.site = site;
    this.coder = task.newCoder(null);
    this.reservation = task.workspace().newReservation();
    try {
      Sorter sorter = new Sorter(pages.size(), order, reservation, task);
      for (PageReader reader = new PageReader(task.workspace()).open(pages);
          reader.append(sorter.out()); ) {
        sorter.added();
      }
      this.cursor = sorter.finish(true).get();
      this.keys = sorter.decodedKeys();
    } catch (Throwable thrown) {
      throw site.failure(thrown);
    }
  }

  @Override
  public boolean hasNext() {
    try {
      ready = ready || cursor.next();
    } catch (Throwable thrown) {
      throw site.failure(thrown);
    }
    if (!ready) {
      reservation.close();
    }
    return ready;
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The records were written from such pairs.
  protected Pair<K, V> advance() {
    ready = false;
    byte[] bytes = cursor.bytes;
    try {
      Object key;
      if (keys.length > 0) {
        key = keys[position];
        keys[position++] = null; // A function may make it grow.
      } else {
        key = cursor instanceof Merge merge ? merge.key() : coder.read(bytes, cursor.at);
      }
      return new Pair<>((K) key, (V) coder.read(bytes, Tag.end(bytes, cursor.at)));
    } catch (RuntimeException e) {
      throw site.failure(e);
    }
  }
}
