package dev.bykey.cli.group;

import dev.bykey.ByKeyException;
import dev.bykey.cli.options.UsageException;
import dev.bykey.internal.ApiAccess;
import dev.bykey.io.InputFiles;
import dev.bykey.io.Volume;
import dev.bykey.rdd.ByKey;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The files to read. Standard input and other pipes are copied to temporary files first, so that
 * they too can be read on all cores and more than once.
 */
final class Inputs implements AutoCloseable {
  private static final String STANDARD_INPUT = "-";

  private final List<String> paths = new ArrayList<>();
  private final List<String> sources = new ArrayList<>();
  private final Map<Path, String> namesOfCopies = new HashMap<>();

  void add(ByKey context, List<String> arguments, InputStream stdin) throws IOException {
    for (String argument : arguments.isEmpty() ? List.of(STANDARD_INPUT) : arguments) {
      if (argument.equals(STANDARD_INPUT)) {
        copy(stdin, "standard input");
        continue;
      }
      Volume volume = ApiAccess.get().volume(context, argument);
      List<String> names = list(volume, argument);
      if (!volume.equals(Volume.local())) {
        sources.add(argument);
        continue;
      }
      for (String name : names) {
        Path file = Path.of(name);
        if (Files.isRegularFile(file)) {
          addLocal(file);
        } else {
          try (InputStream pipe = open(file)) {
            copy(pipe, file.toString());
          }
        }
      }
    }
  }

  /** The local ones. */
  List<String> paths() {
    return paths;
  }

  /** All of them, as a table takes them. */
  List<String> sources() {
    return sources;
  }

  private void addLocal(Path file) {
    paths.add(file.toString());
    sources.add("file:" + file); // On Spark, no scheme may mean another file system.
  }

  /** Puts the names that the user knows in place of those of the copies. */
  String withOriginalNames(String message) {
    String named = message;
    for (Map.Entry<Path, String> copy : namesOfCopies.entrySet()) {
      named = named.replace(copy.getKey().toString(), copy.getValue());
    }
    return named;
  }

  @Override
  public void close() {
    for (Path copy : namesOfCopies.keySet()) {
      copy.toFile().delete();
    }
  }

  private static List<String> list(Volume volume, String argument) {
    try {
      return volume.listTable(argument);
    } catch (ByKeyException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
    }
  }

  private static InputStream open(Path pipe) throws IOException {
    try {
      return InputFiles.open(pipe, 0);
    } catch (IOException e) {
      throw new IOException("cannot read " + pipe + ": " + e.getMessage(), e);
    }
  }

  private void copy(InputStream in, String name) throws IOException {
    String named = System.getProperty("bykey.spillDirectory");
    Path directory = named == null ? ApiAccess.defaultSpillDirectory() : Path.of(named);
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      Path copy = Files.createTempFile(directory, "bykey-input-", "");
      copy.toFile().deleteOnExit(); // For Ctrl-C.
      namesOfCopies.put(copy, name);
      addLocal(copy);
      try (OutputStream out = Files.newOutputStream(copy)) {
        in.transferTo(out);
      }
    } catch (IOException e) {
      throw new IOException("cannot copy " + name + " to " + directory + ": " + e.getMessage(), e);
    }
  }
}
