package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.keys.Use;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.body.KeyAccess;
import dev.espalier.processor.internal.resolve.Annotations;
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
record NodeCall(RobotParts.Callee callee, List<Argument> arguments, boolean isCondition) {
  /**
   * At most one of the key and the literal is there.
   *
   * @param port as the XML spells it
   */
  record Argument(
      Parameter parameter, String port, @Nullable String key, @Nullable String literal) {}

  /** Picks the one method whose parameters fit the node's attributes. */
  static NodeCall of(XmlNode node, List<RobotParts.Callee> candidates, PortTypes types) {
    List<NodeCall> fitting = new ArrayList<>();
    List<Rejection> misfits = new ArrayList<>();
    for (RobotParts.Callee callee : candidates) {
      try {
        fitting.add(of(node, callee, types));
      } catch (Rejection misfit) {
        misfits.add(misfit);
      }
    }
    if (fitting.size() > 1) {
      throw Problem.AMBIGUOUS_NODE.reject(
          node.origin(), node.id(), fitting.get(0).callee + " and " + fitting.get(1).callee);
    }
    return fitting.stream().findFirst().orElseThrow(() -> misfits.get(0));
  }

  private static NodeCall of(XmlNode node, RobotParts.Callee callee, PortTypes types) {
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
        throw Problem.BAD_PORT.reject(
            node.origin(),
            '"'
                + earlier
                + "\" and \""
                + attribute
                + "\" both fit the parameter \""
                + parameter.port()
                + "\" of "
                + callee
                + ".",
            "remove one, or give each a parameter with @Port(\"its name\").");
      }
    }
    return new NodeCall(
        callee,
        parameters.stream()
            .map(
                parameter ->
                    argument(
                        node,
                        parameter,
                        attributes.getOrDefault(parameter, parameter.port()),
                        types))
            .toList(),
        Annotations.CONDITION.isOn(types.workspace, callee.receiver().type(), callee.method()));
  }

  private static Argument argument(
      XmlNode node, Parameter parameter, String port, PortTypes types) {
    TypeMirror type =
        parameter.role() == Parameter.Role.KEY
            ? types.held(parameter.type()).orElse(null)
            : parameter.type();
    // Editors write an empty value for a port that is not connected.
    boolean takesEmpty = !parameter.writes() && type != null && types.isText(type);
    String value =
        node.attribute(port)
            .filter(text -> parameter.isPort() && (takesEmpty || !text.isBlank()))
            .orElse(parameter.defaultValue());
    if (value == null && node.isSubtree() && node.attribute(XmlNode.AUTOREMAP).isPresent()) {
      value = "{=}";
    }
    String what = "The port \"" + port + "\" of " + node.id();
    if (parameter.role() == Parameter.Role.VALUE
        && parameter.isOptional()
        && parameter.type().getKind().isPrimitive()
        && parameter.defaultValue() == null) {
      throw Problem.BAD_PORT.reject(
          node.origin(),
          what + " is optional, but a " + parameter.type() + " cannot be null.",
          "give it a defaultValue, or take it as a key such as DoubleKey.");
    } else if (value == null) {
      if (parameter.role() == Parameter.Role.VALUE && !parameter.isOptional()) {
        throw Problem.BAD_PORT.reject(
            node.origin(),
            what + " has no value.",
            "add " + port + "=\"..\", or mark the parameter with @Port(defaultValue = \"..\").");
      }
      return new Argument(parameter, port, null, null);
    }
    // BehaviorTree.CPP reads a literal in a two-way port, and version 3 writes the key of that
    // name.
    boolean isOutput = parameter.writes() && !parameter.access().onlyReads();
    Optional<String> key = isOutput ? Use.output(node, port, value) : PortText.key(port, value);
    if (key.isPresent() && parameter.access().reads() && PortText.key(port, value).isEmpty()) {
      throw Problem.BAD_PORT.reject(
          node.origin(),
          "%s is read and written, and BehaviorTree.CPP would read the text \"%s\" but write the key of that name."
              .formatted(what, value),
          "write " + port + "=\"{" + value + "}\".");
    } else if (key.isEmpty() && isOutput) {
      throw Problem.BAD_PORT.reject(
          node.origin(),
          what + " is an output, but \"" + ScriptParser.quoted(value) + "\" is not a key.",
          "put a key in braces; if the method only reads it, mark the parameter with @Port(optional = true).");
    }
    return new Argument(parameter, port, key.orElse(null), key.isEmpty() ? value : null);
  }

  private static Rejection unknownPort(
      XmlNode node, String attribute, List<Parameter> parameters, RobotParts.Callee callee) {
    List<String> ports =
        parameters.stream().filter(Parameter::isPort).map(Parameter::port).toList();
    String advice =
        ports.contains("arg0")
            ? "compile " + callee + " with -parameters, or name its ports with @Port."
            : "remove it, or add a parameter of that name to " + callee + ".";
    return Problem.UNKNOWN_PORT.reject(
        node.origin(), node.id(), attribute, Spelling.suggest(attribute, ports, advice));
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
      Use.Access how =
          parameter.writes()
              ? Use.Access.WRITE
              : parameter.isOptional() ? Use.Access.READ_IF_SET : Use.Access.READ;
      uses.add(new Use(argument.key, how, argument.port, setAfter));
      if (access.demands()) {
        uses.add(new Use(argument.key, Use.Access.EXPECT, argument.port));
      }
    }
    return uses;
  }
}
