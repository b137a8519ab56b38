package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Use;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.body.ActionBodies;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** What the robot tells about keys. Any script can name its constants and those of its enums. */
record RobotNames(RobotParts parts, Enums enums, ActionBodies bodies, Map<XmlNode, NodeCall> calls)
    implements KeyUsage.Robot {
  @Override
  public Optional<List<Use>> uses(XmlNode node) {
    return Optional.ofNullable(calls.get(node)).map(NodeCall::uses);
  }

  @Override
  public Set<Outcome> outcomes(XmlNode node) {
    RobotParts.Callee callee = Objects.requireNonNull(calls.get(node)).callee();
    return EnumSet.copyOf(
        node.isSubtree() ? Leaf.ANY_RESULT : bodies.outcomes(callee.receiver(), callee.method()));
  }

  @Override
  public Optional<ScriptExpr> constant(String name) {
    Set<Modifier> modifiers = parts.field(name).map(Element::getModifiers).orElse(Set.of());
    if (modifiers.contains(Modifier.STATIC) && modifiers.contains(Modifier.FINAL)) {
      return Optional.of(new ScriptExpr.Name("@" + name));
    }
    return enums.has(name) ? Optional.of(new ScriptExpr.Enumerator(name)) : Optional.empty();
  }
}
