package dev.bykey.internal;

import dev.bykey.internal.plan.ReadAheadStream;
import dev.bykey.io.InputFile;
import java.io.IOException;
import java.io.InputStream;

/** Lets bykey's other jars read compressed files as {@code textFile} does. */
public final class ReadAhead {
  private ReadAhead() {}

  /** As {@link InputFile#open}, but in a task an idle thread may decompress the file. */
  public static InputStream open(InputFile file, long offset) throws IOException {
    InputStream in = file.open(offset);
    return file.isCompressed() ? ReadAheadStream.of(in) : in;
  }
}
