package dev.bykey.cli.port;

import static dev.bykey.cli.port.SparkNames.CONF;
import static dev.bykey.cli.port.SparkNames.CONTEXT;
import static dev.bykey.cli.port.SparkNames.OPTIONAL;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A later pass: with the classes renamed, the compiler knows what each call is made on, and this
 * rewrites those that bykey spells differently. One edit may show the type of the next call, so
 * passes repeat. The last one only lists the calls that are left.
 */
final class CallRewriter extends TreePathScanner<@Nullable Void, @Nullable Void> {
  static final List<String> TUPLES =
      List.of("dev.bykey.Pair", "dev.bykey.Triple", "dev.bykey.Quadruple");
  static final List<String> PARTS = List.of("first", "second", "third", "fourth");

  /** The type of an expression that does not compile yet. */
  private static final String UNKNOWN = "";

  private static final Map<String, String> RENAMED =
      Map.of(
          CONF + ".appName",
          "setAppName",
          CONF + ".master",
          "setMaster",
          CONF + ".config",
          "set",
          OPTIONAL + ".absent",
          "empty",
          OPTIONAL + ".fromNullable",
          "ofNullable");

  /** They only tune Spark, or describe a job to its user interface. */
  private static final Set<String> DROPPED =
      Set.of(
          CONF + ".registerKryoClasses",
          CONF + ".setJars",
          CONF + ".setSparkHome",
          CONF + ".setExecutorEnv",
          CONTEXT + ".sc",
          CONTEXT + ".sparkContext",
          CONTEXT + ".setLogLevel",
          CONTEXT + ".addJar",
          CONTEXT + ".setJobDescription",
          CONTEXT + ".setJobGroup",
          CONTEXT + ".clearJobGroup");

  private final Draft draft;
  private final JavacTask task;
  private final Trees trees;
  private final boolean last;

  CallRewriter(Draft draft, JavacTask task, boolean last) {
    this.draft = draft;
    this.task = task;
    this.trees = Trees.instance(task);
    this.last = last;
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    if (!last && call.getMethodSelect() instanceof MemberSelectTree method) {
      rewrite(call, method);
    }
    return super.visitMethodInvocation(call, null);
  }

  private void rewrite(MethodInvocationTree call, MemberSelectTree method) {
    ExpressionTree receiver = method.getExpression();
    String type = typeOf(receiver);
    String name = method.getIdentifier().toString();
    String whole = type + "." + name;
    List<? extends ExpressionTree> arguments = call.getArguments();
    ExpressionTree dataset = calledOn(receiver, "partitions");
    if (RENAMED.containsKey(whole)) {
      draft.rename(method, name, Objects.requireNonNull(RENAMED.get(whole)));
    } else if (DROPPED.contains(whole)) {
      drop(call, receiver);
    } else if (whole.equals(OPTIONAL + ".or")
        && arguments.size() == 1
        && !isSupplier(arguments.get(0))) {
      draft.rename(method, name, "orElse");
    } else if (whole.equals(OPTIONAL + ".orNull")) {
      replaceFromName(call, method, "orElse(null)");
    } else if (TUPLES.contains(type) && name.equals("apply")) {
      draft.replace(draft.start(call), draft.end(method), "new " + draft.nameOf(type) + "<>");
    } else if (whole.equals(CONTEXT + ".builder") && draft.usesSession) {
      draft.replace(call, "new " + draft.nameOf(CONF) + "()");
    } else if (whole.equals(CONTEXT + ".fromSparkContext")
        || whole.equals(CONTEXT + ".toSparkContext")) {
      unwrap(call, arguments.get(0));
    } else if (whole.equals(CONTEXT + ".getOrCreate") && arguments.size() <= 1) {
      wrap(
          call,
          arguments,
          "new " + draft.nameOf(CONF) + (arguments.isEmpty() ? "(" : "().set("),
          ").getOrCreate()");
    } else if (whole.equals(CONTEXT + ".appName") || whole.equals(CONTEXT + ".master")) {
      replaceFromName(
          call,
          method,
          name.equals("master")
              ? "getConf().get(\"spark.master\", \"local[*]\")"
              : "getConf().get(\"spark.app.name\")");
    } else if (name.equals("javaRDD") || name.equals("toJavaRDD")) {
      readText(call, receiver);
    } else if (name.equals("size")
        && dataset != null
        && typeOf(dataset).startsWith("dev.bykey.rdd.")) {
      draft.replace(draft.end(dataset), draft.end(call), ".getNumPartitions()");
    }
  }

