package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.keys.Use;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.body.KeyAccess;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.xml.RobotParts.Callee;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The method behind one place of a node, and what the XML passes to each of its parameters. */
record NodeCall(Callee callee, List<Argument> arguments, boolean isCondition) {
  /**
   * At most one of the key and the literal is there.
   *
   * @param port as the XML spells it
   */
  record Argument(
      Parameter parameter, String port, @Nullable String key, @Nullable String literal) {}

  /** Picks the one method whose parameters fit the node's attributes. */
  static NodeCall of(XmlNode node, List<Callee> candidates, PortTypes types) {
    List<NodeCall> fitting = new ArrayList<>();
    List<Rejection> misfits = new ArrayList<>();
    for (Callee callee : candidates) {
      try {
        fitting.add(of(node, callee, types));
      } catch (Rejection misfit) {
        misfits.add(misfit);
      }
    }
    if (fitting.size() > 1) {
      throw XmlMessages.AMBIGUOUS_NODE.reject(
          node.origin(), node.id(), fitting.get(0).callee, fitting.get(1).callee);
    }
    return fitting.stream().findFirst().orElseThrow(() -> misfits.get(0));
  }

  private static NodeCall of(XmlNode node, Callee callee, PortTypes types) {
    List<Parameter> parameters = Parameter.of(callee, types, node.origin());
    IdentityHashMap<Parameter, String> attributes = new IdentityHashMap<>();
    for (String attribute : node.ports().keySet()) {
      Parameter parameter =
          parameters.stream()
              .filter(candidate -> candidate.answersTo(attribute))
              .min(Comparator.comparing(candidate -> !candidate.port().equals(attribute)))
              .orElseThrow(() -> unknownPort(node, attribute, parameters, callee));
      String earlier = attributes.put(parameter, attribute);
      if (earlier != null) {
        throw XmlMessages.PORT_GIVEN_TWICE.reject(
            node.origin(), earlier, attribute, parameter.port(), callee);
      }
    }
    List<Argument> arguments = new ArrayList<>();
    for (Parameter parameter : parameters) {
      arguments.add(
          argument(node, parameter, attributes.getOrDefault(parameter, parameter.port()), types));
    }
    TypeMirror owner = callee.receiver().type();
    return new NodeCall(
        callee, arguments, Annotations.CONDITION.isOn(types.workspace, owner, callee.method()));
  }

  private static Argument argument(
      XmlNode node, Parameter parameter, String port, PortTypes types) {

    // Editors write an empty value for a port that is not connected.
    boolean takesEmpty =
        !parameter.writes() && parameter.valueType(types).filter(types::isText).isPresent();
    String value =
        node.attribute(port)
            .filter(text -> parameter.isPort() && (takesEmpty || !text.isBlank()))
            .orElse(parameter.defaultValue());
    if (value == null && node.isSubtree() && node.attribute(XmlNode.AUTOREMAP).isPresent()) {
      value = "{=}";
    }
    String use = Ports.use(node, port);
    if (parameter.role() == Parameter.Role.VALUE
        && parameter.isOptional()
        && parameter.type().getKind().isPrimitive()
        && parameter.defaultValue() == null) {
      throw XmlMessages.OPTIONAL_PRIMITIVE.reject(node.origin(), use, parameter.type());
    } else if (value == null) {
      if (parameter.role() == Parameter.Role.VALUE && !parameter.isOptional()) {
        throw XmlMessages.MISSING_ARGUMENT.reject(node.origin(), use, port);
      }
      return new Argument(parameter, port, null, null);
    }
    // BehaviorTree.CPP reads a literal in a two-way port, and version 3 writes the key of that
    // name.
    boolean isOutput = parameter.writes() && !parameter.access().onlyReads();
    Optional<String> key = isOutput ? Use.output(node, port, value) : PortText.key(port, value);
    if (key.isPresent() && parameter.access().reads() && PortText.key(port, value).isEmpty()) {
      throw XmlMessages.TEXT_IN_TWO_WAY_PORT.reject(node.origin(), use, value, port);
    } else if (key.isEmpty() && isOutput) {
      throw XmlMessages.OUTPUT_NEEDS_KEY.reject(node.origin(), use, ScriptParser.quoted(value));
    }
    return new Argument(parameter, port, key.orElse(null), key.isEmpty() ? value : null);
  }

  private static Rejection unknownPort(
      XmlNode node, String attribute, List<Parameter> parameters, Callee callee) {
    List<String> ports =
        parameters.stream().filter(Parameter::isPort).map(Parameter::port).toList();
    Message message =
        ports.contains("arg0") ? XmlMessages.NO_PARAMETER_NAMES : XmlMessages.NO_SUCH_PARAMETER;
    return message.suggesting(attribute, ports).reject(node.origin(), node.id(), attribute, callee);
  }

  List<Use> uses() {
    List<Use> uses = new ArrayList<>();
    for (Argument argument : arguments) {
      Parameter parameter = argument.parameter;
      KeyAccess access = parameter.access();
      if (argument.key == null) {
        continue;
      }
      Set<Outcome> setAfter = EnumSet.noneOf(Outcome.class);
      if (parameter.writes() && !access.onlyReads()) {
        setAfter.addAll(Use.ALWAYS);
        setAfter.removeAll(access.omits());
      } else if (isCondition) {
        // A condition that can do without its key is the usual way to test for it.
        setAfter.add(Outcome.SUCCESS);
      }
      Use.Access reading = parameter.isOptional() ? Use.Access.READ_IF_SET : Use.Access.READ;
      Use.Access how = parameter.writes() ? Use.Access.WRITE : reading;
      uses.add(new Use(argument.key, how, argument.port, setAfter));
      if (access.demands()) {
        uses.add(new Use(argument.key, Use.Access.EXPECT, argument.port));
      }
    }
    return uses;
  }
}
