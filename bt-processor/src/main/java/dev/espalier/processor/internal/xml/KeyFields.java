package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** Finds the keys of the main tree that are fields of the robot. */
final class KeyFields {
  private final PortTypes types;
  private final RobotParts parts;
  private final Map<Variable, VariableElement> fields = new HashMap<>();
  private final Map<VariableElement, Variable> owners = new HashMap<>();

  KeyFields(PortTypes types, RobotParts parts, KeyUsage usage) {
    this.types = types;
    this.parts = parts;
    usage
        .events()
        .forEach(
            (variable, events) -> {
              if (variable.isRoot()) {
                parts.field(variable.name()).ifPresent(field -> add(variable, field, events));
              }
            });
  }

  Optional<VariableElement> of(Variable variable) {
    return Optional.ofNullable(fields.get(variable));
  }

  Typed read(VariableElement field) {
    return parts.read(field);
  }

  /** The type of the values of a key that is a field. */
  TypeMirror valueType(Variable variable) {
    TypeMirror type = parts.read(of(variable).orElseThrow()).type();
    return types.isKey(type) ? types.held(type).orElseThrow() : type;
  }

  private void add(Variable variable, VariableElement field, List<KeyUsage.Event> events) {
    Variable other = owners.put(field, variable);
    Origin at = events.get(0).node.origin();
    if (other != null) {
      throw Problem.BAD_PORT.reject(
          at,
          "The keys \"%s\" and \"%s\" both fit the field \"%s\"."
              .formatted(other.name(), variable.name(), field),
          "spell them the same if they are one key, or else rename one.");
    }
    TypeMirror type = parts.read(field).type();
    types.destination.requireAccess(type, () -> at);
    if (types.isKey(type) && types.held(type).isEmpty()) {
      throw Problem.TYPE_CLASH.reject(
          at,
          "The field \"" + field + "\" is a key without a type.",
          "declare it as Key<..>, IntKey or the like.");
    } else if (!types.isKey(type) && field.getModifiers().contains(Modifier.FINAL)) {
      refuseWrites(field, events);
    }
    fields.put(variable, field);
  }

  private static void refuseWrites(VariableElement field, List<KeyUsage.Event> events) {
    for (KeyUsage.Event event : events) {
      if (event.use.writes()) {
        throw Problem.BAD_PORT.reject(
            event.node.origin(),
            "%s writes the key \"%s\", which is the final field \"%s\"."
                .formatted(event.node.id(), event.use.key(), field),
            "remove \"final\", or rename the field if it is not meant as this key.");
      }
    }
  }
}
