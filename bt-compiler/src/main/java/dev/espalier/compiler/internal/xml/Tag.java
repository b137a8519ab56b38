package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Origin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An XML element. Its attributes keep their order. */
public record Tag(String name, Map<String, String> attributes, List<Tag> children, Origin origin) {
  public Optional<String> attribute(String attribute) {
    return Optional.ofNullable(attributes.get(attribute));
  }

  /** The attribute, which must be there and not be blank. */
  public String require(String attribute) {
    return attribute(attribute)
        .filter(value -> !value.isBlank())
        .orElseThrow(
            () ->
                Problem.BAD_XML.reject(
                    origin,
                    "<" + name + "> has no " + attribute + ".",
                    "add " + attribute + "=\"..\"."));
  }

  public List<Tag> children(String named) {
    return children.stream().filter(child -> child.name.equals(named)).toList();
  }

  /** Whether this element or any inside it passes the test. */
  boolean contains(Predicate<Tag> test) {
    return test.test(this) || children.stream().anyMatch(child -> child.contains(test));
  }

  /** The values of an attribute, here and in all elements inside. */
  Stream<String> values(String attribute) {
    return Stream.concat(
        attribute(attribute).stream(), children.stream().flatMap(child -> child.values(attribute)));
  }

  /** Whether the other says the same, wherever it is written. */
  public boolean readsLike(Tag other) {
    return name.equals(other.name)
        && attributes.equals(other.attributes)
        && children.size() == other.children.size()
        && IntStream.range(0, children.size())
            .allMatch(i -> children.get(i).readsLike(other.children.get(i)));
  }
}
