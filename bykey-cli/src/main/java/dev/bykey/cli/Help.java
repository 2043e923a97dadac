package dev.bykey.cli;

import dev.bykey.cli.group.ColumnsCommand;
import dev.bykey.cli.group.GroupCommand;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import dev.bykey.cli.port.PortCommand;
import dev.bykey.cli.run.RunCommand;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Has picocli lay out the help and the completion script. No job loads this class. */
final class Help {
  private static final String GROUP_FOOTER =
      """

      Exit status:
        0   Done, or the reader of the output closed the pipe.
        1   The data is at fault, or it could not be read or written.
        2   The command is at fault: a bad flag, a missing file or an unknown column.

      Aggregates:
        count()  count(x)  count_distinct(x)  approx_count_distinct(x)
        sum(x)  avg(x)  var(x)  stddev(x)  corr(x, y)  median(x)  quantile(x, p)
        min(x)  max(x)  min_text(x)  max_text(x)  top(x, k)
        first(x)  last(x)  list(x)  mode(x)  min_by(x, y)  max_by(x, y)

      Example:
        bykey group sales.csv --by region,year --agg 'sum(amount) as total, count()'\
      """;
  private static final String RUN_FOOTER =
      """

      Exit status:
        0   The job finished.
        1   The job threw an exception.
        2   The job did not start: a bad flag, a missing file, or a line that does not compile or port.\
      """;

  private Help() {}

  /** The help of a command, or of bykey itself if the name is empty. */
  static String usage(String command) {
    CommandLine found = command.isEmpty() ? model() : model().getSubcommands().get(command);
    if (found == null) {
      throw unknown(command);
    }
    return found.getUsageMessage();
  }

  static String completionScript() {
    return AutoComplete.bash("bykey", model());
  }

  static UsageException unknown(String command) {
    return new UsageException(
        "Unknown command "
            + command
            + "; there are "
            + String.join(", ", model().getSubcommands().keySet()));
  }

  private static CommandLine model() {
    CommandSpec group =
        command(GroupCommand.FLAGS, "Aggregates CSV, TSV, JSON Lines or Parquet files by key.")
            .addPositional(
                positional(
                    "FILE",
                    "0..*",
                    "Files, directories or globs, plain or compressed. None, or -, is standard input."));
    group.usageMessage().abbreviateSynopsis(true).sortOptions(false).footer(GROUP_FOOTER);
    CommandSpec run =
        command(RunCommand.FLAGS, "Compiles a Java job, caches it and runs it.")
            .addPositional(positional("Job.java", "1", "A class with a main method."))
            .addPositional(positional("ARG", "0..*", "Passed to the main method."));
    run.usageMessage().footer(RUN_FOOTER);

    return new CommandLine(
        command(ByKeyCommand.FLAGS, "Aggregates data by key, fast, within a memory budget.")
            .name("bykey")
            .addSubcommand("group", group)
            .addSubcommand(
                "columns",
                command(
                        ColumnsCommand.FLAGS,
                        "Shows how each file is read, and what its columns hold.")
                    .addPositional(positional("FILE", "0..*", "As for bykey group.")))
            .addSubcommand("run", run)
            .addSubcommand(
                "port",
                command(PortCommand.FLAGS, "Ports Java source from Spark's RDDs to bykey.")
                    .addPositional(
                        positional(
                            "SOURCE",
                            "1",
                            "A file, which is printed, or a directory, which needs -o.")))
            .addSubcommand("help", new CommandLine(new CommandLine.HelpCommand()))
            .addSubcommand(
                "completion",
                command(ByKeyCommand.FLAGS, "Prints a bash and zsh completion script.")));
  }

  private static CommandSpec command(List<Flag> flags, String description) {
    CommandSpec command = CommandSpec.create();
    command.usageMessage().description(description);
    for (Flag flag : flags) {
      OptionSpec.Builder option =
          flag.shortName.isEmpty()
              ? OptionSpec.builder(flag.longName)
              : OptionSpec.builder(flag.shortName, flag.longName);
      if (!flag.label.isEmpty()) {
        option.type(String.class).paramLabel(flag.label);
      }
      List<String> choices = GroupCommand.choices(flag);
      if (!choices.isEmpty()) {
        option.completionCandidates(choices);
      }
      command.addOption(option.description(flag.description.replace("%", "%%")).build());
    }
    return command;
  }

  private static PositionalParamSpec positional(String label, String arity, String description) {
    return PositionalParamSpec.builder()
        .paramLabel(label)
        .arity(arity)
        .required(arity.equals("1"))
        .description(description)
        .build();
  }
}
