package dev.bykey.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the search for a job's sources saw of the file system, missing files included. While it
 * holds, the search would end the same, so a cached job needs no parser to be found current.
 */
final class Lookups {
  private static final String MISSING = "";
  private static final String DIRECTORY = "/";
  private static final String BEFORE_TEXT = "=";

  private final Map<String, String> seen = new LinkedHashMap<>();

  boolean isDirectory(Path path) {
    return note(path).equals(DIRECTORY);
  }

  /** The text of a source file, or null if there is none. */
  @Nullable String text(Path path) {
    String state = note(path);
    return state.startsWith(BEFORE_TEXT) ? state.substring(BEFORE_TEXT.length()) : null;
  }

  private String note(Path path) {
    return seen.computeIfAbsent(path.toString(), Lookups::look);
  }

  private static String look(String path) {
    File file = new File(path);
    if (path.endsWith(".java")) {
      return file.isFile() ? BEFORE_TEXT + JobSource.read(path).text() : MISSING;
    }
    return file.isDirectory() ? DIRECTORY : MISSING;
  }

  byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (Map.Entry<String, String> lookup : seen.entrySet()) {
      byte[] state = lookup.getValue().getBytes(UTF_8);
      out.writeUTF(lookup.getKey());
      out.writeInt(state.length);
      out.write(state);
    }
    return bytes.toByteArray();
  }

  static boolean stillHold(byte[] saved) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(saved));
    while (in.available() > 0) {
      byte[] now = look(in.readUTF()).getBytes(UTF_8);
      if (in.readInt() != now.length || !Arrays.equals(now, in.readNBytes(now.length))) {
        return false;
      }
    }
    return true;
  }
}
