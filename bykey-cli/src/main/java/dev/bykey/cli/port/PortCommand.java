package dev.bykey.cli.port;

import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code bykey port}: prints a ported file, or ports a tree into a new one. */
public final class PortCommand {
  /** The flags that it takes. */
  public static final List<Flag> FLAGS = List.of(Flag.OUTPUT, Flag.HELP, Flag.VERSION);

  private PortCommand() {}

  /** Lines that cannot be ported are listed, and are no failure. */
  public static int execute(Arguments arguments, PrintStream out, PrintStream err) {
    if (arguments.positionals().size() != 1) {
      throw new UsageException("name one file or directory to port; see bykey port --help");
    }
    Path source = Path.of(arguments.positionals().get(0));
    String output = arguments.text(Flag.OUTPUT);
    boolean tree = Files.isDirectory(source);
    if (!Files.exists(source)) {
      throw new UsageException(source + ": no such file");
    } else if (tree && output == null) {
      throw new UsageException(source + " is a directory; name another for the result with -o");
    }
    try {
      List<Path> files = tree ? filesBelow(source) : List.of(source);
      Map<Path, byte[]> ported =
          port(tree ? files.stream().filter(PortCommand::isSource).toList() : files, err);
      if (output == null) {
        out.write(Objects.requireNonNull(ported.get(source)));
        out.flush();
      } else {
        write(files, ported, source, Path.of(output));
      }
      return 0;
    } catch (IOException | UncheckedIOException e) {
      throw new UsageException("cannot port " + source + ": " + e, e);
    }
  }

  private static Map<Path, byte[]> port(List<Path> files, PrintStream err) throws IOException {
    List<Porter.Source> sources = new ArrayList<>();
    for (Path file : files) {
      try {
        String text = Files.readString(file);
        sources.add(new Porter.Source(file, text.startsWith("\uFEFF") ? text.substring(1) : text));
      } catch (CharacterCodingException e) {
        throw new UsageException(file + " is not UTF-8 text; save it as UTF-8", e);
      }
    }
    Map<Path, byte[]> ported = new HashMap<>();
    for (Porter.Ported file : Porter.port(sources, System.getProperty("java.class.path"))) {
      ported.put(file.path(), file.text().getBytes(StandardCharsets.UTF_8));
      file.problems().forEach(err::println);
    }
    return ported;
  }

  /** Other files are copied. Nothing is replaced, so the original is safe whatever -o names. */
  private static void write(List<Path> files, Map<Path, byte[]> ported, Path source, Path output)
      throws IOException {
    Map<Path, Path> targets = new LinkedHashMap<>();
    for (Path file : files) {
      Path target =
          !file.equals(source)
              ? output.resolve(source.relativize(file))
              : Files.isDirectory(output) ? output.resolve(file.getFileName()) : output;
      if (Files.exists(target)) {
        throw new UsageException(target + " exists already; give -o a new name");
      }
      targets.put(file, target);
    }
    for (Map.Entry<Path, Path> file : targets.entrySet()) {
      Files.createDirectories(file.getValue().toAbsolutePath().getParent());
      byte[] text = ported.get(file.getKey());
      if (text == null) {
        Files.copy(file.getKey(), file.getValue());
      } else {
        Files.write(file.getValue(), text, StandardOpenOption.CREATE_NEW);
      }
    }
  }

  /** Hidden files, such as those of version control, are left out. */
  private static List<Path> filesBelow(Path directory) throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      return all.filter(Files::isRegularFile)
          .filter(
              file -> !(File.separator + directory.relativize(file)).contains(File.separator + "."))
          .sorted()
          .toList();
    }
  }

  private static boolean isSource(Path file) {
    return file.toString().endsWith(".java") && !file.endsWith("module-info.java");
  }
}
