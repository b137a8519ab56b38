package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.front.xml.keys.Usage;
import dev.espalier.processor.front.xml.keys.Use;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.script.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * What the robot tells about keys. Its static final fields and the constants of its enums can be
 * named in any script, like the enums that BehaviorTree.CPP registers.
 */
final class RobotNames implements Usage.Robot {
  private final Map<Outline, NodeCall> calls;
  private final Map<String, Script> constants = new HashMap<>();

  RobotNames(PortTypes types, Parts parts, Map<Outline, NodeCall> calls) {
    this.calls = calls;
    Stream.of(
            types.workspace.members().bounds(parts.robot.type()).stream()
                .flatMap(
                    robot ->
                        ElementFilter.typesIn(robot.asElement().getEnclosedElements()).stream())
                .map(Element::asType),
            parts.fields().stream().map(Element::asType),
            calls.values().stream()
                .flatMap(call -> call.arguments().stream())
                .map(argument -> argument.parameter().type()))
        .<TypeMirror>flatMap(Function.identity())
        .flatMap(type -> types.asEnum(types.held(type).orElse(type)).stream())
        .distinct()
        .flatMap(type -> Literals.constantsOf(type).stream())
        .forEach(name -> constants.put(name, new Script.Constant(name)));
    for (VariableElement field : parts.fields()) {
      if (Parts.isStatic(field) && field.getModifiers().contains(Modifier.FINAL)) {
        constants.put(
            field.getSimpleName().toString(), new Script.Name("@" + field.getSimpleName()));
      }
    }
  }

  @Override
  public Optional<List<Use>> uses(Outline node) {
    return Optional.ofNullable(calls.get(node)).map(NodeCall::uses);
  }

  @Override
  public Optional<Script> constant(String name) {
    return Optional.ofNullable(constants.get(name));
  }
}
