package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Origin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An XML element. Its attributes keep their order. */
public record Tag(String name, Map<String, String> attributes, List<Tag> children, Origin origin) {
  public Optional<String> attribute(String attribute) {
    return Optional.ofNullable(attributes.get(attribute));
  }

  /** The attribute, or an empty text if it is not there. */
  public String value(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  /** The attribute, which must be there and not be blank. */
  public String require(String attribute) {
    if (value(attribute).isBlank()) {
      throw XmlMessages.MISSING_ATTRIBUTE.reject(origin, name, attribute);
    }
    return value(attribute);
  }

  public List<Tag> children(String named) {
    return children.stream().filter(child -> child.name.equals(named)).toList();
  }

  /** This element and all inside it, each before its children. */
  Stream<Tag> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Tag::all));
  }

  /** The values of an attribute, here and in all elements inside. */
  Stream<String> values(String attribute) {
    return all().flatMap(tag -> tag.attribute(attribute).stream());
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
