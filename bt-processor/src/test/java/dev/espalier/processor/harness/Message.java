package dev.espalier.processor.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * An error, a warning or a note.
 *
 * @param file the path of the source that it is about, or empty
 * @param rest its line of source from the caret on
 */
public record Message(
    Diagnostic.Kind kind, String text, String file, long line, long column, String rest) {
  static Message of(Diagnostic<? extends JavaFileObject> diagnostic) {
    JavaFileObject source = diagnostic.getSource();
    long caret = diagnostic.getPosition();
    return new Message(
        diagnostic.getKind(),
        diagnostic.getMessage(Locale.ROOT),
        source == null ? "" : source.getName(),
        diagnostic.getLineNumber(),
        diagnostic.getColumnNumber(),
        source == null || caret == Diagnostic.NOPOS ? "" : lineFrom(source, (int) caret));
  }

  private static String lineFrom(JavaFileObject source, int start) {
    try {
      String text = source.getCharContent(true).toString();
      int end = text.indexOf('\n', start);
      return text.substring(start, end < 0 ? text.length() : end);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What stands in brackets at the start of the processor's messages; otherwise "javac". */
  public String code() {
    return text.startsWith("[") ? text.substring(1, text.indexOf(']')) : "javac";
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column + " " + text;
  }
}
