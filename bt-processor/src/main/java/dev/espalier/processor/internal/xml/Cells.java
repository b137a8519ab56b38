package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Gives each key its place. */
final class Cells {
  private final PortTypes types;
  private final Stores stores;
  private final Literals literals;
  private final KeyUsage usage;
  private final KeyFields fields;
  private final KeyTypes keyTypes;
  private final Map<Variable, Cell> cells = new HashMap<>();

  Cells(
      PortTypes types,
      Stores stores,
      Literals literals,
      KeyUsage usage,
      KeyFields fields,
      KeyTypes keyTypes) {
    this.types = types;
    this.stores = stores;
    this.literals = literals;
    this.usage = usage;
    this.fields = fields;
    this.keyTypes = keyTypes;
  }

  /**
   * Declares every key.
   *
   * @param inputs the keys that the application writes; null if the keys get no accessors
   */
  void declare(@Nullable List<String> inputs) {
    usage
        .events()
        .forEach(
            (variable, events) -> {
              if (usage.constant(variable).isEmpty()) {
                Origin at = events.get(0).node.origin();
                cells.put(variable, declare(variable, keyTypes.of(variable), inputs, at));
              }
            });
  }

  /** The cell of a key that is not a constant. */
  Cell of(XmlNode node, String key) {
    return Objects.requireNonNull(cells.get(usage.variable(node, key)), key);
  }

  Optional<String> constant(XmlNode node, String key) {
    return usage.constant(usage.variable(node, key));
  }

  /** Says what type a key has, and why. */
  String explain(XmlNode node, String key) {
    return "the key \""
        + key
        + "\" is "
        + PortTypes.brief(of(node, key).type)
        + ", by "
        + keyTypes.reason(usage.variable(node, key));
  }

  boolean isExact(XmlNode node, String key) {
    return keyTypes.isExact(usage.variable(node, key));
  }

  Content content(XmlNode node, String key) {
    return keyTypes.contents.of(usage.variable(node, key));
  }

  Content content(XmlNode node, ScriptExpr script) {
    return keyTypes.contents.of(node, script);
  }

  /** A key that only one node knows. */
  Cell own(String name, TypeMirror type, @Nullable Expr initial) {
    Expr key = stores.add(store(name, type, initial, Store.OnReset.CLEAR, null, null));
    return new Cell(name, types.stored(type), null, () -> key);
  }

  private Cell declare(
      Variable variable, TypeMirror type, @Nullable List<String> inputs, Origin at) {
    String name = variable.name();
    types.destination.requireAccess(type, () -> at);
    TypeName valueType = types.destination.name(types.stored(type));
    VariableElement declared = fields.of(variable).orElse(null);
    if (declared != null) {
      Typed field = fields.read(declared);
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
          () -> stores.add(store(name, type, null, Store.OnReset.KEEP, mirror, null)));
    }
    Expr initial =
        variable
            .initial()
            .filter(text -> !text.isBlank() || types.isText(type))
            .map(text -> literals.of(text, type, "The key \"" + name + '"', at).expr())
            .orElse(null);
    boolean isOpen = inputs != null && variable.isRoot();
    boolean isInput = inputs != null && isOpen && inputs.contains(name);
    Store.Accessors accessors =
        isInput || (isOpen && stores.hasRoomForAccessors())
            ? new Store.Accessors(stores.accessorStem(name), valueType)
            : null;
    Store.OnReset onReset = isInput ? Store.OnReset.KEEP : Store.OnReset.CLEAR;
    Expr key = stores.add(store(name, type, initial, onReset, null, accessors));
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
