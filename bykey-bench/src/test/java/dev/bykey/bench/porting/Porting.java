package dev.bykey.bench.porting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bykey.cli.port.Porter;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Ports, compiles and runs single source files. */
final class Porting {
  private Porting() {}

  /** One of this package's programs for Spark, ported and compiled into the unnamed package. */
  static Class<?> ported(Class<?> program, Path work) throws Exception {
    Path source = Path.of("src/test/java", program.getName().replace('.', '/') + ".java");
    String classPath = System.getProperty("java.class.path");
    Porter.Ported ported =
        Porter.port(List.of(new Porter.Source(source, Files.readString(source))), classPath).get(0);
    assertThat(ported.problems()).isEmpty();
    assertThat(ported.text()).doesNotContain("org.apache.spark", "scala.");
    String name = program.getSimpleName();
    Path file =
        Files.writeString(
            work.resolve(name + ".java"), ported.text().replaceFirst("package .*;", ""));
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                messages,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                classPath,
                file.toString());
    assertThat(status).withFailMessage(messages::toString).isZero();
    return new URLClassLoader(new URL[] {work.toUri().toURL()}, Porting.class.getClassLoader())
        .loadClass(name);
  }

  /** What a program prints. */
  static String output(Class<?> program, String... arguments) throws Exception {
    PrintStream usual = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      withLoaderOf(
          program,
          () -> program.getMethod("main", String[].class).invoke(null, (Object) arguments));
    } finally {
      System.setOut(usual);
    }
    return printed.toString(StandardCharsets.UTF_8);
  }

  static <T> T withLoaderOf(Class<?> program, Callable<T> work) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(program.getClassLoader());
    try {
      return work.call();
    } finally {
      thread.setContextClassLoader(usual);
    }
  }
}
