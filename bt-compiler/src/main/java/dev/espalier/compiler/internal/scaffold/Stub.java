package dev.espalier.compiler.internal.scaffold;

import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Use;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method to write: one of the tree's own nodes, with all that is known of its ports. */
final class Stub {
  /** A parameter to write. */
  static final class Port {
    final String name;
    final NodeModel.@Nullable PortModel model;

    /** Its value at each place of the node that has one, the model's default included. */
    final Map<XmlNode, String> values = new LinkedHashMap<>();

    /** Its key at each place that has one. */
    final Map<XmlNode, String> keys = new LinkedHashMap<>();

    boolean writes;
    boolean mayBeMissing;

    /** Java's name for the type of its values; nothing if they differ. */
    Optional<String> type = Optional.empty();

    private Port(String name, NodeModel.@Nullable PortModel model) {
      this.name = name;
      this.model = model;
    }

    Stream<Variable> variables(KeyUsage usage) {
      return keys.entrySet().stream().map(use -> usage.variable(use.getKey(), use.getValue()));
    }

    String defaultValue() {
      // Groot2 shows where a default has no text form, and Navigation2's model quotes text.
      return model == null || model.defaultValue().isBlank() || model.defaultValue().equals("{}")
          ? ""
          : model.defaultValue().replaceFirst("^\"(.*)\"$", "$1");
    }
  }

  final String id;
  private final List<XmlNode> places;
  final List<Port> ports = new ArrayList<>();
  private final @Nullable NodeModel model;
  private final boolean isInstantAction;

  Stub(List<XmlNode> places, @Nullable NodeModel model, boolean isInstantAction) {
    this.isInstantAction = isInstantAction;
    this.places = places;
    this.model = model;
    id = places.get(0).id();
    Set<String> names = new LinkedHashSet<>();
    if (model != null) {
      model.ports().forEach(port -> names.add(port.name()));
      names.removeIf(name -> !XmlNames.isPort(name));
    }
    places.forEach(place -> names.addAll(place.ports().keySet()));
    names.forEach(name -> ports.add(port(name)));
    for (XmlNode place : places) {
      if (place.children().isEmpty() != places.get(0).children().isEmpty()) {
        throw XmlMessages.LEAF_AND_PARENT.reject(place.origin(), id, places.get(0).origin());
      }
    }
  }

  private Port port(String name) {
    Port port = new Port(name, model == null ? null : model.port(name).orElse(null));
    // Without a model, a port that only ever has keys may be read or written.
    boolean mayWrite = port.model == null || port.model.direction() != NodeModel.Direction.INPUT;
    boolean isOutput = port.model != null && mayWrite;
    for (XmlNode place : places) {
      String value =
          place.attribute(name).filter(text -> !text.isBlank()).orElse(port.defaultValue());
      (isOutput ? Use.output(place, name, value) : PortText.key(name, value))
          .ifPresent(key -> port.keys.put(place, key));
      if (!value.isEmpty()) {
        port.values.put(place, value);
      }
    }
    port.writes =
        mayWrite && port.keys.size() == port.values.size() && (isOutput || !port.keys.isEmpty());
    if (!port.writes) {
      port.keys
          .entrySet()
          .removeIf(
              entry -> PortText.key(name, port.values.getOrDefault(entry.getKey(), "")).isEmpty());
    }
    port.mayBeMissing = port.values.size() < places.size();
    return port;
  }

  /** {@code Action}, {@code Condition}, {@code Decorator} or {@code Control}. */
  String category() {
    int children = places.stream().mapToInt(place -> place.children().size()).max().orElseThrow();
    String declared = model != null ? model.category() : places.get(0).tag().name();
    if (children > 0) {
      return declared.equals("Control") ? declared : NodeModel.categoryFor(children);
    }
    boolean soundsLikeTest =
        !NodeModel.CATEGORIES.contains(declared)
            && XmlNames.camel(id).matches("(is|are|has|can|would)\\p{Lu}.*");
    return declared.equals("Condition") || soundsLikeTest ? "Condition" : "Action";
  }

  boolean isInstant() {
    return category().equals("Condition") || (isInstantAction && category().equals("Action"));
  }

  /** A body that is yet to be written may leave its outputs unset, unless it succeeds. */
  List<Use> uses(XmlNode place) {
    List<Use> uses = new ArrayList<>();
    for (Port port : ports) {
      String key = port.keys.get(place);
      if (key != null && port.writes) {
        uses.add(new Use(key, Use.Access.WRITE, port.name, Use.ON_SUCCESS));
      } else if (key != null) {
        uses.add(new Use(key, Use.Access.READ, port.name));
      }
    }
    return uses;
  }
}
