package dev.espalier.processor.oracle;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A tree as a value. It prints as, and is parsed from, text such as {@code
 * reactiveFallback[sequence[c1, a1], until:u1[retry(3)[a2]]]}, where the letter of a leaf gives its
 * {@link Kind}.
 *
 * @param name what the node calls itself when it turns to the {@link World}, or empty
 * @param numbers the constant arguments of its builder call
 */
public record Spec(Kind kind, String name, List<Integer> numbers, List<Spec> children) {
  public Spec {
    numbers = List.copyOf(numbers);
    children = List.copyOf(children);
    if (children.size() < kind.minChildren || children.size() > kind.maxChildren) {
      throw new IllegalArgumentException(kind + " with " + children.size() + " children");
    }
  }

  public static Spec parse(String text) {
    return new SpecParser(text).whole();
  }

  public int number(int index) {
    return numbers.get(index);
  }

  public Spec withChildren(List<Spec> others) {
    return new Spec(kind, name, numbers, others);
  }

  /** This node and all below it, parents first. */
  public Stream<Spec> nodes() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Spec::nodes));
  }

  public int size() {
    return (int) nodes().count();
  }

  public boolean holds(Predicate<Kind> wanted) {
    return nodes().map(Spec::kind).anyMatch(wanted);
  }

  @Override
  public String toString() {
    if (kind.letter != 0) {
      return name;
    }
    return kind.word()
        + (name.isEmpty() ? "" : ":" + name)
        + list(numbers, "(", ")")
        + list(children, "[", "]");
  }

  private static String list(List<?> items, String open, String close) {
    return items.isEmpty()
        ? ""
        : items.stream().map(Object::toString).collect(joining(", ", open, close));
  }
}
