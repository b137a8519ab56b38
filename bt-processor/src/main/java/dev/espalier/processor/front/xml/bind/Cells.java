package dev.espalier.processor.front.xml.bind;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.front.xml.keys.Hints;
import dev.espalier.processor.front.xml.keys.Sort;
import dev.espalier.processor.front.xml.keys.Usage;
import dev.espalier.processor.front.xml.keys.Variable;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.script.ScriptParser;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.model.Store;
import dev.espalier.processor.resolve.Typed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Gives each key its type and its place. The type is that of the robot's field, or else of the
 * ports that use the key, or else what scripts suggest.
 */
final class Cells {
  private record Demand(TypeMirror type, boolean isExact) {}

  private final PortTypes types;
  private final Parts parts;
  private final Stores stores;
  private final Literals literals;
  private final Usage usage;
  private final Map<Variable, Cell> cells = new HashMap<>();
  private final Map<Variable, VariableElement> fields = new HashMap<>();
  private final Map<Variable, TypeMirror> typed = new LinkedHashMap<>();
  private final Map<Variable, String> reasons = new HashMap<>();

  Cells(PortTypes types, Parts parts, Stores stores, Literals literals, Usage usage) {
    this.types = types;
    this.parts = parts;
    this.stores = stores;
    this.literals = literals;
    this.usage = usage;
  }

  /**
   * Declares every key.
   *
   * @param inputs the keys that the application writes; null if the keys get no accessors
   */
  void declare(Map<Outline, NodeCall> calls, @Nullable List<String> inputs) {
    findFields();
    typeByPorts(calls);
    Hints hints = new Hints(usage);
    Map<Variable, List<TypeMirror>> groups = new HashMap<>();
    typed.forEach(
        (variable, type) ->
            groups.computeIfAbsent(hints.leader(variable), leader -> new ArrayList<>()).add(type));
    usage
        .events()
        .forEach(
            (variable, events) -> {
              if (usage.constant(variable).isEmpty()) {
                TypeMirror type = typed.get(variable);
                cells.put(
                    variable,
                    declare(
                        variable,
                        type != null
                            ? type
                            : guess(
                                variable,
                                hints,
                                groups.getOrDefault(hints.leader(variable), List.of())),
                        inputs,
                        events.get(0).node.origin()));
              }
            });
  }

  boolean isField(Variable variable) {
    return fields.containsKey(variable);
  }

  /** The cell of a key that is not a constant. */
  Cell of(Outline node, String key) {
    return Objects.requireNonNull(cells.get(usage.variable(node, key)), key);
  }

  Optional<String> constant(Outline node, String key) {
    return usage.constant(usage.variable(node, key));
  }

  /** Says what type a key has, and why. */
  String explain(Outline node, String key) {
    return "the key \""
        + key
        + "\" is "
        + PortTypes.brief(of(node, key).type)
        + ", by "
        + reasons.getOrDefault(usage.variable(node, key), "its use in scripts and built-in nodes");
  }

  /** A key that only one node knows. */
  Cell own(String name, TypeMirror type, @Nullable Expr initial, Origin at) {
    Expr key = stores.add(store(name, type, initial, Store.OnReset.CLEAR, null, null), at);
    return new Cell(name, types.stored(type), null, () -> key);
  }

  private void findFields() {
    Map<VariableElement, Variable> owners = new HashMap<>();
    usage
        .events()
        .forEach(
            (variable, events) -> {
              VariableElement field =
                  variable.isRoot() ? parts.field(variable.name()).orElse(null) : null;
              if (field == null) {
                return;
              }
              Variable other = owners.put(field, variable);
              Origin at = events.get(0).node.origin();
              if (other != null) {
                throw Problem.BAD_PORT.reject(
                    at,
                    "The keys \""
                        + other.name()
                        + "\" and \""
                        + variable.name()
                        + "\" both fit the field \""
                        + field
                        + "\".",
                    "spell them the same if they are one key, or else rename one.");
              }
              TypeMirror type = parts.read(field).type();
              types.destination.requireAccess(type, () -> at);
              fields.put(variable, field);
              reasons.put(variable, "the robot's field \"" + field + '"');
              typed.put(
                  variable,
                  types.isKey(type)
                      ? types.held(type).orElseThrow(() -> untyped(field, at))
                      : type);
              if (!types.isKey(type) && field.getModifiers().contains(Modifier.FINAL)) {
                refuseWrites(field, events);
              }
            });
  }

  private static Rejection untyped(VariableElement field, Origin at) {
    return Problem.TYPE_CLASH.reject(
        at,
        "The field \"" + field + "\" is a key without a type.",
        "declare it as Key<..>, IntKey or the like.");
  }

