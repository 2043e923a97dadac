package dev.bykey.cli.port;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import dev.bykey.formats.internal.records.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/** A file on its way. No edit adds or removes a line, so each line keeps its number. */
final class Draft extends SimpleJavaFileObject {
  private static final Pattern KEPT =
      Pattern.compile(
          "(?s)\"\"\".*?\"\"\"|\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'|(//[^\\r\\n]*|/\\*.*?\\*/|\\r|\\n)");

  private record Edit(int end, String text) {}

  final Path path;
  String text;

  /** By line. */
  final TreeMap<Long, String> problems = new TreeMap<>();

  /** How to name a class of bykey's here, where that is not by its qualified name. */
  final Map<String, String> shortNames = new HashMap<>();

  /** Whether {@code builder()} is a session's here, and not bykey's own. */
  boolean usesSession;

  private final String original;
  private final TreeMap<Integer, Edit> edits = new TreeMap<>();
  private @Nullable CompilationUnitTree unit;
  private @Nullable SourcePositions positions;

  Draft(Path path, String text) {
    super(path.toUri(), Kind.SOURCE);
    this.path = path;
    this.original = text;
    this.text = text;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && !simpleName.endsWith("-info");
  }

  void parsedAs(CompilationUnitTree tree, SourcePositions places) {
    unit = tree;
    positions = places;
  }

  CompilationUnitTree unit() {
    return Objects.requireNonNull(unit);
  }

  int start(Tree tree) {
    return (int) Objects.requireNonNull(positions).getStartPosition(unit(), tree);
  }

  /** Negative for a tree that the compiler made up, such as the type of a {@code var}. */
  int end(Tree tree) {
    return (int) Objects.requireNonNull(positions).getEndPosition(unit(), tree);
  }

  String nameOf(String type) {
    return shortNames.getOrDefault(type, type);
  }

  void replace(Tree tree, String replacement) {
    replace(start(tree), end(tree), replacement);
  }

  /** Replaces the name that ends a selection or a method reference. */
  void rename(Tree member, CharSequence name, String replacement) {
    replace(end(member) - name.length(), end(member), replacement);
  }

  /** Comments and line breaks in the range stay. An edit within an earlier one is dropped. */
  void replace(int start, int end, String replacement) {
    Map.Entry<Integer, Edit> before = edits.lowerEntry(Math.max(end, start + 1));
    if (end < 0 || (before != null && before.getValue().end > start)) {
      return;
    }
    StringBuilder kept = new StringBuilder(replacement);
    for (Matcher part = KEPT.matcher(text).region(start, end); part.find(); ) {
      String found = part.group(1) != null ? part.group(1) : part.group().replaceAll("[^\r\n]", "");
      kept.append(found);
      int indent = part.end();
      while (found.equals("\n")
          && indent < end
          && (text.charAt(indent) == ' ' || text.charAt(indent) == '\t')) {
        kept.append(text.charAt(indent++));
      }
    }
    edits.put(start, new Edit(end, kept.toString()));
  }

  void cannotPort(int position, String what, String advice) {
    problems.putIfAbsent(
        unit().getLineMap().getLineNumber(position), what + " cannot be ported: " + advice);
  }

  /** Returns whether there were any edits. */
  boolean applyEdits() {
    StringBuilder changed = new StringBuilder();
    int at = 0;
    for (Map.Entry<Integer, Edit> edit : edits.entrySet()) {
      changed.append(text, at, edit.getKey()).append(edit.getValue().text);
      at = edit.getValue().end;
    }
    String before = text;
    text = changed.append(text, at, text.length()).toString();
    edits.clear();
    return !text.equals(before);
  }

  /** Lines with problems are as they were. Those that were emptied lose their indent. */
  Porter.Ported finish() {
    String afterBreak = "(?<=\n)|(?<=\r)(?!\n)";
    String[] lines = text.split(afterBreak, -1);
    String[] before = original.split(afterBreak, -1);
    for (int i = 0; i < Math.min(lines.length, before.length); i++) {
      if (problems.containsKey(i + 1L)) {
        lines[i] = before[i];
      } else if (lines[i].isBlank() && !before[i].isBlank()) {
        lines[i] = lines[i].replaceAll("[ \t]", "");
      }
    }
    List<String> listed = new ArrayList<>();
    problems.forEach((line, problem) -> listed.add(path + ":" + line + ": " + problem));
    return new Porter.Ported(path, String.join("", lines), listed);
  }
}
