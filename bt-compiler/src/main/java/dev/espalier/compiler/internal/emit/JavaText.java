package dev.espalier.compiler.internal.emit;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Makes users' text safe to stand in Java source. */
public final class JavaText {
  private static final int MAX_COMMENT = 200;

  /** What may end a line, for a compiler or a reader. */
  static final Pattern LINE_BREAKING = Pattern.compile("[\\p{Cc}\\u2028\\u2029]");

  private static final Pattern IMPORT = Pattern.compile("\nimport java\\.lang\\.(\\w+);");

  private JavaText() {}

  /** For a line comment, where even an escaped line break would turn the rest into code. */
  static String comment(String text) {
    String cut = text.length() > MAX_COMMENT ? text.substring(0, MAX_COMMENT) + "..." : text;
    return LINE_BREAKING.matcher(cut).replaceAll(" ").replace("\\", "\\\\");
  }

  /** A string or character literal. */
  static String quoted(String text, char quote) {
    StringBuilder out = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == quote || c == '\\') {
        out.append('\\').append(c);
      } else if (c == '\n') {
        out.append("\\n");
      } else if (c < ' ') {
        out.append(String.format("\\%03o", (int) c));
      } else {
        // At once, because JavaPoet takes some characters beyond ASCII for line breaks.
        appendAscii(c, out);
      }
    }
    return out.append(quote).toString();
  }

  /** Source that reads the same in whatever encoding the build uses. */
  public static String ascii(String source) {
    StringBuilder out = new StringBuilder(source.length());
    for (int i = 0; i < source.length(); i++) {
      appendAscii(source.charAt(i), out);
    }
    return out.toString();
  }

  /**
   * Drops the imports from {@code java.lang}, but those whose names the source's own package has
   * taken.
   */
  public static String withoutNeedlessImports(String source, Predicate<String> isTaken) {
    return IMPORT.matcher(source).replaceAll(line -> isTaken.test(line.group(1)) ? "$0" : "");
  }

  private static void appendAscii(char c, StringBuilder out) {
    if (c < 0x7f) {
      out.append(c);
    } else {
      out.append(String.format("\\u%04x", (int) c));
    }
  }

  /** Whether a class can have this simple name. */
  public static boolean isClassName(String name) {
    return SourceVersion.isIdentifier(name)
        && !SourceVersion.isKeyword(name)
        && !Set.of("var", "yield", "record", "sealed", "permits").contains(name);
  }
}
