package dev.bykey.internal.exec.shuffle;

import dev.bykey.internal.data.codec.Tag;
import dev.bykey.internal.exec.task.Task;
import dev.bykey.internal.storage.block.PageReader;
import dev.bykey.internal.storage.block.Pages;
import dev.bykey.internal.util.ByteSink;

/** One pass over encoded records. After a step, the record is in {@link #bytes} at {@link #at}. */
public abstract class Cursor {
  private static final int READ_AHEAD = 64;

  public byte[] bytes = {};
  public int at;

  /** Never read: it only keeps the compiler from dropping the loads. */
  int touched;

  /** Steps to the next record; false, then and ever after, if there is none. */
  public abstract boolean next();

  public static int recordEnd(byte[] bytes, int at) {
    return Tag.end(bytes, Tag.end(bytes, at));
  }

  /** The records that start at the given places, in that order. */
  public static Cursor over(byte[] records, int[] starts) {
    Cursor cursor =
        new Cursor() {
          private int passed;

          @Override
          public boolean next() {
            if (passed == starts.length) {
              return false;
            }
            if (passed % READ_AHEAD == 0) {
              touched = touch(records, starts, passed);
            }
            at = starts[passed++];
            return true;
          }
        };
    cursor.bytes = records;
    return cursor;
  }

  /** Reads the next records into the cache. So short a loop has many misses in flight at once. */
  private static int touch(byte[] records, int[] starts, int from) {
    int sum = 0;
    for (int i = from, to = Math.min(starts.length, from + READ_AHEAD); i < to; i++) {
      sum += records[starts[i]];
    }
    return sum;
  }

  /** The records of some pages, a chunk in memory at a time. */
  public static Cursor over(Pages pages, Task task) {
    PageReader reader = new PageReader(task.workspace()).open(pages);
    ByteSink chunk = new ByteSink(0);
    return new Cursor() {
      private int end;

      @Override
      public boolean next() {
        if (end == chunk.size()) {
          end = 0;
          if (!reader.next(chunk)) {
            return false;
          }
          bytes = chunk.array();
        }
        at = end;
        end = recordEnd(bytes, at);
        return true;
      }
    };
  }
}
