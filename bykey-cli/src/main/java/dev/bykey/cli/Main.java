package dev.bykey.cli;

import dev.bykey.cli.group.QuickGroup;
import dev.bykey.cli.run.QuickRun;
import java.util.OptionalInt;

/** The entry point of {@code bykey}. */
public final class Main {
  private Main() {}

  /** Runs a command. After a success the JVM is left to wait for threads that a job started. */
  public static void main(String[] args) {
    OptionalInt quick = QuickRun.attempt(args);
    quick = quick.isPresent() ? quick : QuickGroup.attempt(args);
    int status = quick.isPresent() ? quick.getAsInt() : ByKeyCommand.execute(args);
    if (status != 0) {
      System.exit(status);
    }
  }
}
