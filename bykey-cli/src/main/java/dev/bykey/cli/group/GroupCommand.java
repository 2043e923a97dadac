package dev.bykey.cli.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bykey.ByKeyException;
import dev.bykey.LongAccumulator;
import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.EngineOptions;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import dev.bykey.cli.query.Query;
import dev.bykey.formats.TableException;
import dev.bykey.formats.TableOptions;
import dev.bykey.formats.UnknownColumnException;
import dev.bykey.formats.internal.TableFile;
import dev.bykey.rdd.ByKey;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code bykey group}: aggregates CSV, TSV, JSON Lines or Parquet by key. */
public final class GroupCommand {
  /** The flags that it takes. */
  public static final List<Flag> FLAGS = List.of(Flag.values());

  private static final int DATA_ERROR = 1;

  private final Arguments arguments;
  private final OutputFlags output;
  private final Streams streams;

  /** The standard streams, which tests replace. */
  record Streams(
      InputStream in, StreamKind inKind, OutputStream out, StreamKind outKind, PrintWriter err) {
    static Streams standard() {
      // Not System.out, which hides a closed pipe or a full disk.
      return new Streams(
          System.in,
          StreamKind.of(StreamKind.STDIN),
          new FileOutputStream(FileDescriptor.out),
          StreamKind.of(StreamKind.STDOUT),
          new PrintWriter(System.err, true, UTF_8));
    }
  }

  GroupCommand(Arguments arguments, Streams streams) {
    this.arguments = arguments;
    this.output = new OutputFlags(arguments);
    this.streams = streams;
  }

  /** The words that a flag takes, for completion; empty if it takes any text. */
  public static List<String> choices(Flag flag) {
    Enum<?>[] choices =
        switch (flag) {
          case TO -> OutputFormat.values();
          case FORMULAS -> OutputFlags.Formulas.values();
          case FROM -> TableOptions.Format.values();
          case DECIMAL -> TableOptions.DecimalMark.values();
          case BAD_ROWS -> InputFlags.BadRows.values();
          case STRAY_ROWS -> TableOptions.StrayRows.values();
          default -> new Enum<?>[0];
        };
    return Arrays.stream(choices).map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
  }

  /** Runs the command on this process's standard streams, and returns the status to exit with. */
  public static int execute(Arguments arguments) {
    return new GroupCommand(arguments, Streams.standard()).execute();
  }

  int execute() {
    try (Inputs inputs = new Inputs()) {
      try {
        run(inputs);
        return 0;
      } catch (UsageException | ByKeyException | IOException | OutOfMemoryError failure) {
        Throwable cause = causeToReport(failure);
        printMessage(inputs.withOriginalNames(describe(cause)));
        return cause instanceof UsageException || cause instanceof UnknownColumnException
            ? UsageException.EXIT_STATUS
            : DATA_ERROR;
      }
    }
  }

  private void run(Inputs inputs) throws IOException {

    OutputFormat format = output.formatFor(streams.outKind);
    TableOptions options = InputFlags.toOptions(arguments);
    List<String> files = arguments.positionals();
    String report = arguments.text(Flag.REPORT);
    if (files.isEmpty() && streams.inKind == StreamKind.TERMINAL) {
      throw new UsageException("name a file to group, or pipe one in; see bykey group --help");
    } else if (output.file != null
        && report != null
        && absolute(report).equals(absolute(output.file))) {
      throw new UsageException(
          "--report and --output both name " + output.file + "; give each its own file");
    }
    try (ByKey context = startEngine()) {
      InputFlags.countBadRows(arguments, context, options);
      inputs.add(context, files, streams.in);
      BoundQuery bound = BoundQuery.of(context, arguments, inputs.sources(), options);
      Projection projection = new Projection(bound.scope(), bound.query().where());
      for (TableFile file : bound.table().files()) {
        String known = inputs.withOriginalNames(file.name());
        if (!known.equals(file.name())) {
          projection.fileNames.put(file.name(), known);
        }
      }
      GroupJob job = new GroupJob(context, bound.table(), bound.query(), projection);
      SortKey order = output.order(job);
      try (Destination destination =
          output.file == null || output.file.equals("-")
              ? Destination.standardOutput(streams.out, streams.outKind)
              : Destination.file(output.file, inputs.paths())) {
        print(context, job, order, format, destination);
      }
      String skipped = InputFlags.skippedNote(options);
      if (skipped != null) {
        printMessage(skipped);
      }
    }
  }

  private void print(
      ByKey context,
      GroupJob job,
      @Nullable SortKey order,
      OutputFormat format,
      Destination destination)
      throws IOException {
    LongAccumulator guarded =
        output.guardsFormulas(destination.kind) ? context.longAccumulator() : null;
    Query query = job.query;
    try {
      if (format == OutputFormat.PARQUET) {
        new ParquetListing(query, order, output.limit).write(context, job, destination.stream);
      } else {
        LineWriter writer = new LineWriter(format, List.copyOf(query.outputColumns()), guarded);
        new Listing(query, writer, order, output.limit).write(context, job.results(), destination);
      }
      destination.commit();
    } catch (IOException e) {
      if (destination.kind == StreamKind.PIPE) {
        return; // The reader closed the pipe, as head does.
      }
      throw new IOException("cannot write " + destination.name + ": " + e.getMessage(), e);
    }
    if (guarded != null && guarded.value() > 0 && output.formulas == null) {
      printMessage(
          "text that a spreadsheet would run as a formula has an apostrophe in front;"
              + " --formulas keep writes it unchanged");
    }
  }

  private static Path absolute(String file) {
    return Path.of(file).toAbsolutePath().normalize();
  }

  private ByKey startEngine() {
    EngineOptions.apply(arguments);
    try {
      return ByKey.create();
    } catch (IllegalArgumentException | IllegalStateException | ByKeyException e) {
      throw new UsageException(String.valueOf(e.getMessage()), e);
    }
  }

  /** Skips the wrappers that name steps and partitions, which a user of this command never sees. */
  private static Throwable causeToReport(Throwable failure) {
    Throwable innermost = failure;
    for (Throwable link = failure; link != null; link = link.getCause()) {
      if (link instanceof UsageException
          || link instanceof TableException
          || link instanceof OutOfMemoryError) {
        return link;
      }
      innermost = link instanceof ByKeyException ? link : innermost;
    }
    return innermost;
  }

  private static String describe(Throwable cause) {
    return cause instanceof OutOfMemoryError
        ? "out of memory; one row, and one group's list or top, must fit in the heap,"
            + " which JAVA_OPTS=-Xmx8g sets"
        : InputFlags.withFlags(String.valueOf(cause.getMessage()));
  }

  private void printMessage(String message) {
    streams.err.println("bykey: " + TerminalText.escape(message));
    streams.err.flush();
  }
}
