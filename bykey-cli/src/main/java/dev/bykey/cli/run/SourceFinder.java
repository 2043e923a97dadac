package dev.bykey.cli.run;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;
import javax.tools.JavaFileManager;
import javax.tools.ToolProvider;

/** Finds the files that a job reaches, by following the names in their syntax trees. */
final class SourceFinder {
  private final JavaFileManager files;
  private final Lookups lookups;
  private final JobSource job;
  private final String jobPackage;
  private final Path directory;
  private final Path root;
  private final List<JobSource> found = new ArrayList<>();
  private final Set<String> declared = new HashSet<>();
  private final Set<String> tried = new HashSet<>();
  private final Set<String> wildcards = new TreeSet<>();
  private final Queue<CompilationUnitTree> pending = new ArrayDeque<>();

  private SourceFinder(JobSource job, String jobPackage, JavaFileManager files, Lookups lookups)
      throws IOException {
    this.files = files;
    this.lookups = lookups;
    this.job = job;
    this.jobPackage = jobPackage;
    this.directory = job.directory();
    this.root = root(directory, jobPackage);
  }

  /** The job comes first. Syntax errors are left for the compiler to report. */
  static List<JobSource> find(JobSource job, JavaFileManager files, Lookups lookups)
      throws IOException {
    CompilationUnitTree unit = parse(job, files);
    SourceFinder finder = new SourceFinder(job, packageOf(unit), files, lookups);
    finder.add(job, unit);
    while (!finder.pending.isEmpty()) {
      finder.follow(finder.pending.remove());
    }
    finder.fillUnusedPackages();
    return finder.found;
  }

  /** The directory less the package's path, or all of it if it does not end so. */
  private static Path root(Path directory, String packageName) {
    Path root = directory;
    if (SourceVersion.isName(packageName) && directory.endsWith(packageName.replace('.', '/'))) {
      for (int up = packageName.split("\\.", -1).length; up > 0; up--) {
        root = Objects.requireNonNull(root.getParent());
      }
    }
    return root;
  }

  private void add(JobSource source, CompilationUnitTree unit) {
    found.add(source);
    declared.addAll(classesOf(unit));
    pending.add(unit);
  }

  private void follow(CompilationUnitTree unit) throws IOException {
    TypeNames names = TypeNames.in(unit);
    wildcards.addAll(names.wildcards);
    for (List<String> name : names.imports) {
      reachQualified(name);
    }
    for (List<String> name : names.used) {
      boolean reached = reach(packageOf(unit), name.get(0));
      for (String wildcard : names.wildcards) {
        reached = reached || reach(wildcard, name.get(0));
      }
      if (!reached) {
        reachQualified(name);
      }
    }
  }

  /** The compiler refuses {@code import p.*} unless it is given some class of p. */
  private void fillUnusedPackages() {
    for (String name : wildcards) {
      if (SourceVersion.isName(name)
          && declared.stream()
              .noneMatch(
                  type -> type.startsWith(name + ".") && type.lastIndexOf('.') == name.length())
          && lookups.isDirectory(home(name))) {
        found.add(
            new JobSource(
                home(name).resolve("$Unused.java"), "package " + name + "; class $Unused {}"));
      }
    }
  }

  private Path home(String packageName) {
    return packageName.equals(jobPackage) ? directory : root.resolve(packageName.replace('.', '/'));
  }

  private void reachQualified(List<String> parts) throws IOException {
    for (int i = 1; i < parts.size(); i++) {
      if (reach(String.join(".", parts.subList(0, i)), parts.get(i))) {
        return;
      }
    }
  }

  /** Whether the class is one of the job's, once its file has been looked for. */
  private boolean reach(String packageName, String simpleName) throws IOException {
    String name = qualify(packageName, simpleName);
    if (!declared.contains(name) && SourceVersion.isName(name) && tried.add(name)) {
      Path home = home(packageName);
      Path file = home.resolve(simpleName + ".java");
      String text = lookups.isDirectory(home) ? lookups.text(file) : null;
      if (text != null) {
        JobSource source = new JobSource(shown(file), text);
        CompilationUnitTree unit = parse(source, files);
        List<String> classes = classesOf(unit);
        // A file too broken to show a class is taken at its name, so that its errors are reported.
        if (classes.contains(name) || (classes.isEmpty() && packageOf(unit).equals(packageName))) {
          add(source, unit);
        }
      }
    }
    return declared.contains(name);
  }

  /** Messages name a file in the way that the user named the job. */
  private Path shown(Path file) {
    return job.path().isAbsolute() ? file : Path.of("").toAbsolutePath().relativize(file);
  }

  private static CompilationUnitTree parse(JobSource source, JavaFileManager files)
      throws IOException {
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(
                    Writer.nullWriter(),
                    files,
                    null,
                    List.of("-proc:none"),
                    null,
                    List.of(new SourceFile(source)));
    return task.parse().iterator().next();
  }

  private static List<String> classesOf(CompilationUnitTree unit) {
    List<String> names = new ArrayList<>();
    for (Tree tree : unit.getTypeDecls()) {
      if (tree instanceof ClassTree type) {
        names.add(qualify(packageOf(unit), type.getSimpleName().toString()));
      }
    }
    return names;
  }

  private static String packageOf(CompilationUnitTree unit) {
    return Objects.toString(unit.getPackageName(), "");
  }

  private static String qualify(String packageName, String simpleName) {
    return packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
  }
}
