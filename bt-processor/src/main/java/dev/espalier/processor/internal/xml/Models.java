package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.xml.CppTypes;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.NodeModel.PortModel;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Describes the user's nodes for an editor. */
final class Models {
  private Models() {}

  static List<NodeModel> of(Map<XmlNode, NodeCall> calls, PortTypes types) {
    Map<String, NodeModel> models = new LinkedHashMap<>();
    Map<String, Map<String, PortModel>> ports = new HashMap<>();
    for (Map.Entry<XmlNode, NodeCall> call : calls.entrySet()) {
      XmlNode node = call.getKey();
      if (node.isSubtree()) {
        continue;
      }
      Map<String, PortModel> known = ports.computeIfAbsent(node.id(), id -> new LinkedHashMap<>());
      for (NodeCall.Argument argument : call.getValue().arguments()) {
        // Where the XML spells a port, that spelling replaces the parameter's.
        if (node.attribute(argument.port()).isPresent()) {
          known.put(argument.parameter().port(), port(argument, types));
        } else if (argument.parameter().isPort()) {
          known.putIfAbsent(argument.parameter().port(), port(argument, types));
        }
      }
      String category = category(call.getValue(), types);
      models.put(node.id(), new NodeModel(category, node.id(), List.copyOf(known.values())));
    }
    return List.copyOf(models.values());
  }

  private static String category(NodeCall call, PortTypes types) {
    return call.arguments().stream()
        .map(NodeCall.Argument::parameter)
        .filter(parameter -> parameter.role() == Parameter.Role.CHILDREN)
        .findFirst()
        .map(handle -> types.workspace.is(handle.type(), Library.CHILD) ? "Decorator" : "Control")
        .orElse(call.isCondition() ? "Condition" : "Action");
  }

  private static PortModel port(NodeCall.Argument argument, PortTypes types) {
    Parameter parameter = argument.parameter();

    return new PortModel(
        argument.port(),
        parameter.writes() ? NodeModel.Direction.OUTPUT : NodeModel.Direction.INPUT,
        parameter.valueType(types).map(held -> CppTypes.forJava(PortTypes.brief(held))).orElse(""),
        Objects.requireNonNullElse(parameter.defaultValue(), ""));
  }
}
