package dev.espalier.matrix;

import java.util.Optional;
import java.util.regex.Pattern;

/** The text of a Java file with one top-level class. */
record Source(String text) {
  String simpleName() {
    return find("^(?:\\w+ )*(?:class|enum|interface) (\\w+)").orElseThrow();
  }

  String qualifiedName() {
    return find("^package ([\\w.]+);").map(home -> home + ".").orElse("") + simpleName();
  }

  private Optional<String> find(String pattern) {
    return Pattern.compile(pattern, Pattern.MULTILINE)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .findFirst();
  }
}
