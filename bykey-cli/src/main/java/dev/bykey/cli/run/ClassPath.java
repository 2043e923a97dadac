package dev.bykey.cli.run;

import dev.bykey.cli.options.UsageException;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipFile;

/** Jars and directories of classes, by their absolute paths. */
record ClassPath(List<File> entries) {
  /** Reads the values of --classpath, in which {@code dir/*} stands for a directory's jars. */
  static ClassPath parse(List<String> values) {
    List<File> entries = new ArrayList<>();
    for (String value : values) {
      for (String name : value.split(File.pathSeparator, -1)) {
        File entry = new File(name).getAbsoluteFile();
        boolean isWildcard = entry.getName().equals("*");
        if (isWildcard ? !entry.getParentFile().isDirectory() : !entry.exists()) {
          throw new UsageException("bad --classpath: " + name + ": no such file or directory");
        } else if (isWildcard) {
          for (File file : list(entry.getParentFile())) {
            if (file.getName().endsWith(".jar") || file.getName().endsWith(".JAR")) {
              entries.add(file);
            }
          }
        } else if (!name.isEmpty()) {
          entries.add(entry);
        }
      }
    }
    return new ClassPath(entries);
  }

  /** This JVM's entries and then these, which is the order in which a job finds its classes. */
  ClassPath afterOwn() {
    List<File> all = new ArrayList<>();
    for (String name : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      all.add(new File(name));
    }
    all.addAll(entries);
    return new ClassPath(all);
  }

  /** Refuses a file that is no jar, which a class loader would pass over in silence. */
  void checkJars() {
    for (File entry : entries) {
      try {
        if (!entry.isDirectory()) {
          new ZipFile(entry).close();
        }
      } catch (IOException e) {
        throw new UsageException(
            "bad --classpath: cannot read " + entry + " as a jar: " + e.getMessage(), e);
      }
    }
  }

  /** Text that changes whenever a jar or a class file does. */
  String stamp() {
    StringBuilder stamp = new StringBuilder();
    for (File entry : entries) {
      stamp(entry, stamp);
    }
    return stamp.toString();
  }

  private static void stamp(File file, StringBuilder stamp) {
    if (!file.isDirectory()) {
      stamp.append(file + " " + file.length() + " " + file.lastModified() + "\n");
      return;
    }
    // Data may lie among the classes, and neither counts nor is worth walking through.
    for (File child : list(file)) {
      String name = child.getName();
      if (name.endsWith(".class") || (mayBePackage(name) && child.isDirectory())) {
        stamp(child, stamp);
      }
    }
  }

  private static boolean mayBePackage(String name) {
    return name.indexOf('.') < 0 && name.indexOf('-') < 0 && name.indexOf('=') < 0;
  }

  private static File[] list(File directory) {
    File[] files = directory.listFiles();
    if (files == null) {
      return new File[0];
    }
    Arrays.sort(files);
    return files;
  }

  /** As {@code java -cp} takes it. */
  String joined() {
    return String.join(File.pathSeparator, entries.stream().map(File::getPath).toList());
  }
}
