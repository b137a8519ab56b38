package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.keys.Hints;
import dev.espalier.compiler.internal.keys.KeyFlow;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Use;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.xml.Content.Trait;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Works out what keys and expressions can hold, from all that is written into keys. As in
 * BehaviorTree.CPP, a key stays whole or real as its first value made it.
 */
final class Contents {
  private final PortTypes types;
  private final KeyUsage usage;
  private final Enums enums;
  private final Function<Variable, Optional<TypeMirror>> declared;
  private final Map<Variable, Content> known = new HashMap<>();
  private final Map<Variable, Set<KeyUsage.Event>> readers = new HashMap<>();
  private KeyUsage.@Nullable Event underWay;

  /**
   * Follows every write until nothing changes.
   *
   * @param fixed the keys whose types do not depend on scripts
   * @param declared for a key, the type into which text is converted when it is written
   */
  Contents(
      PortTypes types,
      KeyUsage usage,
      KeyFlow flow,
      Enums enums,
      Map<Variable, Content> fixed,
      Function<Variable, Optional<TypeMirror>> declared) {
    this.types = types;
    this.usage = usage;
    this.enums = enums;
    this.declared = declared;
    known.putAll(fixed);
    BiConsumer<Variable, Content> write =
        (variable, value) ->
            known.merge(
                variable, fixed.containsKey(variable) ? value.printing() : value, Content::or);
    Set<KeyUsage.Event> due = new LinkedHashSet<>();
    for (Variable variable : usage.events().keySet()) {
      List<KeyUsage.Event> events = usage.of(variable);
      if (!variable.initial().orElse("").isBlank()) {
        Content first = of(events.get(0).node, variable.initialValue().orElseThrow());
        write.accept(variable, stored(variable, first, true));
      }
      events.stream().filter(event -> written(event).isPresent()).forEach(due::add);
    }
    while (!due.isEmpty()) {
      KeyUsage.Event event = due.iterator().next();
      due.remove(event);
      underWay = event;
      Content before = of(event.variable);
      Content value = written(event).orElseThrow();
      write.accept(event.variable, stored(event.variable, value, flow.mayBeUnsetAt(event)));
      if (!of(event.variable).equals(before)) {
        due.addAll(readers.getOrDefault(event.variable, Set.of()));
      }
    }
    underWay = null;
  }

  Content of(Variable variable) {
    return known.getOrDefault(variable, Content.NOTHING);
  }

  Content of(XmlNode node, ScriptExpr written) {
    ScriptExpr script = usage.resolve(node, written);
    if (script instanceof ScriptExpr.Constant constant) {
      return Content.ofLiteral(constant.value());
    } else if (script instanceof ScriptExpr.Enumerator constant) {
      return Content.constantOf(enums.with(constant.name()), Trait.PRINTS_REAL);
    } else if (script instanceof ScriptExpr.Name name) {
      return read(usage.variable(node, name.key()));
    } else if (script instanceof ScriptExpr.Assignment assignment) {
      return read(usage.variable(node, assignment.key()));
    } else if (script instanceof ScriptExpr.Choice choice) {
      return of(node, choice.whenTrue()).or(of(node, choice.whenFalse()));
    }

    return switch (script.operator()) {
      case ".." -> Content.ANY_TEXT;
      case "/" -> Content.COMPUTED.with(Trait.FRACTION, true);
      case "&", "|", "^", "~" -> Content.COMPUTED;
      case "+", "-", "*" -> calculated(node, script);
      default -> Content.TRUTH;
    };
  }

  /** What a value adds to a key. */
  private Content stored(Variable key, Content value, boolean mayBeFirst) {
    if (!value.isText()) {
      return mayBeFirst ? value : value.without(Trait.PRINTS_WHOLE, Trait.PRINTS_REAL);
    }
    // Text that stays text is printed in neither way, should the key get numbers too.
    TypeMirror type = declared.apply(key).orElse(null);
    if (type == null
        || (!type.getKind().isPrimitive()
            && (types.isText(type) || value.has(Trait.COMPUTED_TEXT)))) {
      return value.with(Trait.PRINTS_WHOLE, mayBeFirst);
    }
    return Content.of(type, types).with(Trait.WRITTEN_FRACTION, value.has(Trait.WRITTEN_FRACTION));
  }

  private Content calculated(XmlNode node, ScriptExpr script) {
    List<Content> operands = script.operands().stream().map(part -> of(node, part)).toList();
    if (script.operator().equals("+") && operands.stream().noneMatch(Content::isNumeric)) {
      return operands.stream().anyMatch(Content::isText) ? Content.ANY_TEXT : Content.NOTHING;
    }
    return Content.COMPUTED.with(
        Trait.FRACTION, operands.stream().anyMatch(operand -> operand.has(Trait.FRACTION)));
  }

  /** What a script or a built-in node writes. */
  private Optional<Content> written(KeyUsage.Event event) {
    if (event.value != null) {
      return Optional.of(of(event.node, event.value));
    }
    return Optional.ofNullable(usage.builtins().get(event.node))
        .filter(builtin -> event.is(Use.Access.WRITE))
        .map(loop -> Content.of(types.item(Hints.sortOf(loop)), types));
  }

  private Content read(Variable variable) {
    if (underWay != null) {
      readers.computeIfAbsent(variable, key -> new LinkedHashSet<>()).add(underWay);
    }
    return of(variable).without(Trait.WRITTEN_FRACTION);
  }
}
