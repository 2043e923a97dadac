package dev.bykey.internal.data.types;

/** A class whose objects cannot be written. */
public final class OpaqueType extends Type {
  private final String reason;

  private OpaqueType(Class<?> javaClass, String reason) {
    super(javaClass, Identity.LATE);
    this.reason = reason;
  }

  static Type create(Class<?> javaClass, String reason) {
    return new OpaqueType(javaClass, reason);
  }

  public static Type ofLambda(Class<?> lambda) {
    return create(lambda, "this lambda is not Serializable; use a class or cast it");
  }

  @Override
  public void write(Object value, ValueWriter out) {
    throw failure(javaClass, reason, null);
  }

  @Override
  public Object read(ValueReader in) {
    throw failure(javaClass, reason, null);
  }

  public String reason() {
    return reason;
  }
}
