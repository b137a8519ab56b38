package dev.espalier.processor.emit;

/** Makes users' text safe to stand in Java source. */
public final class JavaText {
  private static final int MAX_COMMENT = 200;

  private JavaText() {}

  /**
   * For a line comment, where a line break, even as a Unicode escape, would turn the rest into
   * code.
   */
  static String comment(String text) {
    String cut = text.length() > MAX_COMMENT ? text.substring(0, MAX_COMMENT) + "..." : text;
    return cut.replaceAll("[\\p{Cntrl}\\u0085\\u2028\\u2029]", " ").replace("\\", "\\\\");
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
        out.append(ascii(String.valueOf(c)));
      }
    }
    return out.append(quote).toString();
  }

  /** Source that reads the same in whatever encoding the build uses. */
  public static String ascii(String source) {
    StringBuilder out = new StringBuilder(source.length());
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c < 0x7f) {
        out.append(c);
      } else {
        out.append(String.format("\\u%04x", (int) c));
      }
    }
    return out.toString();
  }
}
