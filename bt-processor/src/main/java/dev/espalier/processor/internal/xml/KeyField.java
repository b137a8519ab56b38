package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/**
 * A field of the robot that is a key of the main tree.
 *
 * @param valueType the type of the key's values
 */
record KeyField(VariableElement element, Typed value, TypeMirror valueType) {
  /** In the order of the keys' first uses. */
  static Map<Variable, KeyField> find(PortTypes types, RobotParts parts, KeyUsage usage) {
    Map<Variable, KeyField> fields = new LinkedHashMap<>();
    Map<VariableElement, Variable> owners = new HashMap<>();
    for (Variable key : usage.events().keySet()) {
      VariableElement element = key.isRoot() ? parts.field(key.name()).orElse(null) : null;
      if (element == null) {
        continue;
      }
      Origin at = usage.of(key).get(0).node.origin();
      Variable other = owners.put(element, key);
      if (other != null) {
        throw XmlMessages.KEYS_SHARE_FIELD.reject(at, other.name(), key.name(), element);
      }
      Typed value = parts.read(parts.robot, element);
      types.destination.requireAccess(value.type(), () -> at);
      boolean isKey = types.isKey(value.type());
      Optional<TypeMirror> held = isKey ? types.held(value.type()) : Optional.of(value.type());
      TypeMirror valueType =
          held.orElseThrow(() -> XmlMessages.UNTYPED_KEY_FIELD.reject(at, element));
      KeyField field = new KeyField(element, value, valueType);
      for (KeyUsage.Event event : usage.of(key)) {
        if (!isKey && field.isFinal() && event.use.writes()) {
          throw XmlMessages.WRITES_FINAL_FIELD.reject(
              event.node.origin(), event.node.id(), event.use.key(), element);
        }
      }
      fields.put(key, field);
    }
    return fields;
  }

  boolean isFinal() {
    return element.getModifiers().contains(Modifier.FINAL);
  }
}
