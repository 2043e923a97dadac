package dev.bykey.cli.options;

import java.io.PrintWriter;

/** Bad input to a command. The user sees its message, with no stack trace. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int EXIT_STATUS = 2;

  /** Makes a refusal whose message names the cause. */
  public Refusal(String message) {
    super(message);
  }

  /** Makes a refusal whose message names the cause. */
  public Refusal(String message, Throwable cause) {
    super(message, cause);
  }

  /** Prints the message and returns the status to exit with. */
  public int report(PrintWriter err) {
    err.println("bykey: " + getMessage());
    err.flush();
    return EXIT_STATUS;
  }
}
