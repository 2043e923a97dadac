package dev.bykey.cli.port;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first pass: it renames Spark's classes, which it tells from the user's by Java's rules for
 * imports, and deletes what only tunes Spark. A name that the user has taken is written in full.
 */
final class TypeRenamer extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Draft draft;

  /** Simple names that mean a class of the user's, or of some other library. */
  private final Set<String> taken = new HashSet<>();

  /** The qualified name of each simple one that is Spark's, or log4j's. */
  private final Map<String, String> imported = new HashMap<>();

  private final Set<String> used = new HashSet<>();

  /** {@code classes} are the qualified names of the program's top-level classes. */
  TypeRenamer(Draft draft, Set<String> classes) {
    this.draft = draft;
    CompilationUnitTree unit = draft.unit();
    String own = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    Set<String> shadowing = namesIn(own, classes);

    for (ImportTree line : unit.getImports()) {
      String name = line.getQualifiedIdentifier().toString();
      if (name.endsWith(".*")) {
        taken.addAll(namesIn(name.substring(0, name.length() - 1), classes));
      } else if (SparkNames.isSparks(name) || isLog4j(name)) {

        if (!line.isStatic()
            || !SparkNames.TYPES.containsKey(name.substring(0, name.lastIndexOf('.')))) {
          imported.put(SparkNames.simple(name), name);
        }
      } else if (!SparkNames.TYPES.containsValue(name)) {
        shadowing.add(SparkNames.simple(name));
      }
    }
    for (ImportTree line : unit.getImports()) {
      for (String name : membersOf(line)) {
        if (!shadowing.contains(SparkNames.simple(name))) {
          imported.putIfAbsent(SparkNames.simple(name), name);
        }
      }
    }
    taken.addAll(shadowing);
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
        taken.add(type.getSimpleName().toString());
        imported.remove(type.getSimpleName().toString());
        return super.visitClass(type, null);
      }
    }.scan(unit, null);
  }

  private static Set<String> namesIn(String prefix, Set<String> classes) {
    Set<String> names = new HashSet<>();
    for (String name : classes) {
      if (name.equals(prefix + SparkNames.simple(name))) {
        names.add(SparkNames.simple(name));
      }
    }
    return names;
  }

  /** The known classes that a wildcard import brings. */
  private static List<String> membersOf(ImportTree line) {
    String pattern = line.getQualifiedIdentifier().toString();
    String prefix = pattern.substring(0, pattern.length() - 1);
    if (line.isStatic() || !pattern.endsWith(".*")) {
      return List.of();
    }
    Stream<String> logging =
        isLog4j(pattern)
            ? Stream.of(prefix + "Logger", prefix + "Level", prefix + "LogManager")
            : Stream.of();
    return Stream.of(SparkNames.TYPES.keySet().stream(), SparkNames.OTHERS.stream(), logging)
        .flatMap(names -> names)
        .filter(name -> name.equals(prefix + SparkNames.simple(name)))
        .sorted()
        .toList();
  }

  private static boolean isLog4j(String name) {
    return name.startsWith("org.apache.log4j.") || name.startsWith("org.apache.logging.log4j.");
  }

  void run() {
    for (Tree type : draft.unit().getTypeDecls()) {
      scan(new TreePath(new TreePath(draft.unit()), type), null);
    }
    Set<String> written = new HashSet<>();
    for (ImportTree line : draft.unit().getImports()) {
      rewrite(line, written);
    }
  }

  private void rewrite(ImportTree line, Set<String> written) {
    String name = line.getQualifiedIdentifier().toString();
    if (!SparkNames.isSparks(name) && !isLog4j(name)) {
      return;
    }
    String owner = SparkNames.TYPES.get(name.substring(0, name.lastIndexOf('.')));
    if (line.isStatic() && owner != null && !SparkNames.TYPES.containsKey(name)) {
      draft.replace(line.getQualifiedIdentifier(), owner + "." + SparkNames.simple(name));
      return;
    }
    List<String> imports = new ArrayList<>();
    boolean stays = line.isStatic() && name.endsWith(".*");
    for (String member : name.endsWith(".*") ? membersOf(line) : List.of(name)) {
      String target = SparkNames.TYPES.get(member);
      stays |= target == null && used.contains(member);
      if (target != null
          && used.contains(member)
          && draft.shortNames.containsKey(target)
          && written.add(target)) {
        imports.add("import " + target + ";");
      }
    }
    if (stays && !isLog4j(name)) {
      draft.cannotPort(draft.start(line), name, SparkNames.adviceForType(name));
    } else if (!stays) {
      draft.replace(line, String.join(" ", imports));
    }
  }

  @Override
  public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
    String name = imported.get(identifier.getName().toString());
    if (name != null) {
      used.add(name);
      rename(identifier, name, true);
    }
    return null;
  }

  @Override
  public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
    String name = qualified(select);
    boolean isClass = Character.isUpperCase(select.getIdentifier().charAt(0));
    String owner = qualified(select.getExpression());
    if (name.endsWith(".class")
        && SparkNames.isSparks(name)
        && owner.endsWith("Serializer")
        && isNameOfClass()) {
      return null;
    } else if (SparkNames.TYPES.containsKey(name)
        || (SparkNames.isSparks(name)
            && isClass
            && Character.isLowerCase(SparkNames.simple(owner).charAt(0)))) {
      rename(select, name, false);
      return null;
    }
    return super.visitMemberSelect(select, null);
  }

  /**
   * Turns the call around {@code KryoSerializer.class}, such as {@code getName()}, into its text.
   */
  private boolean isNameOfClass() {
    TreePath select = getCurrentPath().getParentPath();
    if (select.getLeaf() instanceof MemberSelectTree getter
        && getter.getIdentifier().toString().endsWith("Name")
        && getter.getExpression() instanceof MemberSelectTree literal) {
      draft.replace(
          select.getParentPath().getLeaf(), '"' + qualified(literal.getExpression()) + '"');
      return true;
    }
    return false;
  }

  /** The whole name of a class or its member; empty for any other expression. */
  private String qualified(Tree tree) {
    if (tree instanceof MemberSelectTree select) {
      String owner = qualified(select.getExpression());
      return owner.isEmpty() ? "" : owner + "." + select.getIdentifier();
    }
    return tree instanceof IdentifierTree word
        ? imported.getOrDefault(word.getName().toString(), word.getName().toString())
        : "";
  }

  private void rename(Tree tree, String name, boolean isImported) {
    String target = SparkNames.TYPES.get(name);
    draft.usesSession |= name.endsWith(".SparkSession");
    if (target == null && !isLog4j(name)) {
      draft.cannotPort(draft.start(tree), SparkNames.simple(name), SparkNames.adviceForType(name));
    } else if (target != null && isImported && !taken.contains(SparkNames.simple(target))) {
      draft.shortNames.put(target, SparkNames.simple(target));
      draft.replace(tree, SparkNames.simple(target));
    } else if (target != null) {
      draft.replace(tree, target);
    }
  }

  /** Programs quieten Spark through log4j, which only Spark brings. */
  @Override
  public @Nullable Void visitExpressionStatement(
      ExpressionStatementTree statement, @Nullable Void unused) {
    if (statement.getExpression() instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree method
        && method.getIdentifier().toString().matches("set(Root|All)?Levels?")) {
      Tree owner =
          method.getExpression() instanceof MethodInvocationTree logger
              ? logger.getMethodSelect()
              : method;
      if (isLog4j(qualified(owner))) {
        draft.replace(
            statement, getCurrentPath().getParentPath().getLeaf() instanceof BlockTree ? "" : "{}");
        return null;
      }
    }
    return super.visitExpressionStatement(statement, null);
  }

  /** A registrator stays as an empty class, since settings name it. */
  @Override
  public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
    List<? extends Tree> interfaces = type.getImplementsClause();
    for (int i = 0; i < interfaces.size(); i++) {
      if (qualified(interfaces.get(i)).equals(SparkNames.REGISTRATOR)) {
        int start =
            i > 0
                ? draft.end(interfaces.get(i - 1))
                : interfaces.size() > 1
                    ? draft.start(interfaces.get(0))
                    : draft.text.lastIndexOf("implements", draft.start(interfaces.get(0)));
        draft.replace(
            start,
            i == 0 && interfaces.size() > 1
                ? draft.start(interfaces.get(1))
                : draft.end(interfaces.get(i)),
            "");
        for (Tree part : Stream.concat(interfaces.stream(), type.getMembers().stream()).toList()) {
          if (part instanceof MethodTree method
              && method.getName().contentEquals("registerClasses")) {
            draft.replace(method, "");
          } else if (!qualified(part).equals(SparkNames.REGISTRATOR)) {
            scan(part, null);
          }
        }
        return null;
      }
    }
    return super.visitClass(type, null);
  }
}
