package dev.bykey.internal.exec.fold;

/** Says which group's fold threw, so that the error can name its key. */
public final class FoldFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final int id;

  FoldFailure(int id, Throwable cause) {
    super(null, cause, false, false);
    this.id = id;
  }
}
