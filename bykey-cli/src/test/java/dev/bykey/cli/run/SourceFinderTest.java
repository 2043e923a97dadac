package dev.bykey.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.JavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFinderTest {
  @TempDir Path root;

  private Path write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    return Files.writeString(root.resolve(file), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      package a; class Job { Near n; }                                     | Near
      package a; class Job extends Near {}                                 | Near
      package a; @Near class Job {}                                        | Near
      package a; class Job { Object o = (Near) null; }                     | Near
      package a; class Job { Runnable r = Near::new; }                     | Near
      package a; class Job { List<? extends Near[]> n; }                   | Near
      package a; class Job { Near Near = Near.of(); }                      | Near
      package a; class Job { int i = b.c.Far.Inner.I; }                    | Far Next
      package a; import b.c.Far; class Job {}                              | Far Next
      package a; import static b.c.Far.*; class Job {}                     | Far Next
      package a; import b.c.*; class Job { Next n; }                       | Next
      package a; class Job { class A { class Near {} } Near n; }           | Near
      package elsewhere; class Job { Stray s; Near n; }                    | Stray
      package a; class Job { Stray s; }                                    |
      package a; import b.c.*; class Job { String s = "Near"; /* Far */ }  | $Unused
      package a; import other.Near; class Job { Near n; }                  |
      package a; class Job { Near n; record Near() {} }                    |
      package a; class Job { Near n; } class Near {}                       |
      package a; class Job<Near> { Near n; }                               |
      package a; class Job { int f(String Near) { return Near.length(); } } |
      package a; class Job { int i = Near(other.Near); }                   |
      package ; import ; class Job { a.                                    |
      """)
  void findsWhatTheJobReaches(String job, String expected) throws IOException {
    write("a/Near.java", "package a; class Near { Job job; }");
    write("a/Stray.java", "package elsewhere; class Stray {}");
    write("b/c/Far.java", "package b.c; public class Far { Next next; }");
    write("b/c/Next.java", "package b.c; public class Next {}");
    JobSource source = new JobSource(write("a/Job.java", job), job);

    try (JavaFileManager files =
        ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null)) {
      assertThat(SourceFinder.find(source, files, new Lookups()))
          .map(file -> file.fileName().replace(".java", ""))
          .isEqualTo(List.of((expected == null ? "Job" : "Job " + expected).split(" ", -1)));
    }
  }
}
