package dev.bykey.samples;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@code java} block of a Markdown page: a whole class with a main method, or statements that may
 * use {@code ByKey ctx}. A {@code text} block straight after it is what it must print.
 */
record Sample(String page, int line, String code, Optional<String> output) {
  private static final Pattern BLOCK =
      Pattern.compile(
          "^( *)```java *\\n(.*?)^ *``` *$(?:\\s*^ *```text *\\n(.*?)^ *``` *$)?",
          Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern WHOLE_CLASS =
      Pattern.compile("\\bclass (\\w+)(?=.*\\bstatic void main\\()", Pattern.DOTALL);
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;");
  private static final String USUAL_IMPORTS =
      Stream.of("", ".function", ".aggregate", ".rdd", ".io", ".formats", ".metrics", ".spark")
          .map(suffix -> "import dev.bykey" + suffix + ".*; ")
          .collect(
              Collectors.joining(
                  "", "import java.math.*; import java.time.*; import java.util.*; ", ""));

  static List<Sample> in(String page, String markdown) {
    String text = markdown.replace("\r\n", "\n");
    return BLOCK.matcher(text).results().map(block -> of(page, text, block)).toList();
  }

  private static Sample of(String page, String text, MatchResult block) {
    int line = (int) text.substring(0, block.start(2)).lines().count();
    int margin = block.group(1).length();
    Optional<String> output = Optional.ofNullable(block.group(3)).map(out -> out.indent(-margin));
    return new Sample(page, line, block.group(2).indent(-margin), output);
  }

  /** Each sample has a package of its own, so that pages can reuse a class's name. */
  private String packageName() {
    return page.replaceAll("\\W", "_") + "_" + line;
  }

  String mainClass() {
    Matcher whole = WHOLE_CLASS.matcher(code);
    return packageName() + "." + (whole.find() ? whole.group(1) : "Sample");
  }

  /** A compilation unit whose line numbers are those of the page. */
  String source() {
    String start = "package " + packageName() + "; ";
    String padding = "\n".repeat(line);
    if (WHOLE_CLASS.matcher(code).find()) {
      return start + padding + code.replaceFirst("(?m)^package .*;", "");
    }
    return start
        + USUAL_IMPORTS
        + IMPORT.matcher(code).results().map(MatchResult::group).collect(Collectors.joining())
        + "public class Sample { public static void main(String[] args) throws Exception {"
        + (code.contains("ByKey ctx") ? "{" : "try (ByKey ctx = ByKey.create()) {")
        + padding
        + IMPORT.matcher(code).replaceAll("")
        + "}}}";
  }

  @Override
  public String toString() {
    return page + ":" + line;
  }
}
