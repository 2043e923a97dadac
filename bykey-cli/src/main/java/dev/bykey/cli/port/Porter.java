package dev.bykey.cli.port;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.bykey.cli.options.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Ports source from Spark's Java RDD API to bykey's, with the JDK's compiler and without Spark. It
 * changes only the names and calls that differ, so comments, layout and line numbers stay.
 */
public final class Porter {
  /** Each pass gets at least one call further along a chain that did not compile. */
  private static final int MOST_PASSES = 50;

  /** A file and its text. */
  public record Source(Path path, String text) {}

  /** Each problem names a line, which is left as it was, and says what to use instead. */
  public record Ported(Path path, String text, List<String> problems) {}

  private final List<Draft> drafts = new ArrayList<>();
  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
  private final StandardJavaFileManager files;
  private final List<String> options;

  private Porter(String classPath) {
    if (compiler == null) {
      throw new UsageException(
          System.getProperty("java.home") + " has no compiler; set JAVA_HOME to a JDK");
    }
    files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    options =
        List.of(
            "-proc:none",
            "-implicit:none",
            "-Xprefer:source",
            "-sourcepath",
            "",
            "-cp",
            classPath,
            "-XDshould-stop.ifError=FLOW");
  }

  /** Whether a file imports Spark's API, or names it in full, and does not import bykey's. */
  public static boolean isSparkProgram(String text) {
    if (!text.contains("org.apache.spark") && !text.contains("scala")) {
      return false;
    }
    Porter porter = new Porter("");
    Draft draft = new Draft(Path.of("Job.java"), text);
    porter.drafts.add(draft);
    porter.parse(List.of());
    boolean[] namesSpark = {false};
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
        String name = select.getIdentifier().toString();
        namesSpark[0] |=
            (name.equals("spark") && select.toString().equals("org.apache.spark"))
                || (name.startsWith("Tuple") && select.toString().startsWith("scala."));
        return super.visitMemberSelect(select, null);
      }
    }.scan(draft.unit(), null);
    return namesSpark[0]
        && draft.unit().getImports().stream()
            .noneMatch(line -> line.getQualifiedIdentifier().toString().startsWith("dev.bykey."));
  }

  /** Ports a program's files together. The class path has bykey and the program's libraries. */
  public static List<Ported> port(List<Source> sources, String classPath) {
    Porter porter = new Porter(classPath);
    sources.forEach(source -> porter.drafts.add(new Draft(source.path, source.text)));
    try (porter.files) {
      if (!sources.isEmpty() && porter.renameTypes()) {
        for (int pass = 0; pass < MOST_PASSES && porter.rewriteCalls(false); pass++) {}
        porter.rewriteCalls(true);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return porter.drafts.stream().map(Draft::finish).toList();
  }

  /** Returns whether anything was Spark's. */
  private boolean renameTypes() {
    parse(List.of());
    for (Diagnostic<? extends JavaFileObject> error : errors.getDiagnostics()) {
      if (error.getKind() == Diagnostic.Kind.ERROR && error.getSource() instanceof Draft draft) {
        draft.problems.putIfAbsent(
            error.getLineNumber(), "this is not Java: " + error.getMessage(Locale.ROOT));
      }
    }
    Set<String> classes = new HashSet<>();
    for (Draft draft : drafts) {
      String prefix =
          draft.unit().getPackageName() == null ? "" : draft.unit().getPackageName() + ".";
      for (Tree tree : draft.unit().getTypeDecls()) {
        if (tree instanceof ClassTree type) {
          classes.add(prefix + type.getSimpleName());
        }
      }
    }
    drafts.forEach(draft -> new TypeRenamer(draft, classes).run());
    return applyEdits();
  }

  private boolean rewriteCalls(boolean last) throws IOException {
    JavacTask task = parse(tuplesWithScalasNames());
    task.analyze();
    drafts.forEach(draft -> new CallRewriter(draft, task, last).scan(draft.unit(), null));
    return applyEdits();
  }

  /** With these in place of bykey's own, a chain of lambdas over tuples compiles in one pass. */
  private static List<Draft> tuplesWithScalasNames() {
    List<Draft> tuples = new ArrayList<>();
    for (String tuple : CallRewriter.TUPLES) {
      String name = SparkNames.simple(tuple);
      StringJoiner types = new StringJoiner(", ");
      StringJoiner parameters = new StringJoiner(", ");
      StringBuilder members = new StringBuilder();
      for (int i = 1; i <= tuples.size() + 2; i++) {
        types.add("T" + i);
        parameters.add("T" + i + " part" + i);
        members.append(
            "public T%d _%1$d; public native T%1$d _%1$d(); public native T%1$d %s();"
                .formatted(i, CallRewriter.PARTS.get(i - 1)));
      }
      if (tuples.isEmpty()) {
        members.append(
            "public native Pair<T2, T1> swap(); public static native <A, B> Pair<A, B> of(A a, B b);");
      }
      tuples.add(
          new Draft(
              Path.of(name + ".java"),
              "package dev.bykey; public class %s<%s> implements java.io.Serializable { public %1$s(%s) {} %s }"
                  .formatted(name, types, parameters, members)));
    }
    return tuples;
  }

  private JavacTask parse(List<Draft> more) {
    List<Draft> all = new ArrayList<>(drafts);
    all.addAll(more);
    JavacTask task =
        (JavacTask) compiler.getTask(Writer.nullWriter(), files, errors, options, null, all);
    try {
      Iterator<Draft> each = all.iterator();
      for (CompilationUnitTree unit : task.parse()) {
        each.next().parsedAs(unit, Trees.instance(task).getSourcePositions());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return task;
  }

  private boolean applyEdits() {
    boolean changed = false;
    for (Draft draft : drafts) {
      changed |= draft.applyEdits();
    }
    return changed;
  }
}
