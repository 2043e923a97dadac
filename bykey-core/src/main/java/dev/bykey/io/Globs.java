package dev.bykey.io;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Expands a glob one directory level at a time. */
final class Globs {
  private Globs() {}

  static boolean isGlob(String text) {
    for (char special : "*?[{".toCharArray()) {
      if (text.indexOf(special) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Splits at the commas that stand outside braces. */
  static List<String> splitAtCommas(String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int comma; (comma = indexOutsideBraces(text, ',', start)) >= 0; start = comma + 1) {
      pieces.add(text.substring(start, comma));
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  /** The existing paths that match, sorted. */
  static List<Path> expand(String glob) throws IOException {
    Set<Path> matches = new TreeSet<>();
    addMatches(glob, matches);
    return new ArrayList<>(matches);
  }

  /**
   * A directory's matching entries, sorted. Hidden ones match only a glob that starts as they do.
   */
  static List<Path> children(Path directory, String glob) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(directory, glob.replace("[^", "[!"))) {
      for (Path entry : entries) {
        if (isHidden(glob) || !isHidden(entry.getFileName().toString())) {
          children.add(entry);
        }
      }
    }
    Collections.sort(children);
    return children;
  }

  // Braces go first, since their choices may nest and hold slashes.
  private static void addMatches(String glob, Set<Path> matches) throws IOException {
    int open = glob.indexOf('{');
    int close = open < 0 ? -1 : indexOutsideBraces(glob, '}', open + 1);
    if (close >= 0) {
      for (String choice : splitAtCommas(glob.substring(open + 1, close))) {
        addMatches(glob.substring(0, open) + choice + glob.substring(close + 1), matches);
      }
      return;
    }
    List<Path> level = List.of(Path.of(glob.startsWith("/") ? "/" : ""));
    for (String name : glob.split("/", -1)) {
      List<Path> next = new ArrayList<>();
      for (Path parent : level) {
        if (!isGlob(name)) {
          if (Files.exists(parent.resolve(name))) {
            next.add(parent.resolve(name));
          }
        } else if (Files.isDirectory(parent)) {
          next.addAll(children(parent, name));
        }
      }
      level = next;
    }
    matches.addAll(level);
  }

  private static int indexOutsideBraces(String text, char wanted, int from) {
    int depth = 0;
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == wanted && depth == 0) {
        return i;
      } else if (c == '{') {
        depth++;
      } else if (c == '}' && depth > 0) {
        depth--;
      }
    }
    return -1;
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }
}
