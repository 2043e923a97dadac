package dev.bykey.porting;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Ports, compiles and runs single source files. */
final class Porting {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  private Porting() {}

  /** What the renaming script makes of a program for Spark. */
  static String renamed(Path source) throws IOException, InterruptedException {
    Process script =
        new ProcessBuilder(
                CHECKOUT.resolve("scripts/port-from-spark").toString(), source.toString())
            .redirectError(Redirect.INHERIT)
            .start();
    String ported = new String(script.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(script.waitFor()).isZero();
    assertThat(ported).doesNotContain("org.apache.spark", "scala.");
    return ported;
  }

  /** One of this package's programs for Spark, renamed and compiled into the unnamed package. */
  static Class<?> ported(Class<?> program, Path work) throws Exception {
    String source =
        renamed(Path.of("src/test/java", program.getName().replace('.', '/') + ".java"));
    return compile(program.getSimpleName(), source.replaceFirst("package .*;", ""), work);
  }

  /** Leaves the source and its classes in {@code work}. */
  static Class<?> compile(String name, String source, Path work) throws Exception {
    Path file = Files.writeString(Files.createDirectories(work).resolve(name + ".java"), source);
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    String classPath = System.getProperty("java.class.path");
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