  /**
   * {@code read().textFile(path).javaRDD()}, and a context's own {@code textFile(...).toJavaRDD()}.
   */
  private void readText(MethodInvocationTree call, ExpressionTree lines) {
    ExpressionTree reader = calledOn(lines, "textFile");
    ExpressionTree session = reader == null ? null : calledOn(reader, "read");
    if (reader != null
        && session != null
        && typeOf(session).equals(CONTEXT)
        && ((MethodInvocationTree) lines).getArguments().size() == 1) {
      draft.replace(draft.end(session), draft.end(reader), "");
      drop(call, lines);
    } else if (typeOf(lines).equals("dev.bykey.rdd.Rdd")) {
      drop(call, lines);
    }
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree creation, @Nullable Void unused) {
    List<? extends ExpressionTree> arguments = creation.getArguments();
    if (!last && typeOf(creation.getIdentifier()).equals(CONTEXT)) {
      String create = draft.nameOf(CONTEXT) + ".create(";
      String first = arguments.isEmpty() ? CONF : typeOf(arguments.get(0));
      if (arguments.size() > 1) {
        boolean hasConf = arguments.size() == 3 && typeOf(arguments.get(2)).equals(CONF);
        String settings =
            hasConf
                ? ".set("
                    + draft
                        .text
                        .substring(draft.start(arguments.get(2)), draft.end(arguments.get(2)))
                        .replaceAll("\\s+", " ")
                    + ")"
                : "";
        int gapStart = draft.end(arguments.get(0));
        int gapEnd = draft.start(arguments.get(1));
        draft.replace(gapStart, gapEnd, ").setAppName(");
        wrap(
            creation,
            arguments.subList(0, 2),
            create + "new " + draft.nameOf(CONF) + "()" + settings + ".setMaster(",
            "))");
      } else if (first.equals(CONF)) {
        wrap(creation, arguments, create, ")");
      } else if (first.equals(CONTEXT)) {
        unwrap(creation, arguments.get(0));
      }
    }
    return super.visitNewClass(creation, null);
  }

  @Override
  public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
    boolean called =
        getCurrentPath().getParentPath().getLeaf() instanceof MethodInvocationTree call
            && call.getMethodSelect().equals(select);
    member(select, select.getExpression(), select.getIdentifier().toString(), called ? "" : "()");
    return super.visitMemberSelect(select, null);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
    String name = reference.getName().toString();
    String type = typeOf(reference.getQualifierExpression());
    String renamed =
        TUPLES.contains(type) && name.equals("apply") ? "new" : RENAMED.get(type + "." + name);
    if (renamed != null) {
      draft.rename(reference, name, renamed);
    } else if (type.equals(OPTIONAL) && name.equals("orNull")) {
      draft.replace(reference, "optional_ -> optional_.orElse(null)");
    } else if (!name.equals("<init>")) {
      member(reference, reference.getQualifierExpression(), name, "");
    }
    return super.visitMemberReference(reference, null);
  }

  /** Renames a tuple's part, and in the last pass lists a member that bykey's class lacks. */
  private void member(Tree tree, ExpressionTree receiver, String name, String brackets) {
    String type = typeOf(receiver);
    if (name.matches("_[1-4]") && (TUPLES.contains(type) || (last && type.equals(UNKNOWN)))) {
      draft.rename(tree, name, PARTS.get(name.charAt(1) - '1') + brackets);
    } else if (last
        && type.startsWith("dev.bykey.")
        && !name.equals("class")
        && draft.end(tree) >= 0
        && lacks(type, name)) {
      draft.cannotPort(draft.end(tree) - 1, name, SparkNames.adviceForMethod(name));
    }
  }

  private boolean lacks(String type, String name) {
    TypeElement element = task.getElements().getTypeElement(type);
    return element != null
        && task.getElements().getAllMembers(element).stream()
            .noneMatch(member -> member.getSimpleName().contentEquals(name));
  }

  /** Leaves the receiver, unless that would stand alone as a statement. */
  private void drop(MethodInvocationTree call, ExpressionTree receiver) {
    TreePath parent = getCurrentPath().getParentPath();
    boolean isCall = receiver instanceof NewClassTree || receiver instanceof MethodInvocationTree;
    if (!isCall && parent.getLeaf() instanceof ExpressionStatementTree statement) {
      draft.replace(statement, parent.getParentPath().getLeaf() instanceof BlockTree ? "" : "{}");
    } else {
      draft.replace(draft.end(receiver), draft.end(call), "");
    }
  }

  private void unwrap(Tree call, ExpressionTree argument) {
    wrap(call, List.of(argument), "", "");
  }

  /** Replaces what stands before and after the arguments. */
  private void wrap(
      Tree call, List<? extends ExpressionTree> arguments, String before, String after) {
    if (arguments.isEmpty()) {
      draft.replace(call, before + after);
    } else {
      draft.replace(draft.start(call), draft.start(arguments.get(0)), before);
      draft.replace(draft.end(arguments.get(arguments.size() - 1)), draft.end(call), after);
    }
  }

  private void replaceFromName(MethodInvocationTree call, MemberSelectTree method, String text) {
    draft.replace(draft.end(method) - method.getIdentifier().length(), draft.end(call), text);
  }

  /** The receiver, if the tree is a call of this method. */
  private static @Nullable ExpressionTree calledOn(Tree tree, String name) {
    return tree instanceof MethodInvocationTree call
            && call.getMethodSelect() instanceof MemberSelectTree method
            && method.getIdentifier().contentEquals(name)
        ? method.getExpression()
        : null;
  }

  /** The JDK's {@code Optional} has an {@code or} too, which takes one. */
  private boolean isSupplier(ExpressionTree argument) {
    return argument instanceof LambdaExpressionTree
        || argument instanceof MemberReferenceTree
        || typeOf(argument).equals("java.util.function.Supplier");
  }

  private String typeOf(Tree tree) {
    TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
    if (type == null || type.getKind() == TypeKind.ERROR || type.getKind() == TypeKind.NONE) {
      return UNKNOWN;
    }
    return type.getKind() == TypeKind.DECLARED || type.getKind() == TypeKind.TYPEVAR
        ? task.getTypes().erasure(type).toString()
        : type.getKind().name();
  }
}
