package dev.bykey.cli.run;

import dev.bykey.cli.options.Arguments;
import dev.bykey.cli.options.EngineOptions;
import dev.bykey.cli.options.Flag;
import dev.bykey.cli.options.UsageException;
import java.util.List;

/** {@code bykey run}: compiles a Java job, caches it and runs it. */
public final class RunCommand {
  /** The flags that it takes. */
  public static final List<Flag> FLAGS =
      List.of(
          Flag.CLASSPATH,
          Flag.THREADS,
          Flag.MEMORY,
          Flag.MASTER,
          Flag.REPORT,
          Flag.HELP,
          Flag.VERSION);

  private RunCommand() {}

  /** Runs the job and returns the status to exit with. */
  public static int execute(Arguments arguments) {
    List<String> words = arguments.positionals();
    if (words.isEmpty()) {
      throw new UsageException("Missing required parameter Job.java; see bykey run --help");
    }
    EngineOptions.apply(arguments);
    return JobRunner.run(
        words.get(0),
        ClassPath.parse(arguments.all(Flag.CLASSPATH)),
        !arguments.has(Flag.MASTER),
        words.subList(1, words.size()).toArray(new String[0]));
  }
}
