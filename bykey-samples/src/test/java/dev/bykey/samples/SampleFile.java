package dev.bykey.samples;

import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** Shows the compiler a sample under the name of its page. */
final class SampleFile extends SimpleJavaFileObject {
  private final Sample sample;

  SampleFile(Sample sample) {
    super(URI.create("sample:///" + sample.mainClass() + ".java"), Kind.SOURCE);
    this.sample = sample;
  }

  @Override
  public String getName() {
    return sample.page();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return sample.source();
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return !simpleName.endsWith("-info");
  }
}
