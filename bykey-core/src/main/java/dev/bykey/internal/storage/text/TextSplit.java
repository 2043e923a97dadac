package dev.bykey.internal.storage.text;

import dev.bykey.io.InputFile;
import java.io.Serializable;

/**
 * The lines of one file that start after byte {@code start} (or at it, when it is 0) and no later
 * than byte {@code end}.
 *
 * @param last whether the split runs to the end of the content, which may exceed the size on disk
 * @param charset the name of the file's charset
 */
public record TextSplit(InputFile file, long start, long end, boolean last, String charset)
    implements Serializable {
  /** The split's size on disk. */
  public long bytes() {
    return end - start;
  }
}
