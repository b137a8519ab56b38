package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.xml.CppTypes;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.type.TypeMirror;

/** Describes the user's nodes for an editor. */
final class Models {
  private Models() {}

  static List<NodeModel> of(Map<XmlNode, NodeCall> calls, PortTypes types) {
    Map<String, String> categories = new LinkedHashMap<>();
    Map<String, Map<String, NodeModel.PortModel>> ports = new HashMap<>();
    calls.forEach(
        (node, call) -> {
          if (!node.isSubtree()) {
            categories.put(node.id(), category(call, types));
            Map<String, NodeModel.PortModel> known =
                ports.computeIfAbsent(node.id(), id -> new LinkedHashMap<>());
            for (NodeCall.Argument argument : call.arguments()) {
              // Where the XML spells a port, that spelling replaces the parameter's.
              if (node.attribute(argument.port()).isPresent()) {
                known.put(argument.parameter().port(), port(argument, types));
              } else if (argument.parameter().isPort()) {
                known.putIfAbsent(argument.parameter().port(), port(argument, types));
              }
            }
          }
        });
    return categories.entrySet().stream()
        .map(
            entry ->
                new NodeModel(
                    entry.getValue(),
                    entry.getKey(),
                    List.copyOf(ports.getOrDefault(entry.getKey(), Map.of()).values())))
        .toList();
  }

  private static String category(NodeCall call, PortTypes types) {
    return call.arguments().stream()
        .map(NodeCall.Argument::parameter)
        .filter(parameter -> parameter.role() == Parameter.Role.CHILDREN)
        .findFirst()
        .map(handle -> types.workspace.is(handle.type(), Library.CHILD) ? "Decorator" : "Control")
        .orElse(call.isCondition() ? "Condition" : "Action");
  }

  private static NodeModel.PortModel port(NodeCall.Argument argument, PortTypes types) {
    Parameter parameter = argument.parameter();
    Optional<TypeMirror> type =
        parameter.role() == Parameter.Role.KEY
            ? types.held(parameter.type())
            : Optional.of(parameter.type());
    return new NodeModel.PortModel(
        argument.port(),
        parameter.writes() ? NodeModel.Direction.OUTPUT : NodeModel.Direction.INPUT,
        type.map(held -> CppTypes.forJava(PortTypes.brief(held))).orElse(""),
        Objects.requireNonNullElse(parameter.defaultValue(), ""));
  }
}
