package dev.bykey.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.bykey.cli.options.UsageException;
import dev.bykey.cli.port.Porter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a job and the files that it reaches in memory, after porting them if need be. */
final class JobCompiler {
  // Indy string concatenation would cost each run tens of milliseconds.
  private static final List<String> OPTIONS =
      List.of("-g", "-proc:none", "-implicit:none", "-XDstringConcat=inline");

  /** The class files by binary name, the class to start, and what they were made from. */
  record Output(
      Map<String, byte[]> classes,
      String mainClass,
      List<String> fileNames,
      boolean ported,
      Lookups lookups) {}

  private JobCompiler() {}

  static Output compile(JobSource job, ClassPath classPath, boolean mayPort) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager standard = compiler.getStandardFileManager(null, null, UTF_8);
    try (ClassFiles files = new ClassFiles(standard)) {
      standard.setLocation(StandardLocation.CLASS_PATH, classPath.entries());
      standard.setLocation(StandardLocation.SOURCE_PATH, List.of());
      Lookups lookups = new Lookups();
      List<JobSource> written = SourceFinder.find(job, files, lookups);
      boolean ported =
          mayPort && written.stream().anyMatch(file -> Porter.isSparkProgram(file.text()));
      List<JobSource> sources = ported ? port(written, classPath) : written;
      StringWriter messages = new StringWriter();
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  messages,
                  files,
                  null,
                  OPTIONS,
                  null,
                  sources.stream().map(SourceFile::new).toList());
      MainClasses mains = new MainClasses(job);
      task.addTaskListener(mains);
      if (!task.call()) {
        throw new UsageException(
            job.path()
                + " does not compile"
                + (ported ? " once ported from Spark\n" : "\n")
                + withWrittenLines(messages.toString(), written, sources).strip());
      }
      return new Output(
          files.classes,
          mains.choose(),
          written.stream().map(JobSource::fileName).toList(),
          ported,
          lookups);
    }
  }

  private static List<JobSource> port(List<JobSource> sources, ClassPath classPath) {
    List<Porter.Ported> ported =
        Porter.port(
            sources.stream().map(file -> new Porter.Source(file.path(), file.text())).toList(),
            classPath.joined());
    List<String> problems = ported.stream().flatMap(file -> file.problems().stream()).toList();
    if (!problems.isEmpty()) {
      throw new UsageException(
          sources.get(0).path()
              + " cannot be ported from Spark; change these lines, or run it on Spark with --master\n"
              + String.join("\n", problems));
    }
    return ported.stream().map(file -> new JobSource(file.path(), file.text())).toList();
  }

  /** Where the compiler quotes a ported line, shows the user's own, without the caret under it. */
  private static String withWrittenLines(
      String messages, List<JobSource> written, List<JobSource> compiled) {
    for (int file = 0; file < written.size(); file++) {
      List<String> before = written.get(file).text().lines().toList();
      List<String> after = compiled.get(file).text().lines().toList();
      for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
        String place = written.get(file).path() + ":" + (i + 1) + ": ";
        if (!before.get(i).equals(after.get(i)) && messages.contains(place)) {
          messages =
              messages.replaceAll(
                  "(?m)^("
                      + Pattern.quote(place)
                      + ".*\\R)"
                      + Pattern.quote(after.get(i))
                      + "\\R\\s*\\^",
                  "$1" + Matcher.quoteReplacement(before.get(i)));
        }
      }
    }
    return messages;
  }

  private static final class ClassFiles extends ForwardingJavaFileManager<JavaFileManager> {
    final Map<String, byte[]> classes = new TreeMap<>();

    ClassFiles(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject source) {
      return new SimpleJavaFileObject(source.toUri(), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(className, toByteArray());
            }
          };
        }
      };
    }
  }

  /** Notes the top-level classes of the job's own file that have a main method. */
  private static final class MainClasses implements TaskListener {
    private final List<String> names = new ArrayList<>();
    private final JobSource source;

    MainClasses(JobSource source) {
      this.source = source;
    }

    @Override
    public void finished(TaskEvent event) {
      TypeElement type = event.getTypeElement();
      if (event.getKind() == TaskEvent.Kind.ANALYZE
          && event.getSourceFile().toUri().equals(source.path().toUri())
          && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
              .anyMatch(MainClasses::isMain)) {
        names.add(type.getQualifiedName().toString());
      }
    }

    private static boolean isMain(ExecutableElement method) {
      return method.getSimpleName().contentEquals("main")
          && method.getModifiers().contains(Modifier.STATIC)
          && method.getParameters().size() == 1
          && method
              .getParameters()
              .get(0)
              .asType()
              .toString()
              .matches("java.lang.String(\\[]|\\.{3})");
    }

    /** Prefers the class that is named after the file, then the first. */
    String choose() {
      if (names.isEmpty()) {
        throw new UsageException(
            source.path() + " has no class with a static main(String[]) method");
      }
      return names.stream()
          .filter(name -> ("." + name + ".java").endsWith("." + source.fileName()))
          .findFirst()
          .orElse(names.get(0));
    }
  }
}
