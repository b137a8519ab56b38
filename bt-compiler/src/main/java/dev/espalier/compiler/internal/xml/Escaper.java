package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Escapes what BehaviorTree.CPP reads literally in an attribute value and XML does not: a raw
 * {@code &} or {@code <}, and line breaks and tabs. Every tag stays on its line. It also notes
 * where each element begins, since the parser only tells where a tag ends.
 */
final class Escaper {
  private static final Pattern REFERENCE =
      Pattern.compile("&(amp|lt|gt|quot|apos|#[0-9]{1,9}|#x[0-9a-fA-F]{1,8});");

  final StringBuilder escaped = new StringBuilder();

  /** Where each element begins, in the order of the document. */
  final List<Origin> starts = new ArrayList<>();

  private final String text;
  private final String fileName;

  private final String path;
  private int at;
  private int line = 1;
  private int lineStart;

  Escaper(String text, Path file) {
    this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    fileName = String.valueOf(file.getFileName());
    path = file.toString();
    while (at < this.text.length()) {
      next();
    }
  }

  private void next() {
    if (text.charAt(at) != '<' || text.startsWith("</", at)) {
      escaped.append(take());
    } else if (text.startsWith("<!--", at)) {
      copyThrough("-->");
    } else if (text.startsWith("<![CDATA[", at)) {
      copyThrough("]]>");
    } else if (text.startsWith("<?", at)) {
      copyThrough("?>");
    } else if (text.startsWith("<!DOCTYPE", at)) {
      throw XmlMessages.DOCTYPE.reject(here());
    } else {
      starts.add(here());
      while (at < text.length() && text.charAt(at) != '>') {
        char c = take();
        escaped.append(c);
        if (c == '"' || c == '\'') {
          value(c);
        }
      }
    }
  }

  private void value(char quote) {
    Origin start = here();
    Matcher reference = REFERENCE.matcher(text);
    boolean spansTags = false;
    while (at < text.length() && text.charAt(at) != quote) {
      boolean isReference =
          text.charAt(at) == '&' && reference.region(at, text.length()).lookingAt();
      spansTags |= text.charAt(at) == '<';
      char c = take();
      if (!isReference && (c == '&' || c == '<' || c == '\n' || c == '\t')) {
        escaped.append("&#").append((int) c).append(';');
      } else {
        escaped.append(c);
      }
    }
    // With a raw < allowed, a forgotten quote swallows tags, and the parser would blame a later
    // line.
    if (at + 1 >= text.length() || (spansTags && " \t\n/>".indexOf(text.charAt(at + 1)) < 0)) {
      throw XmlMessages.UNCLOSED_VALUE.reject(start, quote);
    }
    escaped.append(take()).append("\n".repeat(line - start.line()));
  }

  private void copyThrough(String end) {
    int found = text.indexOf(end, at + 2);
    int stop = found < 0 ? text.length() : found + end.length();
    while (at < stop) {
      escaped.append(take());
    }
  }

  private char take() {
    char c = text.charAt(at++);
    if (c == '\n') {
      line++;
      lineStart = at;
    }
    return c;
  }

  private Origin here() {
    return new Origin(path, fileName, line, at - lineStart + 1);
  }
}
