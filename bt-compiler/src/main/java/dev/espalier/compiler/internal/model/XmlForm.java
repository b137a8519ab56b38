package dev.espalier.compiler.internal.model;

import java.util.List;

/**
 * How XML writes a kind of node.
 *
 * @param variant where two kinds share an ID, the value of its first port that means this one
 */
public record XmlForm(Source source, String id, List<String> ports, boolean variant) {
  /** For a kind that has no element of its own. */
  public static final XmlForm NONE = java("");

  /** Who knows the element. */
  public enum Source {
    BTCPP_4,
    BTCPP_3,
    NAVIGATION_2,
    ESPALIER,
    /** Nobody: an export shows the node's Java, for reading. */
    JAVA
  }

  public static XmlForm of(Source source, String id, String... ports) {
    return new XmlForm(source, id, List.of(ports), false);
  }

  public static XmlForm cpp(String id, String... ports) {
    return of(Source.BTCPP_4, id, ports);
  }

  public static XmlForm nav2(String id, String... ports) {
    return of(Source.NAVIGATION_2, id, ports);
  }

  public static XmlForm own(String name, String... ports) {
    return of(Source.ESPALIER, "Espalier" + name, ports);
  }

  public static XmlForm java(String name) {
    return of(Source.JAVA, "Java" + name);
  }

  public XmlForm whenTrue() {
    return new XmlForm(source, id, ports, true);
  }
}
