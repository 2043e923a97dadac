package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.ByKeyException;
import dev.bykey.cli.group.GroupCommand.Streams;
import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.formats.internal.TableScan;
import dev.bykey.formats.internal.values.ColumnType;
import dev.bykey.internal.ApiAccess;
import dev.bykey.io.Volume;
import dev.bykey.rdd.ByKey;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code bykey columns}: shows how each file is read, and what its columns hold. */
public final class ColumnsCommand {
  /** The flags that it takes. */
  public static final List<Flag> FLAGS =
      List.of(
          Flag.FROM,
          Flag.DELIMITER,
          Flag.DECIMAL,
          Flag.DATE_FORMAT,
          Flag.ENCODING,
          Flag.NO_HEADER,
          Flag.NO_QUOTES,
          Flag.ESCAPE,
          Flag.SKIP,
          Flag.NULL,
          Flag.OPTIONAL,
          Flag.BAD_ROWS,
          Flag.STRAY_ROWS,
          Flag.HELP,
          Flag.VERSION);

  private static final int SHOWN_VALUES = 3;

  private final Arguments arguments;
  private final Streams streams;

  ColumnsCommand(Arguments arguments, Streams streams) {
    this.arguments = arguments;
    this.streams = streams;
  }

  /** Runs the command on this process's standard streams, and returns the status to exit with. */
  public static int execute(Arguments arguments) {
    return new ColumnsCommand(arguments, Streams.standard()).execute();
  }

  int execute() {
    try (Inputs inputs = new Inputs()) {
      try {
        run(inputs);
        return 0;
      } catch (UsageException | ByKeyException | IOException e) {
        String message =
            inputs.withOriginalNames(InputFlags.withFlags(String.valueOf(e.getMessage())));
        streams.err().println("bykey: " + TerminalText.escape(message));
        streams.err().flush();
        return e instanceof UsageException ? UsageException.EXIT_STATUS : 1;
      }
    }
  }

  private void run(Inputs inputs) throws IOException {
    TableOptions options = InputFlags.toOptions(arguments);
    if (arguments.positionals().isEmpty() && streams.inKind() == StreamKind.TERMINAL) {
      throw new UsageException("name a file, or pipe one in; see bykey columns --help");
    }
    try (ByKey context = ByKey.create()) {
      InputFlags.countBadRows(arguments, context, options);
      inputs.add(context, arguments.positionals(), streams.in());
      String gap = "";
      for (String source : inputs.sources()) {
        Volume volume = ApiAccess.get().volume(context, source);
        for (String path : volume.listTable(source)) {
          List<String> one = List.of(volume.equals(Volume.local()) ? "file:" + path : path);
          List<TableFile> files = TableScan.open(context, one, List.of(), options).files();
          String title =
              inputs.withOriginalNames(path)
                  + ": "
                  + (files.isEmpty() ? "empty" : files.get(0).layout(options));
          if (!print((gap + TerminalText.escape(title) + "\n").getBytes(UTF_8))
              || (!files.isEmpty() && !print(columns(context, one, files.get(0), options)))) {
            return;
          }
          gap = "\n";
        }
      }
    }
  }

  private static byte[] columns(
      ByKey context, List<String> path, TableFile file, TableOptions options) throws IOException {
    List<String> names = TableScan.columnNames(context, path, options);
    Set<String> seen = new HashSet<>();
    Set<String> repeated = new HashSet<>();
    for (String name : file.header()) {
      if (!seen.add(name)) {
        repeated.add(name);
      }
    }
    List<String> readable = new ArrayList<>(names);
    readable.removeAll(repeated);
    TableScan table = TableScan.open(context, path, readable, options);
    List<byte[]> lines = new ArrayList<>();
    int column = 0;
    for (String name : names) {
      String rest =
          repeated.contains(name) ? "several have this name\t" : describe(table, column++, name);
      lines.add((TerminalText.escape(name) + "\t" + rest + "\n").getBytes(UTF_8));
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    AlignedTable.write("column\tkind\tfirst values\n", lines.iterator(), text);
    return text.toByteArray();
  }

  /** A column's kind, a tab and its first values. */
  private static String describe(TableScan table, int column, String name) {
    List<String> values = table.firstValues(column);
    if (values.isEmpty()) {
      return "empty\t";
    }
    ColumnType type = ColumnType.of(table, column, name);
    String shown =
        values.stream()
            .distinct()
            .limit(SHOWN_VALUES)
            .map(TableException::quote)
            .collect(Collectors.joining(", "));
    String doubt = type.doubt();
    return TerminalText.escape(type.describe())
        + "\t"
        + TerminalText.escape(
            doubt == null ? shown : shown + " (" + InputFlags.withFlags(doubt) + ")");
  }

  /** Returns false if the reader closed the pipe, as head does. */
  private boolean print(byte[] text) throws IOException {
    try {
      streams.out().write(text);
      return true;
    } catch (IOException e) {
      if (streams.outKind() == StreamKind.PIPE) {
        return false;
      }
      throw e;
    }
  }
}
