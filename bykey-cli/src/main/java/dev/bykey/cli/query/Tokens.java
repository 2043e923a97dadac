package dev.bykey.cli.query;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A cursor over the value of a flag. */
final class Tokens {
  private static final List<String> KEYWORDS =
      List.of("as", "and", "or", "not", "is", "in", "like", "between", "distinct");

  private final String flag;
  final String text;
  int at;

  Tokens(String flag, String text) {
    this.flag = flag;
    this.text = text;
  }

  Place place() {
    skipSpaces();
    return new Place(flag, text, at);
  }

  boolean atEnd() {
    skipSpaces();
    return at == text.length();
  }

  boolean isAt(String symbol) {
    skipSpaces();
    return text.startsWith(symbol, at);
  }

  boolean take(String symbol) {
    boolean found = isAt(symbol);
    at += found ? symbol.length() : 0;
    return found;
  }

  void expect(String symbol, String description) {
    if (!take(symbol)) {
      throw place().expected(description);
    }
  }

  /** In any letter case. */
  boolean takeWord(String word) {
    skipSpaces();
    boolean found =
        text.regionMatches(true, at, word, 0, word.length()) && !continuesWord(at + word.length());
    at += found ? word.length() : 0;
    return found;
  }

  /** Letters, digits and dots; empty if there are none. */
  String word() {
    skipSpaces();
    int start = at;
    while (continuesWord(at)) {
      at++;
    }
    return text.substring(start, at);
  }

  /** The longest of these names that stands here, as it is written; empty if none does. */
  String longestOf(Collection<String> names) {
    int length = 0;
    for (String name : names) {
      int end = at + name.length();
      if (name.length() > length
          && text.regionMatches(true, at, name, 0, name.length())
          && !(continuesWord(end - 1) && continuesWord(end))) {
        length = name.length();
      }
    }
    return text.substring(at, at + length);
  }

  /** Null unless a number stands here. */
  @Nullable String number() {
    int start = at;
    int end = afterDigits(start);
    int digits = end - start;
    if (text.startsWith(".", end)) {
      end = afterDigits(end + 1);
      digits = end - start - 1;
    }
    if (text.regionMatches(true, end, "e", 0, 1)) {
      int first =
          text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? end + 2 : end + 1;
      end = afterDigits(first) > first ? afterDigits(first) : end;
    }
    if (digits == 0 || continuesWord(end)) {
      return null;
    }
    at = end;
    return text.substring(start, end);
  }

  /** What follows an opening quote. A doubled one stands for itself. */
  String restOfQuoted(String quote) {
    StringBuilder quoted = new StringBuilder();
    for (int end; (end = text.indexOf(quote, at)) >= 0; at++) {
      quoted.append(text, at, end);
      at = end + 1;
      if (!text.startsWith(quote, at)) {
        return quoted.toString();
      }
      quoted.append(quote);
    }
    at = text.length();
    throw place().expected("a closing quote");
  }

  /**
   * The text up to the next comma or closing bracket that is outside brackets, which stays unread.
   */
  String item() {
    skipSpaces();
    int end = at;
    for (int depth = 0; end < text.length(); end++) {
      char c = text.charAt(end);
      if (depth == 0 && (c == ',' || c == ')')) {
        break;
      }
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    }
    return text.substring(at, end).strip();
  }

  /** Whether an item can only be a name: one word, or several of which none is SQL's. */
  static boolean isOnlyWords(String item) {
    Tokens tokens = new Tokens("", item);
    boolean keyword = false;
    int words = 0;
    for (String word = tokens.word(); !word.isEmpty(); word = tokens.word()) {
      words++;
      keyword = keyword || KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
    }
    return tokens.atEnd() && (words == 1 || (words > 1 && !keyword));
  }

  private int afterDigits(int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }

  private boolean continuesWord(int index) {
    return index < text.length()
        && (Character.isJavaIdentifierPart(text.charAt(index)) || text.charAt(index) == '.');
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }
}
