package dev.espalier.examples.manual;

import java.util.Arrays;
import java.util.List;

/** A block of a page, without its whitespace, cut at the lines that stand for left-out code. */
record Snippet(List<String> parts) {
  static Snippet of(String block) {
    return new Snippet(
        Arrays.stream(block.split("(?m)^\\s*// \\.\\.\\.$")).map(Snippet::squeeze).toList());
  }

  static String squeeze(String text) {
    return text.replaceAll("\\s+", "");
  }

  boolean occursIn(String squeezedSource) {
    int from = 0;
    for (String part : parts) {
      int at = squeezedSource.indexOf(part, from);
      if (at < 0) {
        return false;
      }
      from = at + part.length();
    }
    return true;
  }
}
