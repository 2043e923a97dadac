package dev.bykey.cli;

import dev.bykey.cli.group.ColumnsCommand;
import dev.bykey.cli.group.GroupCommand;
import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import dev.bykey.cli.port.PortCommand;
import dev.bykey.cli.run.RunCommand;
import java.io.PrintStream;
import java.util.List;

/** The root command, which hands the arguments to the command that they name. */
public final class ByKeyCommand {
  static final List<Flag> FLAGS = List.of(Flag.HELP, Flag.VERSION);

  private final PrintStream out;
  private final PrintStream err;

  ByKeyCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  /** Returns the command line, on this process's standard streams. */
  public static ByKeyCommand commandLine() {
    return new ByKeyCommand(System.out, System.err);
  }

  /** Runs a command and returns the status to exit with. */
  public int execute(String... args) {
    try {
      return dispatch(Arguments.parseLeading(FLAGS, List.of(args)));
    } catch (UsageException e) {
      err.println("bykey: " + e.getMessage());
      return UsageException.EXIT_STATUS;
    }
  }

  private int dispatch(Arguments root) {
    List<String> words = root.positionals();
    if (printedInfo(root, "")) {
      return 0;
    } else if (words.isEmpty()) {
      throw new UsageException("name a command\n" + Help.usage("").stripTrailing());
    }
    String command = words.get(0);
    List<String> rest = words.subList(1, words.size());
    Arguments arguments =
        switch (command) {
          case "group" -> Arguments.parse(GroupCommand.FLAGS, rest);
          case "columns" -> Arguments.parse(ColumnsCommand.FLAGS, rest);
          case "run" -> Arguments.parseLeading(RunCommand.FLAGS, rest);
          case "port" -> Arguments.parse(PortCommand.FLAGS, rest);
          case "help", "completion" -> Arguments.parse(FLAGS, rest);
          default -> throw Help.unknown(command);
        };
    if (printedInfo(arguments, command)) {
      return 0;
    }
    List<String> topics = arguments.positionals();
    switch (command) {
      case "group" -> {
        return GroupCommand.execute(arguments);
      }
      case "columns" -> {
        return ColumnsCommand.execute(arguments);
      }
      case "run" -> {
        return RunCommand.execute(arguments);
      }
      case "port" -> {
        return PortCommand.execute(arguments, out, err);
      }
      case "help" -> out.print(Help.usage(topics.isEmpty() ? "" : topics.get(0)));
      default -> out.print(Help.completionScript());
    }
    return 0;
  }

  /** Prints the help or the version, if asked to. */
  private boolean printedInfo(Arguments arguments, String command) {
    if (arguments.has(Flag.HELP)) {
      out.print(Help.usage(command));
    } else if (arguments.has(Flag.VERSION)) {
      String version = ByKeyCommand.class.getPackage().getImplementationVersion();
      out.println("bykey " + version + " on Java " + Runtime.version());
    }
    return arguments.has(Flag.HELP) || arguments.has(Flag.VERSION);
  }
}
