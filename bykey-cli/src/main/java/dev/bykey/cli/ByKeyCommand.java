package dev.bykey.cli;

import dev.bykey.cli.group.GroupCommand;
import dev.bykey.cli.options.Refusal;
import dev.bykey.cli.run.RunCommand;
import picocli.AutoComplete.GenerateCompletion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The root command, which lists the others. */
@Command(
    name = "bykey",
    description = "Aggregates data by key, fast, within a memory budget.",
    mixinStandardHelpOptions = true,
    versionProvider = ByKeyCommand.Version.class,
    scope = ScopeType.INHERIT)
public final class ByKeyCommand {
  private ByKeyCommand() {}

  /** Returns the whole command line, ready to execute. */
  public static CommandLine commandLine() {
    // What follows the job's file is the job's, even if it looks like a flag or an @file.
    CommandLine run = new CommandLine(new RunCommand()).setStopAtPositional(true);
    CommandLine completion = new CommandLine(new GenerateCompletion());
    completion
        .getCommandSpec()
        .usageMessage()
        .description("Prints a bash and zsh completion script.");
    return new CommandLine(new ByKeyCommand())
        .addSubcommand(GroupCommand.commandLine())
        .addSubcommand(run)
        .addSubcommand(new HelpCommand())
        .addSubcommand("completion", completion)
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(ByKeyCommand::explain);
  }

  static int execute(String... args) {
    return commandLine().execute(args);
  }

  private static int explain(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (failure instanceof Refusal refusal) {
      return refusal.report(command.getErr());
    }
    throw failure;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = ByKeyCommand.class.getPackage().getImplementationVersion();
      return new String[] {"bykey " + version + " on Java " + Runtime.version()};
    }
  }
}
