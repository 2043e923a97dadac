package dev.bykey.io;

import dev.bykey.ByKeyException;
import dev.bykey.io.Volume.Child;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the files that paths, directories and globs name, on any volume. */
final class Listing {
  private final Volume volume;
  private final boolean table;

  /** The directories that were named and had no files. */
  final List<String> empty = new ArrayList<>();

  Listing(Volume volume, boolean table) {
    this.volume = volume;
    this.table = table;
  }

  List<String> files(String paths) {
    List<String> files = new ArrayList<>();
    try {
      int comma = paths.indexOf(',');
      boolean one =
          comma < 0
              || (!InputFiles.hasScheme(paths.substring(comma + 1))
                  && volume.exists(volume.normalize(paths)));
      for (String entry : one ? List.of(paths) : Globs.splitAtCommas(paths)) {
        files.addAll(filesOf(entry));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new ByKeyException("Cannot list " + paths + ": " + e, e);
    }
    return files;
  }

  private Collection<String> filesOf(String entry) throws IOException {
    String path = volume.normalize(entry);
    Map<String, Boolean> matches = new TreeMap<>(); // True for a directory.
    boolean deep = false;
    if (volume.exists(path)) {
      matches.put(volume.resolve(path, ""), volume.status(path).isDirectory());
    } else if (Globs.isGlob(path)) {
      deep = path.contains(Globs.DEEP);
      for (String glob : Globs.simplify(path)) {
        matches.putAll(matches(glob, deep));
      }
    }
    Collection<String> files = deep ? new TreeSet<>() : new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Map.Entry<String, Boolean> match : matches.entrySet()) {
      if (match.getValue()) {
        Set<String> found = walk(match.getKey(), deep, deep ? seen : new HashSet<>(), null);
        files.addAll(found);
        if (found.isEmpty() && !deep) {
          empty.add(match.getKey());
        }
      } else {
        files.add(match.getKey());
      }
    }
    if (matches.isEmpty() || (deep && files.isEmpty())) {
      throw new ByKeyException(
          (Globs.isGlob(entry) ? "No file matches " : "No such file: ") + entry);
    }
    return files;
  }

  /** Expands a simple glob one level at a time, from the directory before its first wildcard. */
  private Map<String, Boolean> matches(String glob, boolean deep) throws IOException {
    int start = glob.length();
    while (Globs.isGlob(glob.substring(0, start))) {
      start = glob.lastIndexOf('/', start - 2) + 1;
    }
    Map<String, Boolean> level = new TreeMap<>();
    addIfThere(volume.resolve(glob.substring(0, start), ""), level);
    String[] names = glob.substring(start).split("/", -1);
    for (int i = 0; i < names.length; i++) {
      String name = names[i];
      if (name.isEmpty()) {
        continue;
      }
      Map<String, Boolean> next = new TreeMap<>();
      for (Map.Entry<String, Boolean> parent : level.entrySet()) {
        if (!parent.getValue()) {
          continue;
        }
        if (!Globs.isGlob(name)) {
          addIfThere(volume.resolve(parent.getKey(), name), next);
        } else if (!name.equals(Globs.DEEP)) {
          for (Child child : children(parent.getKey(), name, deep)) {
            // Right after **, a directory that is not in the level is a link that the walk left
            // out.
            if (!child.isDirectory()
                || i == 0
                || !names[i - 1].equals(Globs.DEEP)
                || isHidden(name)
                || level.containsKey(child.path())) {
              next.put(child.path(), child.isDirectory());
            }
          }
        } else if (i == names.length - 1) {
          next.put(parent.getKey(), true); // The caller walks it.
        } else {
          walk(parent.getKey(), true, new HashSet<>(), next);
        }
      }
      level = next;
    }
    return level;
  }

  private void addIfThere(String path, Map<String, Boolean> matches) throws IOException {
    if (volume.exists(path)) {
      matches.put(path, volume.status(path).isDirectory());
    }
  }

  /**
   * The files under a directory, sorted. Each directory is read once, by its own name in preference
   * to a link's, and a link that leads upwards is left out.
   *
   * @param seen the real paths of the directories read so far
   * @param directories takes those that are read
   */
  private Set<String> walk(
      String top, boolean deep, Set<String> seen, @Nullable Map<String, Boolean> directories)
      throws IOException {
    Set<String> files = new TreeSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(top));
    while (!pending.isEmpty()) {
      String directory = pending.removeFirst();
      String real = volume.real(directory);
      if (!seen.add(real)) {
        continue;
      }
      if (directories != null) {
        directories.put(directory, true);
      }
      for (Child child : children(directory, "*", deep)) {
        if (!child.isDirectory()) {
          files.add(child.path());
        } else if (!deep && !(table && isPartition(child))) {
          throw new ByKeyException(
              directory
                  + " holds the directory "
                  + child.path()
                  + "; name the files with a glob instead, such as "
                  + volume.resolve(top, "")
                  + "/**");
        } else if (volume.real(child.path()).equals(volume.resolve(real, child.name()))) {
          pending.addFirst(child.path());
        } else if (!isAbove(volume.real(child.path()), real)) {
          pending.addLast(child.path());
        }
      }
    }
    return files;
  }

  private boolean isAbove(String upper, String lower) {
    String parent = volume.parent(lower);
    return parent != null && (parent.equals(upper) || isAbove(upper, parent));
  }

  /** Sorted. Hidden members match only a glob that starts as they do. */
  private Collection<Child> children(String directory, String glob, boolean deep)
      throws IOException {
    Map<String, Child> shown = new TreeMap<>();
    for (Child child : volume.children(directory, glob)) {
      if (isHidden(glob) || !isHidden(child.name()) || ((deep || table) && isPartition(child))) {
        shown.put(child.name(), child);
      }
    }
    return shown.values();
  }

  private static boolean isPartition(Child child) {
    return child.isDirectory() && child.name().indexOf('=') > 0 && !child.name().startsWith(".");
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }
}
