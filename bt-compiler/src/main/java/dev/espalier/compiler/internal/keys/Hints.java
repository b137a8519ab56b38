package dev.espalier.compiler.internal.keys;

import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.Macro;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What scripts and built-in nodes suggest about the types of keys. Keys that are assigned to or
 * compared with each other form a group.
 */
public final class Hints {
  /** A value: perhaps a key of its group, and what else is known of it. */
  private record Hint(@Nullable Variable variable, Sort sort) {
    static Hint of(Sort sort) {
      return new Hint(null, sort);
    }
  }

  private final KeyUsage usage;
  private final Map<Variable, Variable> leaders = new HashMap<>();
  private final Map<Variable, Sort> sorts = new HashMap<>();
  private final Map<Variable, Sort> queues = new HashMap<>();

  public Hints(KeyUsage usage) {
    this.usage = usage;
    for (Variable variable : usage.events().keySet()) {
      variable.initial().ifPresent(text -> sorts.put(variable, Sort.of(text)));
    }
    usage.builtins().forEach(this::builtin);
    usage.scripts().forEach(this::scripts);
  }

  /** One key that stands for the whole group. */
  public Variable leader(Variable variable) {
    Variable leader = variable;
    for (Variable next = leaders.get(leader); next != null; next = leaders.get(leader)) {
      leader = next;
    }
    if (!leader.equals(variable)) {
      leaders.put(variable, leader);
    }
    return leader;
  }

  public Sort sort(Variable variable) {
    return sorts.getOrDefault(leader(variable), Sort.UNKNOWN);
  }

  /** For a key that a loop walks through, the sort of its items. */
  public Optional<Sort> items(Variable variable) {
    return Optional.ofNullable(queues.get(variable));
  }

  /** The sort of value that a loop or a BlackboardCheck is for. */
  public static Sort sortOf(Builtin builtin) {
    return switch (builtin.macro()) {
      case LOOP_INT, CHECK_INT -> Sort.INT;
      case LOOP_BOOL, CHECK_BOOL -> Sort.BOOLEAN;
      case LOOP_DOUBLE, CHECK_DOUBLE -> Sort.REAL;
      default -> Sort.TEXT;
    };
  }

  /** What a port of a built-in node is declared as; {@code UNKNOWN} if it takes anything. */
  public static Sort declared(Builtin builtin, String port) {
    if (port.equals("value") && builtin.macro() != Macro.SET_BLACKBOARD) {
      return sortOf(builtin);
    } else if (port.startsWith("num_") || port.endsWith("msec")) {
      return Sort.INT;
    }
    return port.equals("hz") ? Sort.REAL : Sort.UNKNOWN;
  }

  private void builtin(XmlNode node, Builtin builtin) {
    for (String port : builtin.ports()) {
      Hint value = port(node, port);
      if (port.equals("queue") && value.variable != null) {
        queues.put(value.variable, sortOf(builtin));
      } else if (port.equals("output_key")) {
        unify(value, port(node, "value"));
      } else if (port.startsWith("case_")) {
        compare(port(node, "variable"), value);
      } else {
        unify(
            value, Hint.of(port.startsWith("value_") ? sortOf(builtin) : declared(builtin, port)));
      }
    }
  }

  private Hint port(XmlNode node, String port) {
    Optional<Variable> variable =
        usage.names.keyAt(node, port).map(key -> usage.variable(node, key));
    Optional<String> literal =
        variable.isEmpty() ? node.attribute(port) : usage.constant(variable.get());
    return literal
        .map(text -> Hint.of(Sort.of(text)))
        .orElse(new Hint(variable.orElse(null), Sort.UNKNOWN));
  }

  private void scripts(XmlNode node, Map<String, List<ScriptExpr>> scripts) {
    for (Map.Entry<String, List<ScriptExpr>> script : scripts.entrySet()) {
      List<Hint> values = script.getValue().stream().map(one -> value(node, one)).toList();
      if (!XmlNode.POSTCONDITIONS.contains(script.getKey())) {
        unify(values.get(values.size() - 1), Hint.of(Sort.TESTED));
      }
    }
  }

  private Hint value(XmlNode node, ScriptExpr written) {
    ScriptExpr script = usage.resolve(node, written);
    List<Hint> operands = script.operands().stream().map(operand -> value(node, operand)).toList();
    if (script instanceof ScriptExpr.Constant constant) {
      return Hint.of(sortOf(constant.value()));
    } else if (script instanceof ScriptExpr.Enumerator) {
      return Hint.of(Sort.TEXT);
    } else if (script instanceof ScriptExpr.Name name) {
      return new Hint(usage.variable(node, name.key()), Sort.UNKNOWN);
    } else if (script instanceof ScriptExpr.Assignment assignment) {
      return unify(new Hint(usage.variable(node, assignment.key()), Sort.UNKNOWN), operands.get(0));
    } else if (script instanceof ScriptExpr.Choice) {
      unify(operands.get(0), Hint.of(Sort.TESTED));
      return unify(operands.get(1), operands.get(2));
    }

    Hint first = operands.get(0);
    Hint last = operands.get(operands.size() - 1);
    return switch (script.operator()) {
      case "!", "&&", "||" -> unifyEach(operands, Sort.TESTED, Sort.BOOLEAN);
      case "/" -> unifyEach(operands, Sort.NUMBER, Sort.REAL);
      case "&", "|", "^", "~" -> unifyEach(operands, Sort.INT, Sort.LONG);
      case ".." -> Hint.of(Sort.TEXT);
      case "+" -> calculate(first, last, Sort.UNKNOWN);
      case "-", "*" -> calculate(first, last, Sort.NUMBER);
      case "==", "!=" -> compare(first, last);
      default -> {
        compare(first, last);
        yield unifyEach(operands, Sort.NUMBER, Sort.BOOLEAN);
      }
    };
  }

  private static Sort sortOf(Object constant) {
    if (constant instanceof String text) {
      return text.isEmpty() || Sort.of(text) == Sort.TEXT ? Sort.TEXT : Sort.QUOTED;
    }
    return constant instanceof Long whole
        ? Sort.of(whole)
        : constant instanceof Double ? Sort.REAL : Sort.BOOLEAN;
  }

  private Hint unifyEach(List<Hint> operands, Sort operandSort, Sort result) {
    operands.forEach(operand -> unify(operand, Hint.of(operandSort)));
    return Hint.of(result);
  }

  /** Adding 1 to a key, or comparing it with 1, does not make it whole. */
  private Hint calculate(Hint left, Hint right, Sort atLeast) {
    Hint both = unify(unify(loosened(left), loosened(right)), Hint.of(atLeast));
    return both.variable == null ? Hint.of(left.sort.join(right.sort).join(atLeast)) : both;
  }

  private Hint compare(Hint left, Hint right) {
    unify(loosened(left), loosened(right));
    return Hint.of(Sort.BOOLEAN);
  }

  private static Hint loosened(Hint hint) {
    return hint.sort == Sort.INT ? new Hint(hint.variable, Sort.NUMBER) : hint;
  }

  private Hint unify(Hint one, Hint other) {
    Sort sort = one.sort.join(other.sort);
    Variable leader = null;
    for (Hint hint : List.of(one, other)) {
      if (hint.variable != null) {
        sort = sort.join(sort(hint.variable));
        Variable own = leader(hint.variable);
        if (leader != null && !own.equals(leader)) {
          leaders.put(own, leader);
        }
        leader = leader == null ? own : leader;
        sorts.put(leader, sort);
      }
    }
    return new Hint(leader, sort);
  }
}
