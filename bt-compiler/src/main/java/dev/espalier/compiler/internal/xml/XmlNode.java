package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.model.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One place of a node in a tree whose subtrees are expanded, in the words of format 4. Two outlines
 * are equal only if they are the same place.
 */
public final class XmlNode {
  public static final String AUTOREMAP = "_autoremap";

  /** The attributes that are tested before a node, in their order. */
  public static final List<String> PRECONDITIONS =
      List.of("_failureIf", "_successIf", "_skipIf", "_while");

  /** The attributes that run after a node, in their order. */
  public static final List<String> POSTCONDITIONS =
      List.of("_onHalted", "_onSuccess", "_onFailure", "_post");

  public static final List<String> CONDITIONS =
      Stream.concat(PRECONDITIONS.stream(), POSTCONDITIONS.stream()).toList();

  private final Tag tag;
  private final String id;
  private final boolean isSubtree;
  private final XmlFormat format;
  private final Map<String, String> attributes;
  private final List<XmlNode> children;

  XmlNode(
      Tag tag,
      String id,
      boolean isSubtree,
      XmlFormat format,
      Map<String, String> attributes,
      List<XmlNode> children) {
    this.tag = tag;
    this.id = id;
    this.isSubtree = isSubtree;
    this.format = format;
    this.attributes = Collections.unmodifiableMap(attributes);
    this.children = List.copyOf(children);
  }

  /** The ID of the node, or of the tree that it stands for. */
  public String id() {
    return id;
  }

  /** The name that this place was given. */
  public Optional<String> name() {
    return tag.attribute("name").filter(name -> !name.isBlank());
  }

  /**
   * Whether it stands for a tree. Its child is that tree's top node; it has none if no file has the
   * tree.
   */
  public boolean isSubtree() {
    return isSubtree;
  }

  public boolean isFormat3() {
    return format != XmlFormat.FOUR;
  }

  public XmlFormat format() {
    return format;
  }

  /** The element as it is written. */
  public Tag tag() {
    return tag;
  }

  public Optional<Builtin> builtin() {
    return isSubtree
        ? Optional.empty()
        : Builtin.named(id).map(builtin -> isFormat3() ? builtin.inFormat3() : builtin);
  }

  /** Its ports, its conditions and {@link #AUTOREMAP}, without what only editors use. */
  public Map<String, String> attributes() {
    return attributes;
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

  public List<XmlNode> children() {
    return children;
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
}
