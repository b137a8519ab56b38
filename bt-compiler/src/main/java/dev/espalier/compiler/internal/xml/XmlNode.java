package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.model.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One place of a node in a tree whose subtrees are expanded, in the words of format 4.
 *
 * @param tag the element as it is written
 * @param id of the node, or of the tree that it stands for
 * @param isSubtree whether it stands for a tree; its child is then the top node, if a file has that
 * @param attributes its ports, conditions and {@link #AUTOREMAP}, without what only editors use
 */
public record XmlNode(
    Tag tag,
    String id,
    boolean isSubtree,
    XmlFormat format,
    Map<String, String> attributes,
    List<XmlNode> children) {
  public static final String AUTOREMAP = "_autoremap";

  /** The attributes that are tested before a node, in their order. */
  public static final List<String> PRECONDITIONS =
      List.of("_failureIf", "_successIf", "_skipIf", "_while");

  /** The attributes that run after a node, in their order. */
  public static final List<String> POSTCONDITIONS =
      List.of("_onHalted", "_onSuccess", "_onFailure", "_post");

  public static final List<String> CONDITIONS =
      Stream.concat(PRECONDITIONS.stream(), POSTCONDITIONS.stream()).toList();

  public XmlNode {
    attributes = Collections.unmodifiableMap(attributes);
    children = List.copyOf(children);
  }

  /** The name that this place was given. */
  public Optional<String> name() {
    return tag.attribute("name").filter(name -> !name.isBlank());
  }

  public boolean isFormat3() {
    return format != XmlFormat.FOUR;
  }

  public Optional<Builtin> builtin() {
    Optional<Builtin> builtin = isSubtree ? Optional.empty() : Builtin.named(id);
    return isFormat3() ? builtin.map(Builtin::inFormat3) : builtin;
  }

  public Optional<String> attribute(String name) {
    return Optional.ofNullable(attributes.get(name));
  }

  /** The attributes that are ports. */
  public Map<String, String> ports() {
    Map<String, String> ports = new LinkedHashMap<>(attributes);
    ports.keySet().removeIf(name -> name.startsWith("_"));
    return ports;
  }

  public Origin origin() {
    return tag.origin();
  }

  /** This node and all beneath it, each before its children. */
  public List<XmlNode> all() {
    List<XmlNode> all = new ArrayList<>();
    collect(all);
    return all;
  }

  private void collect(List<XmlNode> all) {
    all.add(this);
    children.forEach(child -> child.collect(all));
  }

  /** Two uses of a subtree read alike, but have different keys. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
