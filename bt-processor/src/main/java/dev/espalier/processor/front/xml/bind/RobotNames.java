package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.front.body.ActionBodies;
import dev.espalier.processor.front.xml.keys.Usage;
import dev.espalier.processor.front.xml.keys.Use;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.script.Script;
import dev.espalier.processor.model.Leaf;
import dev.espalier.processor.model.Outcome;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/**
 * What the robot tells about keys. Its static final fields and the constants of its enums can be
 * named in any script.
 */
final class RobotNames implements Usage.Robot {
  private final Map<Outline, NodeCall> calls;
  private final Enums enums;
  private final ActionBodies bodies;
  private final Set<String> statics;

  RobotNames(Parts parts, Enums enums, ActionBodies bodies, Map<Outline, NodeCall> calls) {
    this.calls = calls;
    this.enums = enums;
    this.bodies = bodies;
    statics =
        parts.fields().stream()
            .filter(field -> Parts.isStatic(field) && field.getModifiers().contains(Modifier.FINAL))
            .map(field -> field.getSimpleName().toString())
            .collect(Collectors.toSet());
  }

  @Override
  public Optional<List<Use>> uses(Outline node) {
    return Optional.ofNullable(calls.get(node)).map(NodeCall::uses);
  }

  @Override
  public Set<Outcome> outcomes(Outline node) {
    Parts.Callee callee = Objects.requireNonNull(calls.get(node)).callee();
    return EnumSet.copyOf(
        node.isSubtree() ? Leaf.ANY_RESULT : bodies.outcomes(callee.receiver(), callee.method()));
  }

  @Override
  public Optional<Script> constant(String name) {
    return statics.contains(name)
        ? Optional.of(new Script.Name("@" + name))
        : enums.has(name) ? Optional.of(new Script.Enumerator(name)) : Optional.empty();
  }
}
