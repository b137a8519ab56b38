package dev.espalier.processor.oracle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads what {@link Spec#toString} writes. */
final class SpecParser {
  private static final Pattern TOKEN = Pattern.compile("-?\\w+|\\S");

  private final Deque<String> tokens = new ArrayDeque<>();

  SpecParser(String text) {
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
  }

  Spec whole() {
    Spec spec = node();
    if (!tokens.isEmpty()) {
      throw new IllegalArgumentException("Left over: " + tokens);
    }
    return spec;
  }

  private Spec node() {
    String word = tokens.remove();
    boolean lettered = word.matches(".\\d+");
    Kind kind =
        Arrays.stream(Kind.values())
            .filter(each -> lettered ? each.letter == word.charAt(0) : each.word().equals(word))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("No such node: " + word));
    String name = lettered ? word : take(":") ? tokens.remove() : "";
    List<Integer> numbers = list("(", ")", () -> Integer.valueOf(tokens.remove()));
    return new Spec(kind, name, numbers, list("[", "]", this::node));
  }

  private <T> List<T> list(String open, String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    if (take(open)) {
      do {
        items.add(item.get());
      } while (take(","));
      if (!take(close)) {
        throw new IllegalArgumentException("Expected " + close + " before " + tokens);
      }
    }
    return items;
  }

  private boolean take(String token) {
    boolean found = token.equals(tokens.peek());
    if (found) {
      tokens.remove();
    }
    return found;
  }
}
