package dev.espalier.compiler.internal.xml;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * An entry of a TreeNodesModel: what an editor knows of a node.
 *
 * @param category {@code Action}, {@code Condition}, {@code Decorator}, {@code Control} or {@code
 *     SubTree}
 */
public record NodeModel(String category, String id, List<PortModel> ports) {
  public static final Set<String> CATEGORIES =
      Set.of("Action", "Condition", "Decorator", "Control", "SubTree");

  /** Which way a port's value flows. */
  public enum Direction {
    INPUT,
    OUTPUT,
    INOUT;

    public String tag() {
      return name().toLowerCase(Locale.ROOT) + "_port";
    }
  }

  /** A port. Its type is C++'s name for it; an empty type or default is none. */
  public record PortModel(String name, Direction direction, String type, String defaultValue) {}

  /** The category of a node with so many children, unless it is a condition. */
  public static String categoryFor(int children) {
    return children == 0 ? "Action" : children == 1 ? "Decorator" : "Control";
  }

  static NodeModel of(Tag entry) {
    List<PortModel> ports = new ArrayList<>();
    for (Tag port : entry.children()) {
      String tag = port.name().replace("bidirectional", "inout");
      for (Direction direction : Direction.values()) {
        if (direction.tag().equals(tag) && port.attribute("name").isPresent()) {
          String type = port.value("type");
          ports.add(new PortModel(port.require("name"), direction, type, port.value("default")));
        }
      }
    }
    return new NodeModel(entry.name(), entry.require("ID"), List.copyOf(ports));
  }

  public Optional<PortModel> port(String name) {
    return ports.stream().filter(port -> port.name.equals(name)).findFirst();
  }
}
