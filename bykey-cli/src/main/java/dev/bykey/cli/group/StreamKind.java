package dev.bykey.cli.group;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What is at the other end of a standard stream or a path. */
enum StreamKind {
  TERMINAL,
  FILE,
  PIPE,
  DEVICE;

  static final Path STDIN = Path.of("/dev/stdin");
  static final Path STDOUT = Path.of("/dev/stdout");

  private static final int TYPE_BITS = 0xF000;
  private static final int REGULAR_FILE = 0x8000;
  private static final int CHARACTER_DEVICE = 0x2000;

  /** Asks the file system, since System.console() knows only whether both streams are terminals. */
  static StreamKind of(Path stream) {
    try {
      int type = (Integer) Files.getAttribute(stream, "unix:mode") & TYPE_BITS;
      if (type == CHARACTER_DEVICE) {
        Object nullDevice = Files.getAttribute(Path.of("/dev/null"), "unix:rdev");
        return nullDevice.equals(Files.getAttribute(stream, "unix:rdev")) ? DEVICE : TERMINAL;
      }
      return type == REGULAR_FILE ? FILE : PIPE;
    } catch (IOException | UnsupportedOperationException notUnix) {
      return FILE; // The cautious guess: it hides no write error and guards formulas.
    }
  }
}