  private static void refuseWrites(VariableElement field, List<Usage.Event> events) {
    for (Usage.Event event : events) {
      if (event.writes()) {
        throw Problem.BAD_PORT.reject(
            event.node.origin(),
            event.node.id()
                + " writes the key \""
                + event.use.key()
                + "\", which is the final field \""
                + field
                + "\".",
            "remove \"final\", or rename the field if it is not meant as this key.");
      }
    }
  }

  private void typeByPorts(Map<Outline, NodeCall> calls) {
    Map<Variable, Demand> demands = new LinkedHashMap<>();
    calls.forEach(
        (node, call) -> {
          for (NodeCall.Argument argument : call.arguments()) {
            Variable variable =
                argument.key() == null ? null : usage.variable(node, argument.key());
            Demand demand = demand(argument.parameter());
            if (variable != null
                && demand != null
                && !isField(variable)
                && outweighs(demand, demands.get(variable))) {
              demands.put(variable, demand);
              reasons.put(
                  variable,
                  "the port \"" + argument.port() + "\" of " + node.id() + " at " + node.origin());
            }
          }
        });
    demands.forEach((variable, demand) -> typed.put(variable, demand.type));
  }

  private @Nullable Demand demand(Parameter parameter) {
    return parameter.role() == Parameter.Role.KEY
        ? types.held(parameter.type()).map(held -> new Demand(held, true)).orElse(null)
        : new Demand(types.stored(parameter.type()), false);
  }

  /** A key parameter fixes the type; among readers, the narrowest type serves them all. */
  private boolean outweighs(Demand demand, @Nullable Demand earlier) {
    return earlier == null
        || (!earlier.isExact
            && (demand.isExact
                || (types.fits(demand.type, earlier.type)
                    && !types.same(demand.type, earlier.type))));
  }

  private TypeMirror guess(Variable variable, Hints hints, List<TypeMirror> neighbours) {
    Optional<Sort> items = hints.items(variable);
    if (items.isPresent()) {
      return types.workspace.types().getArrayType(types.item(items.get()));
    }
    Sort sort = hints.sort(variable);
    for (TypeMirror type : neighbours) {
      if (!type.getKind().isPrimitive()) {
        return type;
      }
      sort =
          sort.join(
              PortTypes.isBoolean(type)
                  ? Sort.BOOLEAN
                  : PortTypes.isReal(type) ? Sort.REAL : Sort.INT);
    }
    return types.of(sort);
  }

  private Cell declare(
      Variable variable, TypeMirror type, @Nullable List<String> inputs, Origin at) {
    String name = variable.name();
    types.destination.requireAccess(type, () -> at);
    TypeName valueType = types.destination.name(types.stored(type));
    VariableElement declared = fields.get(variable);
    if (declared != null) {
      Typed field = parts.read(declared);
      if (types.isKey(field.type())) {
        return new Cell(name, type, null, field::expr);
      }
      Store.Mirror mirror =
          new Store.Mirror(
              field.expr(),
              types.destination.name(type),
              valueType,
              declared.getModifiers().contains(Modifier.FINAL));
      return new Cell(
          name,
          type,
          field.expr(),
          () -> stores.add(store(name, type, null, Store.OnReset.KEEP, mirror, null), at));
    }
    Expr initial =
        variable
            .initial()
            .filter(text -> !text.isBlank() || types.isText(type))
            .map(text -> literals.of(text, type, "The key \"" + name + '"', at).expr())
            .orElse(null);
    Store.Accessors accessors =
        inputs != null && variable.isRoot()
            ? new Store.Accessors(stores.accessorStem(name), valueType)
            : null;
    Store.OnReset onReset =
        inputs != null && variable.isRoot() && inputs.contains(name)
            ? Store.OnReset.KEEP
            : Store.OnReset.CLEAR;
    Expr key = stores.add(store(name, type, initial, onReset, null, accessors), at);
    return new Cell(name, type, null, () -> key);
  }

  private Store store(
      String name,
      TypeMirror type,
      @Nullable Expr initial,
      Store.OnReset onReset,
      Store.@Nullable Mirror mirror,
      Store.@Nullable Accessors accessors) {
    TypeName keyType = types.keyFor(type);
    List<Expr> arguments =
        Stream.concat(
                Stream.of(Expr.literal(ScriptParser.quoted(name))), Stream.ofNullable(initial))
            .toList();
    return new Store(
        stores.name(name, "key"),
        keyType,
        new Expr.New(keyType, arguments),
        onReset,
        mirror,
        accessors);
  }
}
