package dev.bykey.cli.run;

import dev.bykey.cli.options.EngineOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code bykey run} in full, with help and errors. {@link QuickRun} takes the usual forms. */
@Command(
    name = "run",
    description = "Compiles a single-file Java job, caches it and runs it.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:The job finished.",
      "1:The job threw an exception.",
      "2:The job did not start: a bad flag, a missing file or a compile error."
    })
public final class RunCommand implements Callable<Integer> {
  @Mixin EngineOptions engine = new EngineOptions();

  @Parameters(index = "0", paramLabel = "Job.java", description = "A class with a main method.")
  String file = "";

  @Parameters(index = "1..*", paramLabel = "ARG", description = "Passed to the main method.")
  List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() {
    engine.apply();
    return JobRunner.run(file, arguments.toArray(new String[0]));
  }
}
