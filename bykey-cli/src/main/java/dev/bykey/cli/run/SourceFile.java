package dev.bykey.cli.run;

import dev.bykey.formats.internal.records.Kind;
import javax.tools.SimpleJavaFileObject;

/** A source as the compiler takes it. Its public class need not be named after its file. */
final class SourceFile extends SimpleJavaFileObject {
  private final JobSource source;

  SourceFile(JobSource source) {
    super(source.path().toUri(), Kind.SOURCE);
    this.source = source;
  }

  @Override
  public String getName() {
    return source.path().toString();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return source.text();
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && !simpleName.endsWith("-info");
  }
}
