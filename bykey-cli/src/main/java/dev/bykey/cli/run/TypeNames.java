package dev.bykey.cli.run;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.PackageTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names by which one file may mean the classes of other files. */
final class TypeNames extends TreePathScanner<@Nullable Void, @Nullable Void> {
  /** What is imported by name, and the classes whose members are. */
  final List<List<String>> imports = new ArrayList<>();

  /** What stands before {@code .*} in an import. */
  final List<String> wildcards = new ArrayList<>();

  /** Dotted names in the code, whose first part the file neither declares nor imports by name. */
  final Set<List<String>> used = new LinkedHashSet<>();

  private final Set<String> imported = new HashSet<>();

  private TypeNames() {}

  static TypeNames in(CompilationUnitTree unit) {
    TypeNames names = new TypeNames();
    names.scan(unit, null);
    return names;
  }

  @Override
  public @Nullable Void visitPackage(PackageTree tree, @Nullable Void unused) {
    return null;
  }

  @Override
  public @Nullable Void visitImport(ImportTree tree, @Nullable Void unused) {
    List<String> parts = List.of(tree.getQualifiedIdentifier().toString().split("\\.", -1));
    List<String> owner = parts.subList(0, parts.size() - 1);
    String last = parts.get(owner.size());
    if (last.equals("*")) {
      imports.add(owner);
      wildcards.add(String.join(".", owner));
    } else {
      imports.add(parts);
      imported.add(last);
    }
    return null;
  }

  @Override
  public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
    String name = tree.getName().toString();
    TreePath above = getCurrentPath().getParentPath();
    Tree parent = above.getLeaf();
    boolean isQualifier =
        parent instanceof MemberSelectTree || parent instanceof MemberReferenceTree;
    List<String> parts = new ArrayList<>(List.of(name));
    Tree whole = tree;
    while (above.getLeaf() instanceof MemberSelectTree select) {
      parts.add(select.getIdentifier().toString());
      whole = select;
      above = above.getParentPath();
    }
    boolean isType = isType(whole, above.getLeaf()) || parts.contains("class");
    if ((isType || isQualifier) && !imported.contains(name) && !isDeclared(name, !isType)) {
      used.add(parts);
    }
    return null;
  }

  /** Whether only a type can stand where the name does. */
  private static boolean isType(Tree name, Tree parent) {
    return switch (parent.getKind()) {
      case VARIABLE -> name.equals(((VariableTree) parent).getType());
      case NEW_CLASS -> name.equals(((NewClassTree) parent).getIdentifier());
      case NEW_ARRAY -> name.equals(((NewArrayTree) parent).getType());
      case TYPE_CAST -> name.equals(((TypeCastTree) parent).getType());
      case INSTANCE_OF -> name.equals(((InstanceOfTree) parent).getType());
      case METHOD_INVOCATION -> ((MethodInvocationTree) parent).getTypeArguments().contains(name);
      case ANNOTATION, TYPE_ANNOTATION ->
          name.equals(((AnnotationTree) parent).getAnnotationType());
      case METHOD,
          PARAMETERIZED_TYPE,
          ARRAY_TYPE,
          ANNOTATED_TYPE,
          UNION_TYPE,
          INTERSECTION_TYPE,
          TYPE_PARAMETER,
          EXTENDS_WILDCARD,
          SUPER_WILDCARD ->
          true;
      // By name, since record patterns are newer than Java 17.
      default ->
          parent instanceof ClassTree || parent.getKind().name().equals("DECONSTRUCTION_PATTERN");
    };
  }

  private boolean isDeclared(String name, boolean orVariable) {
    for (Tree scope : getCurrentPath()) {
      if (declarations(scope).anyMatch(member -> declares(member, name, orVariable))) {
        return true;
      }
    }
    return false;
  }

  private static Stream<? extends Tree> declarations(Tree scope) {
    if (scope instanceof ClassTree type) {
      return Stream.concat(type.getTypeParameters().stream(), type.getMembers().stream());
    } else if (scope instanceof MethodTree method) {
      return Stream.concat(method.getTypeParameters().stream(), method.getParameters().stream());
    } else if (scope instanceof LambdaExpressionTree lambda) {
      return lambda.getParameters().stream();
    }
    return scope instanceof BlockTree block ? block.getStatements().stream() : Stream.empty();
  }

  private static boolean declares(Tree tree, String name, boolean orVariable) {
    return (tree instanceof ClassTree type && type.getSimpleName().contentEquals(name))
        || (tree instanceof TypeParameterTree parameter && parameter.getName().contentEquals(name))
        || (orVariable
            && tree instanceof VariableTree variable
            && variable.getName().contentEquals(name));
  }
}
